// Writes the pages that come from the code. With --check, it fails if one is out of date instead.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createPolicyJsonSchema } from "../src/trust/policy-json-schema.ts";
import { agentsPage } from "./docs/agents.ts";
import { renderAuditorPrompt } from "./docs/auditor.ts";
import { renderCommandsPage } from "./docs/commands.ts";
import { rulesPage } from "./docs/rules.ts";

const pages = {
  "docs/agents.md": agentsPage(),
  "docs/commands.md": await renderCommandsPage(),
  "docs/policy.schema.json": `${JSON.stringify(createPolicyJsonSchema(), null, 2)}\n`,
  "docs/rules.md": rulesPage(),
  "plugin/agents/auditor.md": renderAuditorPrompt(),
};

for (const [path, text] of Object.entries(pages)) {
  const file = new URL(`../${path}`, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(file, text);
  else if (!existsSync(file) || readFileSync(file, "utf8") !== text) {
    console.error(`${path} is out of date. Run: pnpm docs:generate`);
    process.exitCode = 1;
  }
}
