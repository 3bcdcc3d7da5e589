/** The pure part of a scan: mcp-scanner's input document, its report parser, and the record entry for a verdict. */
import * as z from "zod/mini";
import { deriveVerdict, getWorstVerdict, type Assessment, type Finding, type Severity } from "./skill/assessment.ts";
import type { SkillContent, UnscannedFile } from "./skill/content.ts";
import { computeFindingId } from "./skill/finding-id.ts";
import { BUILTIN_ENGINE, LLM_ENGINE } from "./skill/rules-version.ts";
import { listCautions, listVouchedCautions, type Entry, type ScanEntry } from "./trust/entry.ts";
import { decodeText } from "./util/decode.ts";
import { SkilltrustError } from "./util/errors.ts";
import { maskSecrets } from "./util/mask.ts";

export const YARA_ENGINE = "yara";

/** One file that was sent to the scanner. */
export interface ScanTarget {
  readonly uri: string;
  readonly file: string;
}

export interface Resource {
  readonly uri: string;
  readonly name: string;
  readonly mimeType: "text/plain";
  readonly text: string;
}

/**
 * A skill's text files, for the resource document. The scanner scans URIs too, so they hold a number and a relative
 * path, and nothing of this machine. It skips `text/markdown` and strips `text/html`, so everything is `text/plain`.
 */
export function buildResources(content: SkillContent, skillNumber: number): Resource[] {
  const resources = new Map<string, Resource>();
  for (const { path, bytes } of content.files) {
    const text = bytes && decodeText(bytes);
    if (text === undefined || isBinary(text)) continue;
    const uri = `skill://${skillNumber}/${path}`;
    resources.set(uri, { uri, name: path, mimeType: "text/plain", text });
  }
  return [...resources.values()];
}

// One NUL must not exclude a script from the scan, so over a tenth of the prefix must be undecodable.
export function isBinary(text: string): boolean {
  const prefix = text.slice(0, 4096);
  return prefix.includes("\0") && (prefix.match(/[\0\uFFFD]/g)?.length ?? 0) > prefix.length / 10;
}

const analysisSchema = z.object({
  severity: z.enum(["SAFE", "INFO", "LOW", "MEDIUM", "HIGH", "UNKNOWN"]),
  threat_names: z.array(z.string()),
  threat_summary: z.string(),
  total_findings: z.int().check(z.nonnegative()),
  status: z.optional(z.string()),
});

const reportSchema = z.array(
  z.object({
    resource_uri: z.string(),
    status: z.enum(["completed", "partial", "failed", "skipped"]),
    is_safe: z.nullable(z.boolean()),
    findings: z.strictObject({ yara_analyzer: z.optional(analysisSchema) }),
    analyzer_errors: z.optional(z.array(z.unknown())),
  }),
);

type FileResult = z.infer<typeof reportSchema>[number];
export type ScannerReport = ReadonlyMap<string, FileResult>;

/** The scanner exits 0 whatever it finds, so anything unexpected here is an error, and never an empty result. */
export function parseScannerReport(stdout: string, sentUris: ReadonlySet<string>): ScannerReport {
  const { data, error } = reportSchema.safeParse(parseJson(stdout));
  if (!data)
    throw createReportError(`its report has an unknown shape at ${error.issues[0]?.path.join(".") || "the top level"}`);
  const report = new Map<string, FileResult>();
  for (const result of data) {
    if (!sentUris.has(result.resource_uri)) throw createReportError("its report names a file that was not sent");
    if (report.has(result.resource_uri)) throw createReportError("its report names one file twice");
    report.set(result.resource_uri, result);
  }
  return report;
}

function parseJson(stdout: string): unknown {
  try {
    return JSON.parse(stdout);
  } catch {
    const prefix = maskSecrets(stdout.trim().slice(0, 300));
    throw createReportError(prefix ? `it printed something besides a JSON report: ${prefix}` : "it printed no report");
  }
}

function createReportError(reason: string): SkilltrustError {
  return new SkilltrustError("scanner-report", `mcp-scanner cannot be relied on: ${reason}`, {
    hint: "Nothing was recorded. Install the tested version: pipx install --force --python python3.14 cisco-ai-mcp-scanner==4.8.7",
  });
}

/** An assessment with no capability analysis. */
export function createAssessment(findings: readonly Finding[], unscanned: readonly UnscannedFile[]): Assessment {
  const verdict = deriveVerdict(findings, unscanned);
  return { verdict, findings, unscanned, notInterpreted: [], notAssessed: [], capabilities: [], hosts: [], tools: [] };
}

