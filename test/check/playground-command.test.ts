import { chmodSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createSandbox } from "../support/sandbox.ts";

test.skipIf(process.platform === "win32")("playground passes the built page to the system's open command", async () => {
  const { run, write, path } = createSandbox();
  for (const opener of ["bin/open", "bin/xdg-open"]) {
    write({ [opener]: '#!/bin/sh\nprintf %s "$1" > opened\n' });
    chmodSync(path(opener), 0o755);
  }
  const page = fileURLToPath((await run(["playground"], { env: { PATH: path("bin") } })).stdout);
  expect(readFileSync(page, "utf8")).toContain("default-src 'none'");
  await expect.poll(() => readFileSync(path("opened"), "utf8"), { timeout: 10_000 }).toBe(page);
});

test("playground prints the URL when the open command is missing", async () => {
  const { run, path } = createSandbox();
  expect(await run(["playground"], { env: { PATH: path("nowhere") } })).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^file:.*index\.html$/),
  });
});
