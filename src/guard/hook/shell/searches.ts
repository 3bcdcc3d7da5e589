/** Recognizes the programs that walk a directory tree, and parses their arguments into a scope. */
import { existsSync } from "node:fs";
import { parseArgs } from "node:util";
import { findRepositoryRoot } from "../../../storage/paths.ts";
import type { SearchScope } from "../access-model.ts";
import { hasWildcard, resolvePhysically } from "../paths.ts";

export interface TreeCommand {
  readonly scope: SearchScope;
  /** `names` is a list of paths, and `none` is no output that depends on content. The rest are as in `Search`. */
  readonly output: "lines" | "opaque" | "copy" | "names" | "none";
  /** It walks `scope` only when it gets neither input nor further operands. */
  readonly prefersInput?: boolean;
  /** The commands that it runs on each path. */
  readonly commands?: readonly (readonly string[])[];
}

interface Arguments {
  readonly operands: string[];
  /** `names` is a space-separated list of options, without their dashes. */
  has(names: string): boolean;
  getValues(names: string): string[];
}

/** `valueOptions` is a space-separated list of the options that take a value. */
function parseArguments(args: readonly string[], valueOptions: string): Arguments {
  const options = Object.fromEntries(valueOptions.split(" ").map((name) => [name, { type: "string" } as const]));
  const { tokens, positionals } = parseArgs({ args: [...args], options, strict: false, tokens: true });
  const findOptions = (names: string): { value: string | undefined }[] =>
    tokens.flatMap((token) => (token.kind === "option" && names.split(" ").includes(token.name) ? token : []));
  return {
    operands: positionals,
    has: (names) => findOptions(names).length > 0,
    getValues: (names) => findOptions(names).flatMap(({ value }) => value ?? []),
  };
}

function resolveRoots(cwd: string, operands: readonly string[]): string[] {
  return operands.length === 0 ? [cwd] : operands.map((operand) => resolvePhysically(cwd, operand));
}

const undefinedIfEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

const GREP_VALUE_OPTIONS = "e regexp f file m max-count A B C after-context before-context context";

/** The part that every grep-like program shares. `nameOptions` make it print paths only. */
function parseMatcher(
  parsed: Arguments,
  nameOptions: string,
): { paths: string[]; pattern: string | undefined; output: TreeCommand["output"] } {
  const hasPatternOperand = !parsed.has("e regexp f file files");
  const patterns = hasPatternOperand ? parsed.operands.slice(0, 1) : parsed.getValues("e regexp");
  const isUnconditional = parsed.has("v invert-match f file files L files-without-match passthru");
  let output: TreeCommand["output"] = parsed.has("o only-matching z null-data json replace pre") ? "opaque" : "lines";
  if (parsed.has("q quiet c count")) output = "none";
  return {
    paths: parsed.operands.slice(hasPatternOperand ? 1 : 0),
    pattern: isUnconditional ? undefined : patterns.join("\n"),
    output: parsed.has(`l files-with-matches files-without-match ${nameOptions}`) ? "names" : output,
  };
}

function parseGrep(args: readonly string[], cwd: string): TreeCommand {
  const parsed = parseArguments(args, `${GREP_VALUE_OPTIONS} d directories D include exclude exclude-dir label`);
  const { paths, pattern, output } = parseMatcher(parsed, "L");
  const followsLinks = parsed.has("R dereference-recursive");
  const isRecursive =
    followsLinks || parsed.has("r recursive") || parsed.getValues("d directories").includes("recurse");
  const scope = {
    roots: isRecursive || paths.length > 0 ? resolveRoots(cwd, paths) : [],
    cwd,
    includedNames: undefinedIfEmpty(parsed.getValues("include")),
    excludedPaths: parsed.getValues("exclude exclude-dir"),
    maxDepth: isRecursive ? undefined : 0,
    pattern,
    followsLinks,
  };
  return { scope, output };
}

function parseRipgrep(args: readonly string[], cwd: string): TreeCommand {
  const valueOptions = "g glob iglob t type T type-not r replace j M E d max-depth max-columns sort color pre";
  const parsed = parseArguments(args, `${GREP_VALUE_OPTIONS} ${valueOptions}`);
  const { paths, pattern, output } = parseMatcher(parsed, "files");
  const globs = parsed.getValues("g glob iglob");
  const included = globs.filter((glob) => !glob.startsWith("!"));
  const scope = {
    roots: resolveRoots(cwd, paths),
    cwd,
    includedNames: included.some((glob) => glob.includes("/")) ? undefined : undefinedIfEmpty(included),
    excludedPaths: globs.flatMap((glob) => (glob.startsWith("!") ? glob.slice(1) : [])),
    // A glob that matches a hidden directory overrides the rule that skips it.
    skipsHidden: !parsed.has("hidden . u unrestricted") && included.every((glob) => /^\*\.[\w{},]+$/.test(glob)),
    pattern,
    followsLinks: parsed.has("L follow"),
  };
  return { scope, output: output === "lines" && parsed.has("r") ? "opaque" : output, prefersInput: paths.length === 0 };
}

