/** Records what one simple command does to files, and follows the output of recursive commands through a pipeline. */
import { basename, join, sep } from "node:path";
import { findRepositoryRoot, isInside } from "../../../storage/paths.ts";
import type { FileAccess, Search, SearchScope } from "../access-model.ts";
import { isDirectory, resolvePhysically } from "../paths.ts";
import { changesTrust, parseSkilltrustArguments } from "./own-commands.ts";
import {
  COPYING_PROGRAMS,
  findPathsInCode,
  getXargsCommand,
  GIT_METADATA_COMMANDS,
  INTERPRETERS,
  METADATA_PROGRAMS,
  preservesLines,
  READ_ONLY_PROGRAMS,
  REMOVING_PROGRAMS,
  SHELLS,
  splitGitArguments,
  stripWrappers,
  SUMMARIZING_PROGRAMS,
} from "./programs.ts";
import { parseTreeCommand, type TreeCommand } from "./searches.ts";
import { isComputed, type WordExpander } from "./words.ts";

/** Data in a pipe: the paths of the files in `scope`, or their lines. */
export interface Stream {
  readonly scope: SearchScope;
  readonly form: "names" | "lines";
}

export interface Invocation {
  readonly words: readonly string[];
  readonly stdin: readonly Stream[];
  /** The scopes whose paths become its arguments at run time. */
  readonly operands: readonly SearchScope[];
  readonly hereDocuments: readonly string[];
}

type PathList = "reads" | "opens" | "writes" | "removes" | "gitDirectories" | "unanchoredPaths";

export class CommandAnalyzer {
  /** The listings that the script has put in variables or substitutions, and that any computed word may contain. */
  readonly capturedScopes: SearchScope[] = [];
  readonly #paths = new Map<PathList, readonly string[]>();
  readonly #searches: Search[] = [];
  readonly #copyTargets: string[] = [];
  readonly #words: WordExpander;
  readonly #analyzeScript: (script: string, stdin: readonly Stream[]) => Stream[];
  #changesTrust = false;

  constructor(words: WordExpander, analyzeScript: (script: string, stdin: readonly Stream[]) => Stream[]) {
    this.#words = words;
    this.#analyzeScript = analyzeScript;
  }

