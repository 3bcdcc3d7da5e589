import { appendFileSync, readFileSync, renameSync, rmSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sha256 } from "../../src/storage/sha256.ts";
import { computeTraits } from "../../src/trust/traits.ts";
import { createSandbox, skillText } from "../support/sandbox.ts";

const getDecision = async (sandbox, path, ...flags) => (await sandbox.runJson(["list", path, ...flags])).json.skills[0];

describe("a skill that resembles a blocked one", () => {
  const original = skillText("tidy");
  test.each([
    ["is renamed and has another file", original, original, "SKILL.md"],
    [
      "has a byte-order mark, CRLF and no name",
      "Tidy up.\n\nThen stop.\n",
      "\uFEFFTidy up.\r\n\r\nThen stop.\r\n\r\n",
      "SKILL.md",
    ],
    [
      "is rewritten under the same name",
      original,
      "---\ndescription: New.\nname: 'Tidy'\n---\nNew text.\n",
      "declared name",
    ],
  ])("waits for a vouch when it %s", async (_case, blockedText, copyText, trait) => {
    const sandbox = createSandbox();
    sandbox.write({ "tidy/SKILL.md": blockedText });
    await sandbox.run(["block", "./tidy"]);
    renameSync(sandbox.path("tidy"), sandbox.path("neat"));
    sandbox.write({ "neat/SKILL.md": copyText, "neat/notes.md": "More." });
    sandbox.addSkill("other");

    const expected = {
      trusted: false,
      code: "needs-review",
      reason: expect.stringContaining(`the ${trait} of a skill`),
    };
    const scanned = await sandbox.runJson(["scan", "neat", "other"]);
    expect(scanned.json.skills).toMatchObject([expected, { code: "cleared" }]);
    expect(await getDecision(sandbox, "neat")).toMatchObject(expected);
    rmSync(sandbox.environment.cacheDir, { recursive: true });
    expect(await getDecision(sandbox, "neat")).toMatchObject(expected);

    expect((await sandbox.run(["trust", "./neat", "--yes"])).exitCode).toBe(0);
    expect((await getDecision(sandbox, "neat")).code).toBe("vouched");
  });

  test("waits even if it was cleared before the block, until the block is lifted", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("a/tidy");
    sandbox.addSkill("b/tidy", { files: { "notes.md": "More." } });
    await sandbox.run(["scan", "a", "b"]);
    await sandbox.run(["block", "a/tidy"]);
    expect((await getDecision(sandbox, "b/tidy")).code).toBe("needs-review");
    await sandbox.run(["forget", "a/tidy"]);
    expect((await getDecision(sandbox, "b/tidy")).code).toBe("cleared");
  });

  test("is not installed from the blocked skill's source under another name, though its sibling is", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("pack/tidy");
    sandbox.addSkill("pack/sibling");
    const { json: plan } = await sandbox.runJson(["install", "pack#:tidy"]);
    await sandbox.run(["install", "--confirm", plan.confirm]);
    await sandbox.run(["block", "tidy"]);
    sandbox.write({ "pack/tidy/SKILL.md": skillText("neat", "Other text.") });

    const refused = await sandbox.run(["install", "pack#:tidy"]);
    expect([refused.exitCode, refused.stdout]).toEqual([1, expect.stringContaining("the source of a skill")]);
    expect((await sandbox.runJson(["install", "pack#:sibling"])).json.confirm).toMatch(/^INSTALL /);
  });

  test("waits for a block in a shared record that stores no traits", async () => {
    const sandbox = createSandbox();
    sandbox.addSkill("a/tidy");
    await sandbox.run(["block", "a/tidy", "--record", "org.json"]);
    const record = JSON.parse(readFileSync(sandbox.path("org.json"), "utf8"));
    sandbox.write({ "org.json": JSON.stringify(record, (key, value) => (key === "traits" ? undefined : value)) });
    renameSync(sandbox.path("a/tidy"), sandbox.path("neat"));
    appendFileSync(sandbox.path("neat/SKILL.md"), "More.\n");
    await sandbox.run(["scan", "neat"]);
    expect((await getDecision(sandbox, "neat", "--shared", "org.json")).code).toBe("needs-review");
  });
});

test("every spelling of a repository is one source, and each directory in it is another", () => {
  const getTrait = (url, path = "skills/a") => computeTraits("", [{ url, path }], sha256).join();
  const spellings = ["https://github.com/Acme/pack.git", "git@github.com:acme/pack", "ssh://git@github.com/acme/pack/"];
  expect(new Set(spellings.map((url) => getTrait(url)))).toEqual(new Set([expect.stringMatching(/^source:/)]));
  expect(getTrait(spellings[0], "skills/b")).not.toBe(getTrait(spellings[0]));
});

test("traits hold no text of the skill, and ignore its line endings", async () => {
  await fc.assert(
    fc.property(fc.string(), fc.array(fc.string()), (name, lines) => {
      const text = `---\nname: ${name}\n---\n${lines.join("\n")}`;
      const traits = computeTraits(text, [], sha256);
      for (const trait of traits) expect(trait).toMatch(/^(?:skill-file|name):[0-9a-f]{32}$/);
      expect(computeTraits(text.replaceAll("\n", "\r\n"), [], sha256)).toEqual(traits);
    }),
    { seed: 20270108 },
  );
});
