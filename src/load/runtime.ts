/** What an agent is given. Nothing here scans, spawns, fetches or writes, and nothing of an untrusted skill leaves it. */
import { findEntryFile, getEntryText, type SkillHash } from "../skill/content.ts";
import { getDisplayName, type SkillLocation } from "../skill/location.ts";
import { readMetadata } from "../skill/metadata.ts";
import { getRelativePath, isInside } from "../storage/paths.ts";
import type { DecisionCode } from "../trust/decide.ts";
import type { Evaluation, Evaluator } from "./evaluate.ts";
import { findSkillsByName } from "./names.ts";

/** Who is asking. A skill that sets `disable-model-invocation` is for the user alone. */
export type Invoker = "model" | "user";

export interface CatalogueEntry {
  readonly name: string;
  readonly description: string;
  /** The real path of its directory, or of a command's file. */
  readonly path: string;
  readonly hash: SkillHash;
}

export interface LoadedSkill extends CatalogueEntry {
  /** The whole of SKILL.md. */
  readonly text: string;
  /** SKILL.md without its frontmatter. */
  readonly body: string;
  /** The author's `allowed-tools`. Granting them is up to the application. */
  readonly declaredTools: readonly string[];
  /** The bytes that were hashed, by relative path. Serve these, and do not read the directory again. */
  readonly files: ReadonlyMap<string, Uint8Array>;
  /** Files that were hashed but are not served: links out of the skill, files past the size limits, and blocked or user-only skills inside it. */
  readonly withheld: readonly string[];
}

export type RefusalCode =
  Exclude<DecisionCode, "vouched" | "cleared"> | "not-found" | "ambiguous" | "user-only" | "not-servable";

export interface Refusal {
  readonly ok: false;
  readonly code: RefusalCode;
  /** Our words only, so it may be shown to a model. */
  readonly reason: string;
}

export type LoadResult = { readonly ok: true; readonly skill: LoadedSkill } | Refusal;

/** A skill inside another is covered by the outer one's hash, but these refusals hold however it is reached. */
const INHERITED_REFUSALS: readonly RefusalCode[] = ["user-only", "blocked-by-hand", "policy-denied", "rejected"];

export function buildCatalogue(
  locations: readonly SkillLocation[],
  evaluate: Evaluator,
  invoker: Invoker,
): CatalogueEntry[] {
  return locations.flatMap((location) => {
    const result = serveSkill(evaluate(location), invoker);
    if (!result.ok) return [];
    const { name, description, path, hash } = result.skill;
    return [{ name, description, path, hash }];
  });
}

/** `query` is a name, or a path from the catalogue. Where a name could mean several skills, all must be trusted. */
export async function loadSkill(
  query: string,
  locations: readonly SkillLocation[],
  evaluate: Evaluator,
  invoker: Invoker,
): Promise<LoadResult> {
  const skills = locations.filter(({ kind }) => kind !== "plugin");
  const atPath = skills.filter(({ realPath }) => realPath === query);
  const evaluations = (atPath.length > 0 ? atPath : await findSkillsByName(query, skills)).map(evaluate);
  const [first] = evaluations;
  if (!first) return createRefusal("not-found", "no skill has that name");
  const untrusted = evaluations.find(({ decision }) => !decision.trusted);
  if (!untrusted && evaluations.some(({ content }) => content.hash !== first.content.hash)) {
    return createRefusal("ambiguous", "several different skills have that name, so load one by its path");
  }
  const result = serveSkill(untrusted ?? first, invoker);
  if (!result.ok) return result;
  const isRefused = (inner: SkillLocation): boolean => {
    const own = serveSkill(evaluate(inner), invoker);
    return !own.ok && INHERITED_REFUSALS.includes(own.code);
  };
  const refusedPrefixes = skills
    .filter(({ realPath }) => realPath !== result.skill.path && isInside(realPath, result.skill.path))
    .filter(isRefused)
    .map(({ realPath }) => `${getRelativePath(result.skill.path, realPath).normalize("NFC")}/`);
  const files = new Map<string, Uint8Array>();
  const withheld = [...result.skill.withheld];
  for (const [path, bytes] of result.skill.files) {
    if (refusedPrefixes.some((directory) => path.startsWith(directory))) withheld.push(path);
    // Node hands out small buffers as views of one shared pool, which also holds other skills' bytes.
    else files.set(path, new Uint8Array(bytes));
  }
  return { ok: true, skill: { ...result.skill, files, withheld } };
}

function serveSkill({ location, content, decision }: Evaluation, invoker: Invoker): LoadResult {
  if (decision.code !== "vouched" && decision.code !== "cleared") return createRefusal(decision.code, decision.reason);
  if (content.hash === null || !findEntryFile(content)?.bytes) {
    return createRefusal("not-servable", "its SKILL.md is past the size limit, or links out of the skill");
  }
  const text = getEntryText(content);
  const { name, description, declaredTools, modelInvocable, frontmatter } = readMetadata(text);
  if (invoker === "model" && !modelInvocable) return createRefusal("user-only", "only the user may invoke it");
  const skill: LoadedSkill = {
    name: getDisplayName(location, name),
    description,
    path: location.realPath,
    hash: content.hash,
    text,
    body: frontmatter.body,
    declaredTools,
    files: new Map(content.files.flatMap(({ path, bytes }) => (bytes ? [[path, bytes] as const] : []))),
    withheld: content.files.filter(({ bytes }) => !bytes).map(({ path }) => path),
  };
  return { ok: true, skill };
}

function createRefusal(code: RefusalCode, reason: string): Refusal {
  return { ok: false, code, reason };
}
