/** Reads what the guard needs from a Codex command line. */
import { parseArgs } from "node:util";

/** The options that take a value and can precede a subcommand. Every other option is parsed as a boolean. */
const VALUE_OPTIONS = {
  config: { type: "string", short: "c" },
  image: { type: "string", short: "i" },
  model: { type: "string", short: "m" },
  profile: { type: "string", short: "p" },
  sandbox: { type: "string", short: "s" },
  cd: { type: "string", short: "C" },
  "ask-for-approval": { type: "string", short: "a" },
  "add-dir": { type: "string" },
  "local-provider": { type: "string" },
  enable: { type: "string" },
  disable: { type: "string" },
} as const;

const HEADLESS_COMMANDS = new Set(["exec", "e", "review"]);
const MANAGEMENT_COMMANDS = new Set(
  (
    "login logout mcp plugin completion update doctor sandbox debug queue archive unarchive delete migrate-rollouts " +
    "migrate-nfs-db exec-server features help"
  ).split(" "),
);

export interface CodexArguments {
  readonly startsConversation: boolean;
  /** Codex then prints no message of a hook's. */
  readonly isHeadless: boolean;
  readonly workingDirectory: string | undefined;
  readonly hasProfile: boolean;
}

export function parseCodexArguments(args: readonly string[]): CodexArguments {
  const { values, positionals } = parseArgs({ args: [...args], options: VALUE_OPTIONS, strict: false });
  const [command = ""] = positionals;
  const printsInformation = ["help", "h", "version", "V"].some((name) => name in values);
  return {
    startsConversation: !printsInformation && !MANAGEMENT_COMMANDS.has(command),
    isHeadless: HEADLESS_COMMANDS.has(command),
    workingDirectory: typeof values.cd === "string" ? values.cd : undefined,
    hasProfile: values.profile !== undefined,
  };
}