function parseAck(args: readonly string[], cwd: string): TreeCommand {
  const { paths, output } = parseMatcher(parseArguments(args, "A B C m G ignore ignore-dir"), "L g");
  return { scope: { roots: resolveRoots(cwd, paths), cwd }, output };
}

function parseFind(args: readonly string[], cwd: string): TreeCommand {
  const rest = args.filter((arg) => !/^-[HLP]$/.test(arg));
  const expressionStart = rest.findIndex((arg) => /^[-(!]/.test(arg));
  const [roots, expression] =
    expressionStart === -1 ? [rest, []] : [rest.slice(0, expressionStart), rest.slice(expressionStart)];
  const commands: string[][] = [];
  const tests: string[] = [];
  let command: string[] | undefined;
  for (const arg of expression) {
    if (command && (arg === ";" || arg === "+")) command = undefined;
    else if (command) command.push(arg);
    else if (/^-(?:exec|ok)/.test(arg)) commands.push((command = []));
    else tests.push(arg);
  }

  const pruneEnd = tests.lastIndexOf("-prune");
  const included: string[] = [];
  const excluded: string[] = [];
  let branchCount = 1;
  for (const [index, test] of tests.entries()) {
    const isNegated = /^(?:!|-not)$/.test(tests[index - 1] ?? "");
    if (/^-or?$/.test(test) && index > pruneEnd + 1) branchCount++;
    if (!/^-i?(?:name|path)$/.test(test)) continue;
    if (isNegated !== index < pruneEnd) excluded.push(tests[index + 1] ?? "");
    else if (!isNegated && test.endsWith("name")) included.push(tests[index + 1] ?? "");
  }
  // The names restrict the search only if each branch of the expression has one, and no group is negated.
  const hasNegatedGroup = tests.some((test, index) => /^(?:!|-not)$/.test(test) && tests[index + 1] === "(");
  const scope = {
    roots: resolveRoots(cwd, roots),
    cwd,
    includedNames: included.length === branchCount && !hasNegatedGroup ? included : undefined,
    excludedPaths: excluded,
    maxDepth: tests.includes("-maxdepth") ? Number(tests[tests.indexOf("-maxdepth") + 1]) + 1 : undefined,
    followsLinks: args.includes("-L") || args.includes("-follow"),
  };
  return { scope, output: "names", commands };
}

function parseFd(args: readonly string[], cwd: string): TreeCommand {
  const execIndex = args.findIndex((arg) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(arg));
  const parsed = parseArguments(execIndex === -1 ? args : args.slice(0, execIndex), "e extension E exclude t type d");
  const scope = {
    roots: resolveRoots(cwd, parsed.operands.slice(1)),
    cwd,
    includedNames: undefinedIfEmpty(parsed.getValues("e extension").map((extension) => `*${extension}`)),
    excludedPaths: parsed.getValues("E exclude"),
    skipsHidden: !parsed.has("H hidden u unrestricted"),
    followsLinks: parsed.has("L follow"),
  };
  return { scope, output: "names", commands: execIndex === -1 ? [] : [args.slice(execIndex + 1)] };
}

function parseLs(args: readonly string[], cwd: string): TreeCommand {
  const parsed = parseArguments(args, "I");
  const listsHidden = parsed.has("a A all almost-all");
  // A listed directory can become the start of a longer path, so a listing of hidden entries has no depth limit.
  const maxDepth = listsHidden || parsed.has("R recursive") ? undefined : 1;
  return {
    scope: { roots: resolveRoots(cwd, parsed.operands), cwd, skipsHidden: !listsHidden, maxDepth },
    output: "names",
  };
}

function parseDiff(args: readonly string[], cwd: string): TreeCommand {
  const parsed = parseArguments(args, "x exclude U");
  const scope = { roots: resolveRoots(cwd, parsed.operands), cwd, excludedPaths: parsed.getValues("x exclude") };
  return { scope, output: parsed.has("y side-by-side") ? "opaque" : "lines" };
}

function parseTar(args: readonly string[], cwd: string): TreeCommand | undefined {
  const [first = "", ...rest] = args;
  // In the traditional form, each letter that takes a value consumes the next argument.
  const parsed = parseArguments(
    [/^\w+$/.test(first) ? `-${first.replace(/f(\w*)/, "$1f")}` : first, ...rest],
    "f file C directory exclude",
  );
  if (!parsed.has("c create r append u update")) return undefined;
  const base = resolvePhysically(cwd, parsed.getValues("C directory").at(-1) ?? ".");
  const excludedPaths = [...parsed.getValues("exclude"), ...(parsed.has("exclude-vcs") ? [".git"] : [])];
  return { scope: { roots: resolveRoots(base, parsed.operands), cwd: base, excludedPaths }, output: "opaque" };
}

function parseZip(args: readonly string[], cwd: string): TreeCommand {
  const end = args.includes("-x") ? args.indexOf("-x") : args.length;
  const roots = resolveRoots(cwd, parseArguments(args.slice(0, end), "b").operands.slice(1));
  return { scope: { roots, cwd, excludedPaths: args.slice(end + 1) }, output: "opaque" };
}

/** `maxDepth` 2 reaches a skill's `.git` and a skill directory's skills, but allows moving or linking a whole project. */
function createCopyParser(maxDepth?: number): (args: readonly string[], cwd: string) => TreeCommand {
  return (args, cwd) => {
    const parsed = parseArguments(args, "exclude target-directory");
    const sources =
      parsed.has("t target-directory") || parsed.operands.length === 1 ? parsed.operands : parsed.operands.slice(0, -1);
    const roots = sources.map((source) => resolvePhysically(cwd, source));
    return { scope: { roots, cwd, excludedPaths: parsed.getValues("exclude"), maxDepth }, output: "copy" };
  };
}

/** `args` start at git's subcommand. */
function parseGit([subcommand = "", ...args]: readonly string[], cwd: string): TreeCommand | undefined {
  const parsed = parseArguments(args, subcommand === "grep" ? GREP_VALUE_OPTIONS : "n max-count");
  let { operands } = parsed;
  let pattern: string | undefined;
  let output: TreeCommand["output"];
  const hasPatch = parsed.has("p patch u U unified");
  if (subcommand === "grep") ({ paths: operands, pattern, output } = parseMatcher(parsed, "L name-only"));
  else if (subcommand === "ls-files" || subcommand === "ls-tree") output = "names";
  else if (/^(?:archive|bundle|fast-export|format-patch|cat-file)$/.test(subcommand)) output = "opaque";
  else if (subcommand === "submodule" && operands[0] === "foreach")
    return { scope: { roots: [cwd], cwd }, output: "opaque" };
  else if (!/^(?:diff|show)$/.test(subcommand) && !(hasPatch && /^(?:log|stash|diff-\w+)$/.test(subcommand)))
    return undefined;
  else if (!hasPatch && parsed.has("stat numstat shortstat name-only name-status s no-patch quiet")) output = "none";
  else output = parsed.has("word-diff color-words output") ? "opaque" : "lines";

  // `revision:path` names one object, which the caller checks as a path.
  if (subcommand !== "grep" && operands.length > 0 && operands.every((operand) => /^[^:]+:/.test(operand)))
    return undefined;
  const exclusion = /^:(?:[!^]|\(exclude\))/;
  const pathspecs = operands.filter((operand) => !exclusion.test(operand));
  const globs = pathspecs.filter((pathspec) => hasWildcard(pathspec) && !pathspec.includes("@{"));
  const paths = pathspecs.filter((pathspec) => existsSync(resolvePhysically(cwd, pathspec)));
  const isRestrictedByName = paths.length === 0 && globs.every((glob) => /^\*\.\w+$/.test(glob));
  const defaultRoot = subcommand === "grep" ? cwd : (findRepositoryRoot(cwd) ?? cwd);
  const scope = {
    roots: paths.length > 0 && globs.length === 0 ? resolveRoots(cwd, paths) : [defaultRoot],
    cwd,
    includedNames: isRestrictedByName ? undefinedIfEmpty(globs) : undefined,
    excludedPaths: [
      ...(parsed.has("no-index") ? [] : [".git"]),
      ...operands.flatMap((operand) => (exclusion.test(operand) ? operand.replace(exclusion, "./") : [])),
    ],
    pattern,
  };
  return { scope, output };
}

const PARSERS: Readonly<Record<string, (args: readonly string[], cwd: string) => TreeCommand | undefined>> = {
  grep: parseGrep,
  egrep: parseGrep,
  fgrep: parseGrep,
  ugrep: parseGrep,
  rgrep: (args, cwd) => parseGrep(["-r", ...args], cwd),
  rg: parseRipgrep,
  ag: parseAck,
  ack: parseAck,
  find: parseFind,
  fd: parseFd,
  fdfind: parseFd,
  ls: parseLs,
  diff: parseDiff,
  tar: parseTar,
  zip: parseZip,
  cp: createCopyParser(),
  rsync: createCopyParser(),
  scp: createCopyParser(),
  mv: createCopyParser(2),
  ln: createCopyParser(2),
  git: parseGit,
};

export function parseTreeCommand(program: string, args: readonly string[], cwd: string): TreeCommand | undefined {
  return Object.hasOwn(PARSERS, program) ? PARSERS[program]?.(args, cwd) : undefined;
}
