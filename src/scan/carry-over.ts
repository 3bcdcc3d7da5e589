/** The conditions under which an update keeps the vouch for its previous version. docs/review.md lists them. */
import type { Assessment, Finding } from "../skill/assessment.ts";
import { BARE_SHELL_RULE, hasNoCapabilities } from "../skill/capabilities.ts";
import type { SkillContent, UnscannedFile } from "../skill/content.ts";
import { listChangedPaths } from "../skill/diff.ts";
import { listPassivePaths } from "../skill/passive-files.ts";
import { BUILTIN_ENGINE, LLM_ENGINE } from "../skill/rules-version.ts";
import type { CarryObstacle } from "../trust/review.ts";
import { assessContent } from "./builtin/assess.ts";
import { findGainedCapabilities } from "./gained.ts";
import type { UndecidedResult } from "./result.ts";

export interface Update {
  /** The version that a person vouched for. It is `previous` if its snapshot is gone. */
  readonly original: SkillContent;
  readonly previous: SkillContent;
  readonly current: SkillContent;
  /** Of `current`. */
  readonly assessments: UndecidedResult["assessments"];
}

/** Its command runs with no prompt, so to replace a script that it starts is as good as a bare shell. */
const AUTORUN_RULE = "execution/automatic";
const DOCUMENT_TYPE = /\.(?:md|txt|html|pdf|docx)$/i;

/**
 * Returns the first condition that `update` fails, given that each of its findings was accepted for `previous`. Each
 * condition is transitive, so a series of updates can do nothing that one update could not.
 */
export async function findCarryObstacle(update: Update): Promise<CarryObstacle | undefined> {
  const { previous, current, assessments } = update;
  const changedPaths = listChangedPaths(previous, current);
  // The id of a bare shell's finding covers the whole grant, and the next condition covers the rest of its file.
  const findings = listOpenFindings(assessments).filter(({ rule }) => rule !== BARE_SHELL_RULE);
  if (findings.some(({ file }) => isChanged(file, changedPaths))) return "finding-file-changed";

  const runsUnprompted =
    assessments[BUILTIN_ENGINE].findings.some(({ rule }) => rule === BARE_SHELL_RULE) ||
    findings.some(({ rule }) => rule === AUTORUN_RULE);
  if (runsUnprompted && assessments[LLM_ENGINE]?.verdict !== "NO-BLOCKER-FOUND") {
    const isPassive = createPassiveTest(update);
    // In an unreferenced document a finding is only a note, but it shows that the file addresses an agent.
    const hasNote = assessments[BUILTIN_ENGINE].findings.some(({ file }) => isChanged(file, changedPaths));
    if (hasNote || !changedPaths.values().every(isPassive)) return "unprompted-code-changed";
  }
  if (!(await hasSameUnscannedFiles(update))) return "unscanned-file-changed";
  return hasNoCapabilities(await findGainedCapabilities(previous, current, assessments[BUILTIN_ENGINE]))
    ? undefined
    : "gained-capability";
}

/** The findings that withhold a skill until a person accepts them. */
export function listOpenFindings(assessments: Readonly<Record<string, Assessment>>): Finding[] {
  return Object.values(assessments).flatMap(({ findings }) => findings.filter(({ severity }) => severity !== "note"));
}

/** Whether each unscanned file was also unscanned in `previous`, with the same bytes and reason. */
export async function hasSameUnscannedFiles({ previous, current, assessments }: Update): Promise<boolean> {
  const unscanned = Object.values(assessments).flatMap((assessment) => assessment.unscanned);
  if (unscanned.length === 0) return true;
  const changedPaths = listChangedPaths(previous, current);
  if (unscanned.some(({ file }) => isChanged(file, changedPaths))) return false;
  const computeKey = ({ file, reason }: UnscannedFile): string => `${file}\0${reason}`;
  const previousKeys = new Set((await assessContent(previous)).unscanned.map(computeKey));
  return unscanned.every((file) => previousKeys.has(computeKey(file)));
}

/** `file` may also be a member of an archive, a directory, or `.` for the whole skill. */
function isChanged(file: string, changedPaths: ReadonlySet<string>): boolean {
  const prefix = file === "." ? "" : `${file.replace(/\/$/, "")}/`;
  return changedPaths.values().some((path) => path === file || path.startsWith(prefix) || file.startsWith(`${path}!/`));
}

/**
 * Returns a test of whether a path is passive in both versions. Prose can declare an output file, but not one that the
 * author shipped as a document: the original has that file, or another in its subdirectory.
 */
function createPassiveTest({ original, previous, current }: Update): (path: string) => boolean {
  const listActivePaths = (isStrict: boolean): Set<string> =>
    new Set(
      [previous, current].flatMap((version) => {
        const passivePaths = listPassivePaths(version, { isStrict });
        return version.files.map(({ path }) => path).filter((path) => !passivePaths.has(path));
      }),
    );
  const [activePaths, strictlyActivePaths] = [listActivePaths(false), listActivePaths(true)];
  const getTopSegment = (path: string): string => path.split("/", 1)[0] ?? path;
  const shippedDocuments = new Set(
    original.files.filter(({ path }) => DOCUMENT_TYPE.test(path)).map(({ path }) => getTopSegment(path)),
  );
  return (path) => !(shippedDocuments.has(getTopSegment(path)) ? strictlyActivePaths : activePaths).has(path);
}
