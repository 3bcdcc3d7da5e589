// Dependencies stay outside, so that an application shares and updates them.
import { readFileSync } from "node:fs";
import { build } from "rolldown";
import { shared } from "../bundle-options.mjs";

const packages = Object.keys(JSON.parse(readFileSync("package.json", "utf8")).dependencies);

await build({
  ...shared,
  input: "src/index.ts",
  external: (id) => packages.some((name) => id === name || id.startsWith(`${name}/`)),
  output: { dir: "dist/lib", format: "esm", cleanDir: true },
});
