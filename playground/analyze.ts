import { checkFile, DEFAULT_POLICY, type FileCheck, type SkillDirectory } from "../src/check/index.ts";
import { assessSkill } from "../src/engine/index.ts";
import { createContextLookup, type ContextLookup } from "../src/report/html-context.ts";
import type { Assessment } from "../src/skill/assessment.ts";
import type { SkillContent, SkillHash } from "../src/skill/content.ts";
import { maskAssessment } from "../src/skill/mask-assessment.ts";
import { createContent } from "../src/skill/memory-tree.ts";
import { readMetadata } from "../src/skill/metadata.ts";
import { isSkillFileName } from "../src/skill/skill-file.ts";
import { SCAN_LIMITS } from "../src/trust/scan-report.ts";
import { decodeText } from "../src/util/decode.ts";
import { portableSha256 } from "../src/util/sha256.ts";
import { BUILD } from "./build.ts";
import type { OpenedSkill } from "./selection.ts";

/** The downloadable JSON report. */
export type PlaygroundReport = typeof BUILD & {
  readonly check: FileCheck;
  readonly scan: Assessment & { readonly hash: SkillHash | null };
  /** The paths of the files that were read. */
  readonly files: readonly string[];
  readonly outsideFiles: OpenedSkill["outsideFiles"];
  readonly notAssessed: readonly string[];
};

export interface Analysis {
  readonly skill: OpenedSkill;
  readonly report: PlaygroundReport;
  readonly getContextLines: ContextLookup;
}

export async function analyzeSkill(skill: OpenedSkill): Promise<Analysis> {
  const { files, entry } = skill;
  const bytes = files.get(entry) ?? new Uint8Array();
  // Without a directory, the directory name is assumed to match the declared name.
  const directoryName = skill.directoryName || (readMetadata(decodeText(bytes)).name ?? "my-skill");
  const input = { path: entry, fileName: entry, directoryName, bytes, directory: describeDirectory(skill) };
  const check = checkFile(input, DEFAULT_POLICY, portableSha256);
  const content = createSkillContent(skill);
  const scan = { hash: content.hash, ...maskAssessment(await assessSkill(content)) };
  const notAssessed = [
    ...SCAN_LIMITS,
    ...(skill.source === "directory" ? ["symbolic links, and any other file that the browser hides"] : []),
    ...(input.directory === undefined ? [`files other than ${entry}`] : []),
    "your trust record",
  ];
  const getContextLines = await createContextLookup(scan.findings.length > 0 ? content : undefined);
  const report = {
    ...BUILD,
    check,
    scan,
    files: content.files.map(({ path }) => path),
    outsideFiles: skill.outsideFiles,
    notAssessed,
  };
  return { skill, report, getContextLines };
}

/** Returns undefined for pasted text or a single file, whose sibling files are unknown. */
function describeDirectory({ source, files, irregularFiles }: OpenedSkill): SkillDirectory | undefined {
  if (source === "text" || source === "file") return undefined;
  const regularFiles = [...files].map(([path, { length }]) => ({ path, size: length }));
  return { files: [...regularFiles, ...irregularFiles.map((path) => ({ path, size: 0 }))] };
}

/** A skill with an irregular file has no hash, since `skilltrust scan` would hash that file's target too. */
function createSkillContent({ files, entry, irregularFiles }: OpenedSkill): SkillContent {
  const content = createContent(
    Object.fromEntries(files),
    portableSha256,
    isSkillFileName(entry) ? "skill" : "command",
  );
  if (irregularFiles.length === 0) return content;
  const reason = "it is a link or a special file: unpack the archive, and run skilltrust scan";
  return {
    ...content,
    hash: null,
    unhashed: [...content.unhashed, ...irregularFiles.map((file) => ({ file, reason }))],
  };
}
