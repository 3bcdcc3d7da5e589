import { Command } from "commander";
import { escapeLines } from "../util/escape.ts";
import { VERSION } from "../util/version.ts";

/** The settings that `runCli` relies on: a usage error is thrown, and the arguments that it quotes are escaped. */
export function createRootCommand(description: string): Command {
  return new Command("skilltrust")
    .description(description)
    .version(VERSION)
    .enablePositionalOptions()
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(escapeLines(text)) });
}
