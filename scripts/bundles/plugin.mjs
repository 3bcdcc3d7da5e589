// The Claude Code plugin's hook. It runs before each shell command, so it is kept apart from the command's bundle.
import { build } from "rolldown";
import { shared, createCommonJsOutput } from "../bundle-options.mjs";

await build({
  ...shared,
  input: { hook: "src/plugin-hook.ts" },
  output: createCommonJsOutput("dist/plugin"),
});
