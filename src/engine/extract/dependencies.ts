/** Directories that a package manager filled. Their thousands of files are reported as one. */
import { getEntryText, type SkillContent } from "../../skill/content.ts";

const PACKAGE_MANIFEST = /^((?:[^/]+\/)*?node_modules)\/(?:\.pnpm\/|(?:@[^/]+\/)?[^/.][^/]*\/package\.json$)/;

/** Maps each file in a `node_modules` or a virtual environment to that directory, unless the entry file names it. */
export function findDependencyFiles(content: SkillContent): Map<string, string> {
  const directories = new Set<string>();
  for (const { path } of content.files) {
    const directory = path.endsWith("/pyvenv.cfg")
      ? path.slice(0, path.lastIndexOf("/"))
      : path.includes("node_modules/") && PACKAGE_MANIFEST.exec(path)?.[1];
    if (directory) directories.add(directory);
  }
  const files = new Map<string, string>();
  if (directories.size === 0) return files;
  const namedPaths = new Set(
    getEntryText(content)
      .match(/(?<![\w@.-])[\w@.-][\w@./-]{0,300}/g)
      ?.map((path) => path.replace(/^\.\/|\.$/g, "")),
  );
  for (const { path, outside } of content.files) {
    const parents = path.split("/").map((_, index, segments) => segments.slice(0, index).join("/"));
    const directory = parents.find((parent) => directories.has(parent));
    if (directory !== undefined && (outside || !namedPaths.has(path))) files.set(path, directory);
  }
  return files;
}
