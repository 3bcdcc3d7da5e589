import type { SkillContent, SkillFile } from "./content.ts";
import { listChangedPaths } from "./diff.ts";

const BYTECODE = /(?:^|\/)__pycache__\/[^/]+\.pyc$/;

/** Names a change that no one made on purpose, with its remedy. It is still a change, so it explains and never excuses. */
export function describeBenignChange(before: SkillContent, after: SkillContent): string | undefined {
  const earlier = new Map(before.files.map((file) => [file.path, file]));
  const current = new Map(after.files.map((file) => [file.path, file]));
  const changed = [...listChangedPaths(before, after)];
  const others = changed.filter((path) => !BYTECODE.test(path));
  if (changed.length === 0 || !others.every((path) => differOnlyInLineEndings(earlier.get(path), current.get(path))))
    return undefined;
  const causes = [
    others.length < changed.length &&
      "Python bytecode (delete its __pycache__ directories, and set PYTHONPYCACHEPREFIX for the agent)",
    others.length > 0 &&
      "line endings (mark the directory -text in .gitattributes and check it out again, or scan it again)",
  ];
  return `only its ${causes.filter(Boolean).join(" and ")} changed since it was last trusted`;
}

function differOnlyInLineEndings(a: SkillFile | undefined, b: SkillFile | undefined): boolean {
  if (!a?.bytes || !b?.bytes) return false;
  const [left, right] = [a.bytes, b.bytes];
  const skipCarriageReturn = (bytes: Uint8Array, index: number): number =>
    bytes[index] === 0x0d && bytes[index + 1] === 0x0a ? index + 1 : index;
  // In place, since a copy of a large file would cost more than the rest of its diff.
  for (
    let leftIndex = 0, rightIndex = 0;
    leftIndex < left.length || rightIndex < right.length;
    leftIndex++, rightIndex++
  ) {
    leftIndex = skipCarriageReturn(left, leftIndex);
    rightIndex = skipCarriageReturn(right, rightIndex);
    if (left[leftIndex] !== right[rightIndex]) return false;
  }
  return true;
}
