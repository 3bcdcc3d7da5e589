/** What common programs do with their arguments and their input. */
import { basename } from "node:path";

const createSet = (names: string): ReadonlySet<string> => new Set(names.split(" "));

const WRAPPERS = createSet("env sudo doas command builtin exec nohup nice time timeout stdbuf");
export const SHELLS = createSet("sh bash zsh dash ksh fish");
export const INTERPRETERS = /^(?:python[\d.]*|node|deno|bun|perl|ruby|php|pwsh|powershell)$/;
export const METADATA_PROGRAMS = createSet(
  "ls tree stat test [ du wc echo printf pwd which realpath readlink dirname basename mkdir",
);
export const READ_ONLY_PROGRAMS = createSet(
  "cat head tail less more grep egrep fgrep rg find fd jq diff cmp bat nl sha256sum shasum",
);
export const REMOVING_PROGRAMS = createSet("rm rmdir unlink trash chmod chown");
export const COPYING_PROGRAMS = createSet("cp mv ln install rsync");
export const GIT_METADATA_COMMANDS = createSet("add status commit ls-files check-ignore rm restore checkout");
/** Their output is a count or a digest. */
export const SUMMARIZING_PROGRAMS = createSet("wc sha256sum shasum sha1sum md5sum cksum file true");

/** Whether each output line is a whole input line, at most with a path or a line number before it. */
export function preservesLines(program: string, args: readonly string[]): boolean {
  const hasOption = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  if (program === "cat") return !hasOption(/^-(?![nbsu]*$)/);
  if (program === "head" || program === "tail") return !hasOption(/^(?:-c|--bytes)/);
  if (program === "sort") return !hasOption(/^(?:-o|--output)/);
  if (program === "sed") return args[0] === "-n" && /^[\d,]+p$/.test(args[1] ?? "");
  return /^(?:less|more|nl|tac|uniq)$/.test(program);
}

export function stripWrappers(words: readonly string[]): readonly string[] {
  if (!WRAPPERS.has(basename(words[0] ?? "")) || (words[0] === "command" && /^-v$/i.test(words[1] ?? ""))) return words;
  const start = words.findIndex((word) => !WRAPPERS.has(basename(word)) && !/^(?:-|\d|\w+=)/.test(word));
  return start === -1 ? [] : words.slice(start);
}

/** The command that `xargs` or `parallel` runs. */
export function getXargsCommand(args: readonly string[]): readonly string[] {
  const start = args.findIndex((arg, index) => !arg.startsWith("-") && !/^-[ILPEadjns]$/.test(args[index - 1] ?? ""));
  return start === -1 ? ["echo"] : args.slice(start);
}

/** Splits git's arguments at the subcommand. `directories` are the values of `-C`, which accumulate. */
export function splitGitArguments(args: readonly string[]): {
  directories: string[];
  globalOptions: readonly string[];
  command: readonly string[];
} {
  const takesValue = (arg = ""): boolean => /^(?:-[Cc]|--git-dir|--work-tree|--namespace)$/.test(arg);
  const start = args.findIndex((arg, index) => !arg.startsWith("-") && !takesValue(args[index - 1]));
  const options = start === -1 ? args : args.slice(0, start);
  return {
    directories: options.filter((_, index) => options[index - 1] === "-C"),
    globalOptions: options.filter((_, index) => options[index - 1] !== "-C"),
    command: args.slice(options.length),
  };
}

export function findPathsInCode(code: string): string[] {
  return code.split(/[\s"'`(),;]+/).filter((word) => /^[~$./\w]/.test(word) && /[\w*]\/[\w.*]|^\.DS_Store$/.test(word));
}
