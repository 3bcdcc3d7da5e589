import type { PlanStep } from "./plan.ts";

/** Returns the text whose SHA-256 is the Plan ID. Untrusted strings are JSON-quoted, so distinct plans have distinct text. */
export function formatPlanText(steps: readonly PlanStep[], recordFile: string): string {
  const formatField = (label: string, text: string | undefined): string | false =>
    text !== undefined && `  ${label} ${JSON.stringify(text)}`;
  const formatStep = ({
    name,
    source,
    content,
    localFiles = [],
    destination,
    replaces,
    report,
    vouches,
  }: PlanStep): (string | false | undefined)[] => [
    `skill ${JSON.stringify(name)}`,
    formatField("source", source.url),
    formatField("ref", source.ref),
    source.commit && `  commit ${source.commit}`,
    formatField("path", source.path),
    `  hash ${content.hash}`,
    formatField("destination", destination),
    `  replaces ${replaces ?? "nothing"}`,
    `  verdict ${report.verdict}`,
    ...report.findings.map(({ id }) => `  finding ${id}`),
    `  trust ${vouches ? "vouch" : report.code}`,
    ...content.files.map(
      ({ sha256, executable, path }) => `  file ${sha256} ${executable ? 755 : 644} ${JSON.stringify(path)}`,
    ),
    ...localFiles.map((path) => formatField("local", path)),
  ];
  const lines = ["skilltrust plan 1", `record ${JSON.stringify(recordFile)}`, ...steps.flatMap(formatStep)];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
