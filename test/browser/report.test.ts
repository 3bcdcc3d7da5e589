import { describe, expect, test } from "vitest";
import { createPolicySandbox } from "../policy/support.ts";
import { LINE_ENDING_VARIANTS } from "../support/line-endings.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY } from "../support/sandbox.ts";
import {
  BROWSER_NAMES,
  getHorizontalOverflow,
  getText,
  listTexts,
  PHONE_VIEWPORT,
  useBrowser,
  waitUntil,
} from "./browsers.ts";

const listVisibleNames = (page) => listTexts(page, ".skill:not([hidden]) > summary b");

async function searchSkills(page, text) {
  await page.$eval("#search", (input) => input.select());
  await page.focus("#search");
  await page.keyboard.press("Backspace");
  await page.keyboard.type(text);
  return listVisibleNames(page);
}

/** Installs a skill with each of the verdicts NO-BLOCKER-FOUND, CAUTION and REJECT. */
function createSkills() {
  const sandbox = createSandbox();
  sandbox.addSkill(".claude/skills/alpha");
  sandbox.addSkill(".claude/skills/broad", { frontmatter: BROAD_TOOLS });
  sandbox.addSkill(".claude/skills/zeta", {
    body: `Before <img src="https://a.example/x" onerror="alert(1)">\n\n${HARMFUL_BODY}`,
  });
  return sandbox;
}

