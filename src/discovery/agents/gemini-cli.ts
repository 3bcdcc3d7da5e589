/** Gemini CLI. An installed extension is a copy in `extensions`; a linked one leaves only its metadata there. */
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import type { Agent, AgentContext, ConfiguredRoot } from "../agent.ts";
import { listSubdirectories } from "../disk-paths.ts";
import { expandPathTemplate } from "../path-templates.ts";
import { readSettingsFile, tryListRoots } from "../settings-file.ts";

const EXTENSIONS = "$GEMINI_CLI_HOME/.gemini/extensions";

export const GEMINI_CLI: Agent = {
  id: "gemini-cli",
  project: [".agents/skills", ".gemini/skills"],
  user: ["$GEMINI_CLI_HOME/.gemini/skills", "$GEMINI_CLI_HOME/.agents/skills", EXTENSIONS],
  listRoots: listLinkedExtensionRoots,
};

const installMetadataSchema = z.object({ type: z.optional(z.string()), source: z.optional(z.string()) });

function listLinkedExtensionRoots({ environment }: AgentContext): ConfiguredRoot[] {
  // The search of the same directory for installed extensions reports it if it cannot be listed.
  const extensions = ignoreErrors(() => listSubdirectories(expandPathTemplate(EXTENSIONS, environment))) ?? [];
  return extensions.flatMap((extension) => {
    const file = join(extension, ".gemini-extension-install.json");
    return tryListRoots(file, "user", () => {
      const { type, source } = readSettingsFile(file, installMetadataSchema) ?? {};
      return type === "link" && source ? [{ path: resolve(environment.cwd, source, "skills"), scope: "user" }] : [];
    });
  });
}
