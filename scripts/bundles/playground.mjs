// One static file. Its Content Security Policy allows its own script and worker, and no request of any kind.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { shared } from "../bundle-options.mjs";

/** Null outside a checkout. An unpacked copy inside another project's repository must not name that one's commit. */
function readSourceCommit() {
  const git = (...args) => execFileSync("git", args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] }).trim();
  try {
    if (!existsSync(".git")) return null;
    return git("rev-parse", "HEAD") + (git("--no-optional-locks", "status", "--porcelain") === "" ? "" : "-dirty");
  } catch {
    return null;
  }
}

async function bundleScript(input, constants) {
  const define = Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)]));
  const { output } = await build({
    input,
    platform: "browser",
    checks: shared.checks,
    transform: { target: "es2023", define: { ...shared.transform.define, ...define } },
    write: false,
    // Chromium refuses a module worker on a page that is opened from disk.
    output: { format: "iife", strict: true, codeSplitting: false, minify: true },
  });
  return output[0].code;
}

const constants = { BUNDLED_SOURCE_COMMIT: readSourceCommit() };
const workerCode = await bundleScript("playground/worker.ts", constants);
const mainCode = await bundleScript("playground/main.ts", { ...constants, BUNDLED_WORKER_CODE: workerCode });

// An HTML parser would end or derail the script at the first two, and replace a NUL, which breaks the script's hash.
const script = mainCode.replace(/<(?=\/script|!--)/gi, "\\x3C").replaceAll("\0", "\\x00");
const policy = [
  "default-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "img-src data:",
  // CodeMirror inserts a style element. No other directive lets a style load anything.
  "style-src 'unsafe-inline'",
  "worker-src blob:",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}'`,
].join("; ");

const page = readFileSync("playground/index.html", "utf8")
  .replace("%POLICY%", policy)
  .replace("<!-- script -->", () => `<script type="module">${script}</script>`);
mkdirSync("dist/playground", { recursive: true });
writeFileSync("dist/playground/index.html", page);
