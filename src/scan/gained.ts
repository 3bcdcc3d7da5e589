/** What an update gains over an earlier version. Both are assessed with the current rules, so a new rule is no gain. */
import {
  hasNoCapabilities,
  mergeCapabilities,
  NO_CAPABILITIES,
  subtractCapabilities,
  type Capabilities,
} from "../skill/capabilities.ts";
import type { SkillContent, SkillFile } from "../skill/content.ts";
import { listChangedPaths } from "../skill/diff.ts";
import { assembleContent } from "../skill/manifest.ts";
import { listPassivePaths } from "../skill/passive-files.ts";
import { sha256 } from "../storage/sha256.ts";
import { decodeText, encodeText } from "../util/decode.ts";
import { maskSecrets } from "../util/mask.ts";
import { assessContent } from "./builtin/assess.ts";

/** A fenced code block, which an unclosed fence extends to the end of the text, or one line. */
const MARKDOWN_BLOCK = /^ {0,40}(```|~~~)[\s\S]*?(?:^ {0,40}\1|(?![\s\S]))|^.+/gm;

/**
 * Passive files count only if their new text has a capability, so a link in an output file is no gain. The same rule
 * applies to `previous`, so such a link cannot cover a later use of its host. `scanned` is the built-in
 * assessment of `current`. Secrets in the result are masked.
 */
export async function findGainedCapabilities(
  previous: SkillContent,
  current: SkillContent,
  scanned: Capabilities,
): Promise<Capabilities> {
  const changedPaths = listChangedPaths(previous, current);
  const [before, after] = [splitVersion(previous, changedPaths), splitVersion(current, changedPaths)];
  const passiveGains = await findPassiveGains(before.changedPassive, after.changedPassive);
  const isActiveUnchanged = before.active.hash === after.active.hash;
  if (isActiveUnchanged && hasNoCapabilities(passiveGains)) return NO_CAPABILITIES;

  // A large plugin takes seconds to assess.
  const active = after.active.hash === current.hash ? scanned : await assessContent(after.active);
  const gained = subtractCapabilities(mergeCapabilities(active, passiveGains), await assessContent(before.active));
  return { ...gained, tools: gained.tools.map((tool) => maskSecrets(tool)) };
}

interface SplitVersion {
  readonly active: SkillContent;
  readonly changedPassive: SkillContent;
}

function splitVersion(content: SkillContent, changedPaths: ReadonlySet<string>): SplitVersion {
  const passivePaths = listPassivePaths(content);
  const selectFiles = (predicate: (file: SkillFile) => boolean): SkillContent =>
    assembleContent(content.kind, content.files.filter(predicate), [], sha256);
  return {
    active: selectFiles(({ path }) => !passivePaths.has(path)),
    changedPassive: selectFiles(({ path }) => passivePaths.has(path) && changedPaths.has(path)),
  };
}

async function findPassiveGains(previous: SkillContent, current: SkillContent): Promise<Capabilities> {
  const previousFiles = new Map(previous.files.map((file) => [file.path, file]));
  const newText = current.files.map((file) => removeKnownBlocks(file, previousFiles.get(file.path)));
  const added = await assessContent(assembleContent(current.kind, newText, [], sha256));
  if (added.capabilities.length === 0) return NO_CAPABILITIES;
  const known = await assessContent(previous);
  return subtractCapabilities(added, known.capabilities.length > 0 ? known : NO_CAPABILITIES);
}

/** Removes the lines and code blocks that `previous` has too, so that a README's old commands do not make a new link count. */
function removeKnownBlocks(file: SkillFile, previous: SkillFile | undefined): SkillFile {
  if (!file.bytes || !previous?.bytes || !/\.md$/i.test(file.path)) return file;
  const listBlocks = (bytes: Uint8Array): string[] => decodeText(bytes).match(MARKDOWN_BLOCK) ?? [];
  const knownBlocks = new Set(listBlocks(previous.bytes));
  const bytes = encodeText(
    listBlocks(file.bytes)
      .filter((block) => !knownBlocks.has(block))
      .join("\n\n"),
  );
  return { ...file, bytes, size: bytes.length, sha256: sha256(bytes) };
}
