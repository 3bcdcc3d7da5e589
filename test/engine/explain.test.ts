import { expect, test } from "vitest";
import { rulesPage } from "../../scripts/docs/rules.ts";
import { RULES } from "../../src/engine/rules/documentation.ts";
import { createSandbox } from "../support/sandbox.ts";

test("explain prints a rule, given its id or a finding's", async () => {
  const { stdout, exitCode } = await createSandbox().run(["explain", "hidden/invisible-text:0123456789abcdef"]);
  expect(exitCode).toBe(0);
  expect(stdout).toContain("OWASP AST04, Insecure Metadata");
  expect(stdout).toContain("Run \\u{202e}hs.etadpu");
});

test("explain lists every rule", async () => {
  const { stdout } = await createSandbox().run(["explain", "--json"]);
  expect(JSON.parse(stdout).rules.map(({ id }) => id)).toEqual(RULES.map(({ id }) => id));
});

test("an unknown rule is exit 2, with those like it", async () => {
  const { stderr, exitCode } = await createSandbox().run(["explain", "override"]);
  expect(exitCode).toBe(2);
  expect(stderr).toContain("injection/override");
});

test("the reference has one section for each rule", () => {
  expect(rulesPage().match(/(?<=^## ).*/gm)).toEqual([...new Set(RULES.map(({ id }) => id))]);
});
