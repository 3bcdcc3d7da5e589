import { execFileSync } from "node:child_process";

// Command tests run the bundles that users get.
export default function buildBundles({ globalConfig }) {
  const env = { ...process.env, ...(globalConfig.coverage.enabled && { SKILLTRUST_COVERAGE: "1" }) };
  execFileSync(process.execPath, ["scripts/build.mjs"], { env, stdio: "inherit" });
}