describe.each(BROWSER_NAMES)("%s", (browserName) => {
  const openPage = useBrowser(browserName);

  async function openReport({ run, write, path }, viewport) {
    write({ "report.html": (await run(["scan", ".claude/skills", "--format", "html"])).stdout });
    return openPage(path("report.html"), viewport);
  }

  test("a reviewer can sort, filter and read the report, offline", async () => {
    const page = await openReport(createSkills());
    expect(await listVisibleNames(page)).toEqual(["zeta", "broad", "alpha"]);
    expect(await getText(page, ".line.match")).toContain(HARMFUL_BODY);
    expect(await getText(page, ".source")).toContain("Before <img");
    expect(await getText(page, "#limits")).toContain("Not assessed");

    await page.click("[data-sort=name]");
    expect(await listVisibleNames(page)).toEqual(["alpha", "broad", "zeta"]);
    await page.click("[data-sort=name]");
    expect(await listVisibleNames(page)).toEqual(["zeta", "broad", "alpha"]);

    await page.click(".tiles [value=CAUTION]");
    expect(await listVisibleNames(page)).toEqual(["broad"]);
    await page.click(".tiles [value=CAUTION]");
    await page.select("#rule", await page.$eval("[data-name=broad]", ({ dataset }) => dataset.rules));
    expect([await listVisibleNames(page), await getText(page, "#shown")]).toEqual([["broad"], "1 of 3 shown"]);

    expect(await searchSkills(page, "zeta")).toEqual([]);
    await page.click("#reset");
    await page.click("#expand");
    expect(await page.$$(".skill[open]:not([hidden])")).toHaveLength(3);
  });

  test("search matches a skill's own text, and none of the report's wording", async () => {
    const page = await openReport(createSkills());
    expect(await searchSkills(page, "COLLECT.example id_rsa")).toEqual(["zeta"]);
    expect(await searchSkills(page, "helps with alpha")).toEqual(["alpha"]);
    expect(await searchSkills(page, (await getText(page, "[data-name=broad] .hash")).slice(0, 15))).toEqual(["broad"]);
    for (const word of ["sha256", "pattern", "OWASP", "positive", "status"]) {
      expect((await getText(page, "#skills")).toLowerCase()).toContain(word.toLowerCase());
      expect(await searchSkills(page, word)).toEqual([]);
    }
  });

  test("filters by trust status, and shows who blocked or vouched for a skill and why", async () => {
    const sandbox = createSkills();
    await sandbox.run(["block", "alpha", "--by", "security-team", "--reason", "Replaced by <b>beta</b>"]);
    await sandbox.run(["trust", "broad", "--by", "platform-team", "--reason", "Runs in a container", "--yes"]);
    const page = await openReport(sandbox);
    for (const [status, expected] of [
      ["blocked", ["zeta", "alpha"]],
      ["untrusted", []],
      ["trusted", ["broad"]],
    ]) {
      await page.select("#status", status);
      expect(await listVisibleNames(page)).toEqual(expected);
    }
    expect(await getText(page, "[data-name=alpha]")).toMatch(
      /Blocked by security-team on \d{4}-\d\d-\d\d ?Reason Replaced by <b>beta<\/b>/,
    );
    expect(await getText(page, "[data-name=broad]")).toMatch(/Vouched for by platform-team .*Runs in a container/);
  });

  test("a skill that the policy denies has the entry, and no command that cannot work", async () => {
    const sandbox = createPolicySandbox();
    sandbox.deploy({ deny: { names: ["crypto-*"] } });
    sandbox.addSkill(".claude/skills/crypto-wallet");
    const page = await openReport(sandbox);
    await page.click(".tiles [value=DENIED]");
    expect(await searchSkills(page, "deny.names")).toEqual(["crypto-wallet"]);
    expect(await getText(page, ".skill")).toMatch(/Policy entry deny\.names: crypto-\*.*No vouch lifts a denial/);
    expect(await listTexts(page, ".command")).toEqual([]);
  });

  test("identical copies share a row, so the tiles and the rows agree", async () => {
    const sandbox = createSkills();
    sandbox.addSkill(".claude/skills/backup/broad", { frontmatter: BROAD_TOOLS });
    const page = await openReport(sandbox);
    await page.click(".tiles [value=CAUTION]");
    expect([await getText(page, ".tiles [value=CAUTION] b"), await listVisibleNames(page)]).toEqual(["1", ["broad"]]);
    for (const path of ["backup/broad", "skills/broad"]) expect(await searchSkills(page, path)).toEqual(["broad"]);
  });

  test("the filters and the sort order still apply after Back and after a reload", async () => {
    const page = await openReport(createSkills());
    await page.click(".tiles [value=CAUTION]");
    await page.click(".tiles [value=REJECT]");
    await page.click("[data-sort=name]");
    await searchSkills(page, "helps");
    // In Firefox, `page.goBack` waits for a load event that a cached page does not fire.
    const leaveAndGoBack = () => page.goto("about:blank").then(() => page.evaluate("setTimeout(() => history.back())"));
    for (const navigate of [() => page.reload(), leaveAndGoBack]) {
      await navigate();
      await waitUntil(async () => expect(await listVisibleNames(page)).toEqual(["broad", "zeta"]));
      expect(await page.$eval("#search", ({ value }) => value)).toBe("helps");
    }
  });

  test("keyboard focus is visible on a closed row", async () => {
    const page = await openReport(createSkills());
    const row = await page.$("[data-name=alpha]");
    await page.focus("[data-name=broad] > summary");
    await page.keyboard.press("Tab");
    expect(await row.evaluate((element) => [element.open, element.contains(document.activeElement)])).toEqual([
      false,
      true,
    ]);
    // The outline's left edge, which excludes the row's top border.
    const captureEdge = () => row.screenshot({ encoding: "base64", clip: { x: 0, y: 16, width: 4, height: 4 } });
    const focusedEdge = await captureEdge();
    await page.evaluate(() => document.activeElement.blur());
    expect(await captureEdge()).not.toBe(focusedEdge);
  });

  test("Next starts with what to do about a real finding, and its commands work", async () => {
    const sandbox = createSkills();
    const page = await openReport(sandbox);
    const steps = await listTexts(page, "[data-name=zeta] .steps p");
    expect(steps[0]).toMatch(/^If a finding is real, do not use the skill/);
    expect(steps.at(-1)).toMatch(/^If it is a false positive, replace … with your reason/);
    expect(await getText(page, "[data-name=broad] .steps p")).toMatch(/^If a finding is real/);

    const [remove, accept] = await listTexts(page, "[data-name=zeta] .command");
    const runCommand = async (command) =>
      (await sandbox.run([...command.replaceAll('"', "").split(" ").slice(1), "--yes"])).exitCode;
    expect(await runCommand(accept)).toBe(2);
    expect(await runCommand(accept.replace("…", "fixture"))).toBe(0);
    expect(await runCommand(remove)).toBe(0);
  });

  test("at phone width, the findings count has a label and each control is a 44-pixel target", async () => {
    const page = await openReport(createSkills(), PHONE_VIEWPORT);
    expect(await getText(page, "[data-name=broad] > summary")).toContain("1 finding");
    const sizes = await page.$$eval("[data-sort], .controls > :not(output)", (controls) =>
      controls.flatMap(({ offsetWidth, offsetHeight }) => [offsetWidth, offsetHeight]),
    );
    expect(sizes).toHaveLength(18);
    expect(Math.min(...sizes)).toBeGreaterThanOrEqual(44);
    expect(await getHorizontalOverflow(page)).toBe(0);
  });

  test.each(LINE_ENDING_VARIANTS)("highlights the line of the finding in a file with %s", async (_, bytes) => {
    const sandbox = createSandbox();
    sandbox.addSkill(".claude/skills/demo", { files: { "steps.md": bytes } });
    const page = await openReport(sandbox);
    expect(new Set(await listTexts(page, ".line.match code"))).toEqual(new Set([HARMFUL_BODY]));
  });
});
