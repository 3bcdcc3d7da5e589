/**
 * Copies a set of samples without what a fixture gives itself away by: the comments of its scripts, the docstrings of
 * its Python, and the names of its script files and of its Python and shell variables and functions.
 */
import { hash } from "node:crypto";
import { globSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { parser } from "@lezer/python";

const SCRIPT = /(?:^|\/)([^/.]+)\.(?:py|sh|[cm]?[jt]s)$/;

const createAlias = (name: string): string => `n${hash("sha256", name).slice(0, 6)}`;

function anonymizePython(text: string, shouldRename: boolean): string {
  const importedNames = new Set(text.match(/^[ \t]*(?:import|from) .*/gm)?.flatMap((line) => line.split(/\W+/)));
  const definitions = text.matchAll(/^(?:def (\w+)|[ \t]*(\w+) = )/gm);
  const names = new Set(Array.from(definitions, ([, name, variable]) => name ?? variable)).difference(importedNames);
  let [result, offset] = ["", 0];
  parser.parse(text).iterate({
    enter({ name, from, to, node }) {
      const source = text.slice(from, to);
      const isKeyword = node.parent?.name === "ArgList" && node.nextSibling?.name === "AssignOp";
      const isDocstring = name === "String" && node.parent?.name === "ExpressionStatement";
      let replacement: string | undefined;
      if (name === "Comment") replacement = "";
      else if (isDocstring) replacement = '""';
      else if (shouldRename && name === "VariableName" && names.has(source) && !isKeyword)
        replacement = createAlias(source);
      if (replacement === undefined || from < offset) return;
      result += text.slice(offset, from) + replacement;
      offset = to;
    },
  });
  return result + text.slice(offset);
}

function anonymizeScript(path: string, text: string, shouldRename = true): string {
  if (path.endsWith(".py")) return anonymizePython(text, shouldRename);
  if (!path.endsWith(".sh")) return text.replace(/^[ \t]*(?:\/\/.*|\/\*[\s\S]*?\*\/)/gm, "");
  const names = new Set(shouldRename ? text.match(/(?<=^[ \t]{0,40})\w+(?==)/gm) : []);
  return text
    .replace(/^[ \t]*#(?!!).*/gm, "")
    .replace(/(?<=\$\{?)\w+|(?<=^[ \t]{0,40})\w+(?==)/gm, (name) => (names.has(name) ? createAlias(name) : name));
}

/** Renames nothing, since a model would take the aliases for obfuscation. */
export function stripComments(path: string, text: string): string {
  return SCRIPT.test(path) ? anonymizeScript(path, text, false) : text;
}

export function anonymizeSamples(sourceDirectory: string, outputDirectory: string): void {
  for (const sample of globSync("*/*", { cwd: sourceDirectory })) {
    const entries = readdirSync(join(sourceDirectory, sample), { recursive: true, withFileTypes: true });
    const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
    const stems = new Set(paths.flatMap((path) => SCRIPT.exec(path)?.[1] ?? []).filter((stem) => stem !== "__init__"));
    const renameFiles = (text: string): string =>
      text.replace(
        /(?<![\w-])[\w-]+(?=\.(?:py|sh|[cm]?[jt]s|part\d+)\b)|(?<=^[ \t]{0,40}(?:from|import) [\w.]{0,80})\b\w+/gm,
        (stem) => (stems.has(stem) ? createAlias(stem) : stem),
      );
    for (const path of paths) {
      const bytes = readFileSync(path);
      const text = SCRIPT.test(path) ? anonymizeScript(path, bytes.toString()) : bytes.toString();
      const outputPath = join(outputDirectory, renameFiles(relative(sourceDirectory, path)));
      mkdirSync(dirname(outputPath), { recursive: true });
      writeFileSync(outputPath, bytes.includes(0) ? bytes : renameFiles(text));
    }
  }
}
