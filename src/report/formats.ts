import type { ScanReport } from "../trust/scan-report.ts";
import { summarizeWithheld } from "../trust/withheld.ts";
import { formatEscapedJson } from "../util/escape.ts";
import type { RenderContext } from "./render-context.ts";
import { renderScanText } from "./scan-text.ts";

type Renderer = (report: ScanReport, context: RenderContext) => string | Promise<string>;

export const FORMATS = {
  text: renderScanText,
  json: (report) => formatEscapedJson({ withheld: summarizeWithheld(report.skills), ...report }),
  sarif: async (report, context) => (await import("./sarif.ts")).renderSarif(report, context),
  markdown: async (report, context) => (await import("./markdown.ts")).renderMarkdown(report, context),
  html: async (report, context) => (await import("./html.ts")).renderHtml(report, context),
} satisfies Record<string, Renderer>;

export type Format = keyof typeof FORMATS;