  getAccess(): FileAccess {
    return { ...Object.fromEntries(this.#paths), searches: this.#searches, changesTrust: this.#changesTrust };
  }

  addPaths(list: PathList, paths: readonly string[]): void {
    this.#paths.set(list, (this.#paths.get(list) ?? []).concat(paths));
    if (list !== "reads" && list !== "opens") return;
    // Such a path does not exist yet, or has an unknown start. From any hidden segment on, it may name an unhashed file.
    const unresolved = paths.filter(
      (path) => isComputed(path) || this.#copyTargets.some((each) => isInside(path, each)),
    );
    for (const segments of unresolved.map((path) => path.split(sep))) {
      const start = segments.findLastIndex(isComputed) + 1;
      const suffixes = segments.flatMap((name, index) =>
        index >= start && /^\.(?:git$|ds_store$|.{0,255}[*?[])/i.test(name) ? segments.slice(index).join("/") : [],
      );
      this.addPaths("unanchoredPaths", suffixes);
    }
  }

  addSearch(scope: SearchScope, use: Search["use"]): void {
    this.#searches.push({ ...scope, use });
  }

  /** The streams go into a variable, a substitution or a file, where the guard cannot follow their lines. */
  capture(streams: readonly Stream[]): void {
    for (const { scope, form } of streams) {
      if (form === "names") this.capturedScopes.push(scope);
      else this.addSearch(scope, "opaque");
    }
  }

  /** Returns what the command writes to stdout. */
  analyze(invocation: Invocation): Stream[] {
    const words = stripWrappers(invocation.words);
    const { stdin, hereDocuments } = invocation;
    const [executable = "", ...args] = words;
    const program = basename(executable);
    // `env GIT_DIR=… git` and `env -C …` name paths before the program.
    this.addPaths("opens", this.#words.resolvePaths(invocation.words.slice(1, -words.length)));
    const skilltrustArgs = parseSkilltrustArguments(words);
    if (skilltrustArgs) this.#changesTrust ||= changesTrust(skilltrustArgs);
    else if (program === "cd" || program === "pushd")
      this.#words.cwd = this.#words.resolvePaths(args)[0] ?? this.#words.home;
    else if (/^(?:read|readarray|mapfile)$/.test(program)) this.capture(stdin);
    else if (program === "eval") return this.#analyzeScript(args.join(" "), stdin);
    else if (program === "xargs" || program === "parallel") return this.#analyzeXargs(args, stdin);
    else if (REMOVING_PROGRAMS.has(program)) this.addPaths("removes", this.#words.resolvePaths(args));
    else {
      const hasComputedWord = words.some(isComputed) && this.capturedScopes.length > 0;
      const operands = [...invocation.operands, ...(hasComputedWord ? this.capturedScopes : [])];
      const scriptIndex = SHELLS.has(program) ? args.findIndex((arg) => /^-[a-z]{0,4}c$/.test(arg)) + 1 : 0;
      if (scriptIndex === 0) return this.#analyzeProgram({ words, stdin, operands, hereDocuments });
      // The script receives `operands` as `$1` and so on, or in place of `{}`.
      this.capturedScopes.push(...invocation.operands);
      this.addPaths("opens", this.#words.resolvePaths(args.slice(scriptIndex + 1)));
      const script = args[scriptIndex] ?? "";
      return this.#analyzeScript(invocation.operands.length > 0 ? script.replaceAll("{}", "$1") : script, stdin);
    }
    return [];
  }

  #analyzeXargs(args: readonly string[], stdin: readonly Stream[]): Stream[] {
    this.capture(stdin.filter(({ form }) => form === "lines"));
    const operands = stdin.flatMap(({ scope, form }) => (form === "names" ? scope : []));
    if (operands.length === 0) this.#addUnknownRead();
    return this.analyze({ words: getXargsCommand(args), stdin: [], operands, hereDocuments: [] });
  }

  #addUnknownRead(): void {
    const { cwd } = this.#words;
    this.#searches.push({ roots: [findRepositoryRoot(cwd) ?? cwd], cwd, use: "unknown", ignoresNestedSkills: true });
  }

  #analyzeProgram({ words, stdin, operands, hereDocuments }: Invocation): Stream[] {
    const [executable = "", ...args] = words;
    const program = basename(executable);
    const tree = program === "git" ? this.#analyzeGit(args) : parseTreeCommand(program, args, this.#words.cwd);
    const toStreams = (scopes: readonly SearchScope[], form: Stream["form"]): Stream[] =>
      scopes.map((scope) => ({ scope, form }));
    if (program === "wc") return [];
    if (METADATA_PROGRAMS.has(program)) return toStreams([...operands, ...(tree ? [tree.scope] : [])], "names");
    if (tree?.commands) {
      if (args.includes("-delete")) this.addPaths("removes", tree.scope.roots);
      const streams = tree.commands.flatMap((command) =>
        this.analyze({ words: command, stdin: [], operands: [tree.scope], hereDocuments: [] }),
      );
      return tree.commands.length > 0 ? streams : toStreams([tree.scope], "names");
    }

    const isMatcher = /grep$|^rg$/.test(program);
    if (program !== "git") this.#addArgumentPaths(words, hereDocuments, isMatcher ? tree : undefined);
    const scriptOutput = SHELLS.has(program) ? hereDocuments.flatMap((text) => this.#analyzeScript(text, [])) : [];
    if (INTERPRETERS.test(program) || (words.some(isComputed) && operands.length === 0)) this.#addUnknownRead();

    let output: TreeCommand["output"] = preservesLines(program, args) ? "lines" : "opaque";
    if (SUMMARIZING_PROGRAMS.has(program)) output = "none";
    if (tree && (isMatcher || program !== "git")) output = tree.output;
    const executesInput =
      SHELLS.has(program) || INTERPRETERS.test(program) || /^(?:tar|cpio|zip|source|\.)$/.test(program);
    const names = stdin.filter(({ form }) => form === "names" && !executesInput);
    const walksTree = tree && !(tree.prefersInput && operands.length + stdin.length > 0);
    const pattern = isMatcher ? tree?.scope.pattern : undefined;
    const consumed = [
      ...operands.map((scope) => ({ ...scope, pattern: scope.pattern ?? pattern })),
      ...stdin.filter((each) => !names.includes(each)).map(({ scope }) => scope),
    ];
    const isGitMetadata = program === "git" && GIT_METADATA_COMMANDS.has(splitGitArguments(args).command[0] ?? "");
    return [
      ...scriptOutput,
      ...names,
      ...consumed.flatMap((scope) => this.#emit(scope, isGitMetadata ? "none" : output)),
      ...(walksTree ? this.#emit(tree.scope, tree.output) : []),
    ];
  }

  #emit(scope: SearchScope, output: TreeCommand["output"]): Stream[] {
    if (output === "none" || scope.roots.length === 0 || (scope.maxDepth === 0 && output !== "names")) return [];
    if (output === "names") return [{ scope, form: output }];
    this.addPaths("reads", scope.maxDepth === undefined ? scope.roots : []);
    this.addPaths("opens", scope.roots);
    if (output === "lines") return [{ scope, form: output }];
    this.addSearch(scope, output);
    return [];
  }

  /** `matcher` has already told the paths from the pattern. */
  #addArgumentPaths(
    words: readonly string[],
    hereDocuments: readonly string[],
    matcher: TreeCommand | undefined,
  ): void {
    const [executable = "", ...args] = words;
    const program = basename(executable);
    const code = INTERPRETERS.test(program) ? [...args, ...hereDocuments] : [];
    const pathsInCode = code.flatMap(findPathsInCode).flatMap((word) => this.#words.expandText(word));
    for (const scope of this.#words.takeScopes()) this.addSearch(scope, "opaque");
    const paths = matcher ? [...matcher.scope.roots] : this.#words.resolvePaths([...args, ...pathsInCode]);
    const executablePaths = executable.includes("/") ? this.#words.resolvePaths([executable]) : [];
    this.addPaths("opens", [this.#words.cwd, ...executablePaths]);
    if (COPYING_PROGRAMS.has(program)) {
      const target = paths.pop() ?? this.#words.cwd;
      this.addPaths("writes", [target, ...paths.map((path) => join(target, basename(path)))]);
      if (program === "mv") this.addPaths("removes", paths);
      this.#copyTargets.push(target);
    } else if (!READ_ONLY_PROGRAMS.has(program)) this.addPaths("writes", paths);
    // These programs read nothing from a directory, which a glob such as `*` may include.
    const readsOnlyFiles = preservesLines(program, args) || matcher?.scope.maxDepth === 0;
    this.addPaths("opens", readsOnlyFiles ? paths.filter((path) => !isDirectory(path)) : paths);
  }

  #analyzeGit(args: readonly string[]): TreeCommand | undefined {
    const { directories, globalOptions, command } = splitGitArguments(args);
    const shellCwd = this.#words.cwd;
    const cwd = directories.reduce(resolvePhysically, shellCwd);
    this.#words.cwd = cwd;
    const [subcommand = "", ...rest] = command;
    const variables = ["GIT_DIR", "GIT_OBJECT_DIRECTORY"].flatMap((name) => this.#words.getVariable(name));
    this.addPaths("opens", this.#words.resolvePaths([...globalOptions, ...variables]));
    this.addPaths("gitDirectories", [cwd]);
    // In an unknown directory, git may use a skill's repository.
    if (isComputed(cwd)) for (const scope of this.capturedScopes) this.addSearch(scope, "opaque");
    if (!GIT_METADATA_COMMANDS.has(subcommand)) {
      const paths = this.#words.resolvePaths(rest);
      // In `revision:path`, the path is relative to the repository unless it starts with a dot segment.
      const objectPaths = rest.flatMap(
        (arg) => /^[^-:][^:]{0,255}:(.+)|^:(?![!^(])(.+)/.exec(arg)?.slice(1).filter(Boolean) ?? [],
      );
      const bases = [cwd, findRepositoryRoot(cwd) ?? cwd];
      this.addPaths("opens", [
        cwd,
        ...paths,
        ...bases.flatMap((base) => objectPaths.map((path) => resolvePhysically(base, path))),
      ]);
      this.addPaths("writes", paths);
      if (/^(?:clone|fetch|pull|remote|submodule)$/.test(subcommand))
        this.addPaths(
          "opens",
          paths.map((path) => join(path, ".git")),
        );
    }
    this.#words.cwd = shellCwd;
    return parseTreeCommand("git", command, cwd);
  }
}
