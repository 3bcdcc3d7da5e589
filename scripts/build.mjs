// Runs every bundle in scripts/bundles, or only those named: `pnpm bundle cli`.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const named = process.argv.slice(2).map((name) => `${name}.mjs`);
const bundles = named.length > 0 ? named : readdirSync("scripts/bundles");
await Promise.all(bundles.map((file) => import(`./bundles/${file}`)));
