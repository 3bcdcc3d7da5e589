import { dirname, resolve } from "node:path";
import type { Environment } from "./environment.ts";
import { STORED_FILES, type Stored } from "./formats.ts";

/** The user's settings, with absolute paths. A project has none, so that it cannot influence its own verdicts. */
export function readConfig(environment: Environment): Stored<"config"> {
  const config = STORED_FILES.config(environment).read() ?? {};
  const resolvePath = (path: string | undefined): string | undefined =>
    path && resolve(dirname(environment.configFile), path);
  return { ...config, yaraRules: resolvePath(config.yaraRules), shared: resolvePath(config.shared) };
}
