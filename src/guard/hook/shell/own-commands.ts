/** The skilltrust commands that an agent may run without confirmation. Any other needs the user's approval. */
import { basename } from "node:path";

const RUNNERS = new Set(["npx", "pnpx", "bunx", "npm", "pnpm", "yarn", "bun", "node", "tsx", "corepack"]);
const RUNNER_WORDS = /^(?:-|(?:run|exec|dlx|x|pnpm|yarn)$)/;
const PROGRAM = /^skilltrust(?:\.cjs|\.cmd|\.ps1|@[\w.^~-]+)?$/;
const SCAN_SCRIPT = /^(?:skills:scan|scan-skills\.(?:cjs|ts))$/;
const READ_ONLY = new Set(["list", "audit", "diff", "explain", "check", "recommend", "verify", "test", "help"]);
const PLANS = new Set(["install", "update"]);

/** Undefined when `words` do not run skilltrust. */
export function parseSkilltrustArguments(words: readonly string[]): string[] | undefined {
  const isRunner = RUNNERS.has(basename(words[0] ?? ""));
  const programIndex = isRunner ? words.findIndex((word, index) => index > 0 && !RUNNER_WORDS.test(word)) : 0;
  const program = basename(words[programIndex] ?? "");
  const rest = words.slice(programIndex + 1).filter((word) => word !== "--");
  if (PROGRAM.test(program)) return parseSkilltrustArguments(rest) ?? rest;
  if (!SCAN_SCRIPT.test(program)) return undefined;
  return rest.some((word) => word.startsWith("--skills-")) ? rest : ["scan", ...rest];
}

export function changesTrust(args: readonly string[]): boolean {
  const [command, next] = args;
  const hasFlag = (flag: string): boolean => args.some((arg) => arg === flag || arg.startsWith(`${flag}=`));
  if (hasFlag("--skills-trust") || hasFlag("--confirm")) return true;
  // The chosen server would receive the user's API key, and its answer would be stored as a review.
  if (args.some((arg) => arg.startsWith("--llm"))) return true;
  if (command === undefined || READ_ONLY.has(command) || PLANS.has(command)) return false;
  // In a later position, `--help` could be the value of `--reason`.
  if ([command, next].some((word) => word === "--help" || word === "-h")) return false;
  if (command === "scan") return !hasFlag("--no-record") || hasFlag("--record");
  if (command === "guard") return next !== undefined && next !== "status";
  return !["--skills-list", "--version", "-V"].includes(command);
}
