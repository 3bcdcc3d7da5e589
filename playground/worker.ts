/** Analyzes one skill off the main thread. The first message holds the skill, and a port for requests. */
import { getErrorMessage } from "../src/util/errors.ts";
import { analyzeSkill, type PlaygroundReport } from "./analyze.ts";
import { renderResults } from "./results.ts";
import type { OpenedSkill } from "./selection.ts";

export interface AnalysisRequest {
  readonly editedFiles: ReadonlyMap<string, Uint8Array>;
  readonly directoryName: string;
}

export type AnalysisResponse =
  | { readonly report: PlaygroundReport; readonly markup: string; readonly error?: undefined }
  | { readonly report?: undefined; readonly markup?: undefined; readonly error: string };

async function handleRequest(
  skill: OpenedSkill,
  { editedFiles, directoryName }: AnalysisRequest,
): Promise<AnalysisResponse> {
  try {
    const analysis = await analyzeSkill({ ...skill, directoryName, files: new Map([...skill.files, ...editedFiles]) });
    return { report: analysis.report, markup: renderResults(analysis).source };
  } catch (error) {
    return { error: getErrorMessage(error) };
  }
}

// Requests have their own port, because PDF.js uses the worker's global one.
addEventListener(
  "message",
  ({ data: skill, ports: [port] }: MessageEvent<OpenedSkill>) => {
    if (!port) return;
    port.onmessage = async ({ data }: MessageEvent<AnalysisRequest>) =>
      port.postMessage(await handleRequest(skill, data));
  },
  { once: true },
);