export function buildYaraAssessment(engine: string, targets: readonly ScanTarget[], report: ScannerReport): Assessment {
  const findings: Finding[] = [];
  const unscanned: UnscannedFile[] = [];
  for (const { uri, file } of targets) {
    const result = report.get(uri);
    const analysis = result?.findings.yara_analyzer;
    // A rule with no known `threat_type` is counted, but leaves the severity at SAFE.
    const isFlagged =
      result?.is_safe === false ||
      (analysis && (analysis.total_findings > 0 || !["SAFE", "UNKNOWN"].includes(analysis.severity)));
    if (isFlagged) {
      const threats = analysis?.threat_summary ?? "flagged, with no detail";
      const message = `mcp-scanner (${engine}): ${threats}`;
      const id = computeFindingId(YARA_ENGINE, file, `${engine}\0${threats}`);
      findings.push({ id, rule: YARA_ENGINE, severity: "blocker", file, line: null, message, text: "" });
    }
    const isComplete =
      result?.status === "completed" && analysis && analysis.status === undefined && !result.analyzer_errors?.length;
    if (!result) unscanned.push({ file, reason: "mcp-scanner's report does not mention it" });
    else if (!isComplete || !(isFlagged || (result.is_safe && analysis.severity === "SAFE"))) {
      unscanned.push({ file, reason: `mcp-scanner gave no YARA result for it (status: ${result.status})` });
    }
  }
  return createAssessment(findings, unscanned);
}

export function createScanEntry({ verdict, findings }: Assessment, rules: number | undefined, now: Date): ScanEntry {
  const listFindingIds = (expectedSeverity: Severity): string[] | undefined => {
    const ids = new Set(findings.filter(({ severity }) => severity === expectedSeverity).map(({ id }) => id));
    return ids.size > 0 ? [...ids].sort() : undefined;
  };
  return {
    verdict,
    rules,
    at: now.toISOString(),
    blockers: listFindingIds("blocker"),
    cautions: listFindingIds("caution"),
  };
}

/** The fields of a scan entry that the inventory and a policy read. */
export function createScanDetails(
  engine: string,
  { verdict, capabilities, hosts, unscanned }: Assessment,
): Pick<ScanEntry, "capabilities" | "hosts" | "unscanned"> {
  return {
    ...(engine === BUILTIN_ENGINE && { capabilities: [...capabilities], hosts: [...hosts] }),
    ...(verdict === "REJECT" && { unscanned: unscanned.length }),
  };
}

/** Merges `scans` into `entry`. Returns the same object when no verdict changes. */
export function mergeScans(entry: Entry | undefined, name: string, scans: Readonly<Record<string, ScanEntry>>): Entry {
  const newScans = Object.entries(scans).flatMap(([engine, scan]): [string, ScanEntry][] => {
    const previous = entry?.scans?.[engine];
    const next = engine === LLM_ENGINE && previous ? combineScans(previous, scan) : scan;
    return shouldReplace(next, previous) ? [[engine, next]] : [];
  });
  if (entry && newScans.length === 0) return entry;
  const merged = { name, ...entry, scans: { ...entry?.scans, ...Object.fromEntries(newScans) } };
  if (!entry?.vouch) return merged;
  // The scans that the person was shown are about to be replaced, and what they vouched for must stay known.
  const cautions = listVouchedCautions(entry);
  const hasNewCautions = listCautions(merged).some((id) => !cautions.includes(id));
  return hasNewCautions ? { ...merged, vouch: { ...entry.vouch, cautions } } : merged;
}

/** Keeps the findings of both scans, for an engine whose answers vary. Only `INCOMPLETE` can improve. */
export function combineScans(previous: ScanEntry, scan: ScanEntry): ScanEntry {
  const combineIds = (key: "blockers" | "cautions"): string[] | undefined =>
    (previous[key] ?? scan[key]) && [...new Set([...(previous[key] ?? []), ...(scan[key] ?? [])])].sort();
  const findingsVerdict = previous.cautions ? "CAUTION" : "NO-BLOCKER-FOUND";
  const verdict = getWorstVerdict([
    scan.verdict,
    previous.verdict === "INCOMPLETE" ? findingsVerdict : previous.verdict,
  ]);
  return { ...scan, verdict, blockers: combineIds("blockers"), cautions: combineIds("cautions") };
}

function shouldReplace(scan: ScanEntry, previous: ScanEntry | undefined): boolean {
  if (!previous) return true;
  if (scan.rules !== previous.rules) return (scan.rules ?? 0) > (previous.rules ?? 0);
  // A run that failed to read a file has not shown that the earlier blocker is gone.
  if (previous.verdict === "REJECT" && scan.verdict === "INCOMPLETE") return false;
  const computeKey = ({ verdict, blockers = [], cautions = [] }: ScanEntry): string =>
    [verdict, ...blockers, ...cautions].join(" ");
  const hasNewDetails = (["capabilities", "hosts", "unscanned"] as const).some(
    (key) => scan[key] !== undefined && JSON.stringify(scan[key]) !== JSON.stringify(previous[key]),
  );
  return hasNewDetails || computeKey(scan) !== computeKey(previous);
}
