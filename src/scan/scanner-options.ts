import { resolve } from "node:path";
import { listRequiredEngines } from "../load/records.ts";
import { readConfig } from "../storage/config.ts";
import type { Environment } from "../storage/environment.ts";
import type { ModelReviewFlags } from "./llm/options.ts";
import type { ScannerOptions } from "./mcp-scanner.ts";

export interface ScannerFlags extends ModelReviewFlags {
  /** Confirms a model review that exceeds its budget. */
  readonly yes?: boolean;
  readonly mcpScanner?: boolean;
  readonly rules?: string;
  readonly yaraRules?: string;
  readonly scannerTimeout?: number;
}

/** Undefined when mcp-scanner is not to run. Flags override the user's config and the policy, which then trusts no new clear. */
export function resolveScannerOptions(environment: Environment, flags: ScannerFlags = {}): ScannerOptions | undefined {
  const config = readConfig(environment);
  const rulesDir = flags.yaraRules === undefined ? config.yaraRules : resolve(environment.cwd, flags.yaraRules);
  const isRequired = listRequiredEngines(environment).includes("yara");
  const isEnabled =
    flags.mcpScanner ?? (isRequired || flags.yaraRules !== undefined || (config.mcpScanner ?? rulesDir !== undefined));
  return isEnabled ? { rulesDir, timeoutSeconds: flags.scannerTimeout ?? config.scannerTimeoutSeconds } : undefined;
}
