import type { Command } from "commander";
import { buildProgram } from "../../src/cli/program.ts";

export async function renderCommandsPage(): Promise<string> {
  const program = await buildProgram(() => true);
  return [
    "# Commands",
    "Generated from `--help` by `pnpm docs:generate`.",
    "Exit 0: the check passed. Exit 1: it failed. Exit 2: the job could not be done. With `--json`, stdout holds one document " +
      'and nothing else, which is `{"error": {"code", "message", "hint"}}` when there is no result. Nothing waits for input without a terminal.',
    ...program.commands.flatMap((command) => renderSections(command, command.name())),
  ]
    .join("\n\n")
    .concat("\n");
}

function renderSections(command: Command, title: string): string[] {
  const help = command.createHelp();
  const subcommands = help.visibleCommands(command).filter((item) => item.name() !== "help");
  if (subcommands.length > 0) return subcommands.flatMap((item) => renderSections(item, `${title} ${item.name()}`));
  const escapeCell = (text: string): string => text.replaceAll("|", "\\|").replaceAll("<", "\\<");
  const renderRow = (term: string, meaning: string): string =>
    `| \`${term.replaceAll("|", "\\|")}\` | ${escapeCell(meaning)} |`;
  const rows = [
    ...help.visibleArguments(command).map((item) => renderRow(help.argumentTerm(item), help.argumentDescription(item))),
    ...help
      .visibleOptions(command)
      .filter(({ long }) => long !== "--help")
      .map((item) => renderRow(help.optionTerm(item), help.optionDescription(item))),
  ];
  const table = rows.length > 0 ? [["| Argument | Meaning |", "|---|---|", ...rows].join("\n")] : [];
  return [`## ${title}`, `    ${help.commandUsage(command)}`, command.description().replace(/\.?$/, "."), ...table];
}
