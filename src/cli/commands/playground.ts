import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Command } from "commander";
import { SkilltrustError } from "../../util/errors.ts";
import { printLine, printError } from "../output.ts";

const OPEN_COMMANDS: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

export function defineCommand(command: Command): void {
  command
    .option("--no-open", "only print the page's address")
    .addHelpText("after", "\nThe page is one file. It needs no server, and makes no request.")
    .action(openPlayground);
}

function openPlayground({ open }: { open: boolean }): void {
  // Every chunk of the bundle is in one directory, beside the page's.
  const page = new URL("../playground/index.html", import.meta.url);
  if (!existsSync(page)) {
    throw new SkilltrustError("not-built", "the playground has not been built", { hint: "Run: pnpm build" });
  }
  printLine(page.href);
  if (!open) return;
  printError("Opening it in your browser. If nothing appears, paste that address there.");
  const opener = OPEN_COMMANDS[process.platform] ?? "xdg-open";
  spawn(opener, [fileURLToPath(page)], { detached: true, stdio: "ignore" })
    .on("error", () => printError(`${opener} could not be started.`))
    .unref();
}
