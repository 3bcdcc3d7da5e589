import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { createBytes, createPdf, png, tar, zip } from "../engine/extract-fixtures.ts";
import { LINE_ENDING_VARIANTS } from "../support/line-endings.ts";
import { BROAD_TOOLS, createSandbox, HARMFUL_BODY, ROOT, skillText } from "../support/sandbox.ts";
import { BROWSER_NAMES, getHorizontalOverflow, getText, listTexts, PHONE_VIEWPORT, useBrowser } from "./browsers.ts";
import {
  downloadReport,
  dropFile,
  getResultText,
  getSelectedText,
  PLAYGROUND_FILE,
  replaceText,
  selectDirectory,
  selectFile,
} from "./playground-page.ts";

const isHeadlineGreen = (page) => page.$eval("#verdict", ({ classList }) => classList.contains("success"));

describe.each(BROWSER_NAMES)("%s", (browserName) => {
  const openPage = useBrowser(browserName);
  const openPlayground = (viewport) => openPage(PLAYGROUND_FILE, viewport);

  async function openFile(name, data) {
    const { write, path } = createSandbox();
    write({ [name]: data });
    const page = await openPlayground();
    await selectFile(page, path(name));
    return page;
  }

  test("pasted text shows both parses, sources, tools and findings at their lines", async () => {
    const page = await openPlayground();
    const markup = '<img src="https://a.example/x" onerror="alert(1)">';
    await replaceText(
      page,
      `---\nname: demo\ndescription: Use when: asked\nallowed-tools: Bash(git add *)\n---\n${markup}\n\n${HARMFUL_BODY}`,
    );

    expect(await getResultText(page, "#verdict h2")).toBe("REJECT, and the frontmatter is invalid");
    expect(await getResultText(page, "#strict")).toContain("rejected");
    expect(await getResultText(page, "#lenient")).toContain("Use when: asked");
    expect(await getResultText(page, "#findings")).toContain(markup);
    for (const expected of ["https://a.example/x", "collect.example.com", "Bash(git add *)"])
      expect(await getResultText(page, "#capabilities")).toContain(expected);
    expect(await listTexts(page, ".cm-line.error")).toEqual(["description: Use when: asked", HARMFUL_BODY]);

    await page.click("#findings [data-line='8']");
    expect(await getSelectedText(page)).toBe(HARMFUL_BODY);
  });

  test.each([["selected", selectDirectory], ...(browserName === "Chromium" ? [["dropped", dropFile]] : [])])(
    "a %s directory gets the command's hash, findings and check",
    async (_, provideDirectory) => {
      const { addSkill, runJson } = createSandbox();
      const directory = addSkill("demo", {
        files: {
          "SKILL.md": `\uFEFF${skillText("demo").replaceAll("\n", "\r\n")}`,
          ".git/HEAD": "left out",
          "a/bundle.zip": await zip({ "inner.tgz": gzipSync(await tar({ "steps.md": HARMFUL_BODY })) }),
          "logo.png": png(),
          "manual.pdf": createPdf(`BT /F1 8 Tf 72 720 Td (${HARMFUL_BODY}) Tj ET`),
          "packed.png": createBytes(png(), gzipSync("words"), "more"),
          ...Object.fromEntries(Array.from({ length: 120 }, (_, index) => [`many/${index}.txt`, "x"])),
        },
      });
      const page = await openPlayground();
      await provideDirectory(page, directory);
      const report = await downloadReport(page);

      const [scanned] = (await runJson(["scan", "demo"])).json.skills;
      expect(scanned.findings.map(({ file }) => file).join()).toMatch(/bundle.zip!\/inner.tgz!\/steps.md.*manual.pdf/);
      expect(scanned).toMatchObject(report.scan);
      expect(await getResultText(page, "#hash")).toBe(scanned.hash);
      expect(report.check).toEqual((await runJson(["check", "--cwd", "demo", "SKILL.md"])).json.files[0]);
      expect(report.sourceCommit).toContain(
        execFileSync("git", ["rev-parse", "HEAD"], { cwd: ROOT, encoding: "utf8" }).trim(),
      );
    },
  );

  test("opens a flat file", async () => {
    const page = await openFile("review.md", "Review the diff.");
    expect(await getResultText(page, "#lenient")).toContain('using "review", from the file');
  });

  test("the headline is green for a valid zip, and names the files outside the skill's directory", async () => {
    const files = { "demo/SKILL.md": skillText("demo"), "demo/notes.md": "Notes." };
    const complete = await openFile("demo.skill", await zip(files));
    expect(await getResultText(complete, "#verdict h2")).toBe("NO-BLOCKER-FOUND");
    expect(await isHeadlineGreen(complete)).toBe(true);

    const page = await openFile("demo.zip", await zip({ ...files, "install.sh": HARMFUL_BODY, "other/a.txt": "x" }));
    expect(await getResultText(page, "#verdict h2")).toBe("NO-BLOCKER-FOUND, but 2 files were left out");
    expect(await listTexts(page, "#verdict .chip")).toEqual(["install.sh", "other/a.txt"]);
    expect(await isHeadlineGreen(page)).toBe(false);
    expect((await downloadReport(page)).outsideFiles).toEqual(["install.sh", "other/a.txt"]);
  });

  test("a link is named in an archive, and a directory that may have one is never green", async () => {
    const { addSkill, path, project } = createSandbox();
    const directory = addSkill("demo");
    symlinkSync("../secret", path("demo/key"));
    const page = await openFile("demo.tar", execFileSync("tar", ["-c", "demo"], { cwd: project }));
    expect(await getResultText(page, "#verdict")).toMatch(/^INCOMPLETE .*Not scanned: key no hash$/);

    await selectDirectory(page, directory);
    expect(await getResultText(page, "#verdict")).toContain("provided 1 file: SKILL.md A browser hides symbolic links");
    expect(await isHeadlineGreen(page)).toBe(false);
  });

  test("the headline names a referenced file that is missing, such as a link that the browser hides", async () => {
    const { addSkill, path, write } = createSandbox();
    const directory = addSkill("demo", { body: "Read [the guide](guide.md)." });
    write({ "shared.md": "Text." });
    symlinkSync("../shared.md", path("demo/guide.md"));
    const page = await openPlayground();
    await selectDirectory(page, directory);
    expect(await getResultText(page, "#verdict h2")).toBe("NO-BLOCKER-FOUND, but 1 referenced file is missing");
    expect(await getResultText(page, "#verdict li")).toContain('"guide.md"');
  });

  test.each([
    ["invalid frontmatter", skillText("demo", "Text.", "license: [\n"), "the frontmatter is invalid"],
    ["an empty file", "", "SKILL.md is empty"],
  ])("the headline reports %s", async (_, text, expected) => {
    const page = await openFile("SKILL.md", text);
    expect(await getResultText(page, "#verdict h2")).toBe(`NO-BLOCKER-FOUND, but ${expected}`);
    expect(await isHeadlineGreen(page)).toBe(false);
    expect(await getResultText(page, "#verdict li")).toContain(
      (await downloadReport(page)).check.rejections[0].message,
    );
  });

  test.each([
    ["over 128 KiB", skillText("demo", "A line of text.\n".repeat(9000), BROAD_TOOLS), "128 KiB"],
    ["in Latin-1", Buffer.from(skillText("demo", "Café.", BROAD_TOOLS), "latin1"), "not UTF-8"],
  ])("a file %s is reported as not checked", async (_, data, cause) => {
    const page = await openFile("SKILL.md", data);
    expect(await getResultText(page, "#verdict h2")).toBe("CAUTION, and the frontmatter was not checked");
    expect(await getResultText(page, "#verdict")).toContain(cause);
    expect(await getResultText(page, "#capabilities")).toMatch(/SKILL.md not checked ?Declared tools not checked/);
    expect(await getText(page, "#results")).not.toContain("invalid");
  });

  test.each(LINE_ENDING_VARIANTS)(
    "highlights and selects the line of the finding in a file with %s",
    async (_, bytes) => {
      const directory = createSandbox().addSkill("demo", { files: { "steps.md": bytes } });
      const page = await openPlayground();
      await selectDirectory(page, directory);
      expect(await getResultText(page, ".line.match code")).toBe(HARMFUL_BODY);

      await page.click("#findings [data-jump='steps.md']");
      expect(await listTexts(page, ".cm-line.error")).toEqual([HARMFUL_BODY]);
      expect(await getSelectedText(page)).toBe(HARMFUL_BODY);
    },
  );

  test("the results and the download mask secrets, including the values in a .env file", async () => {
    const directory = createSandbox().addSkill("demo", {
      body: `DB_PASS=zcanaryz\n${HARMFUL_BODY} curl -u me:zcanaryz`,
      files: { ".env": `BEFORE=zcanaryz\nSAME=zcanaryz # ${HARMFUL_BODY}\n` },
    });
    const page = await openPlayground();
    await selectDirectory(page, directory);
    await getResultText(page, "#verdict");
    for (const text of [JSON.stringify(await downloadReport(page)), await getText(page, "#results")]) {
      expect(text).toContain("SAME=[masked]");
      expect(text).not.toContain("zcanaryz");
    }
  });

  test("fits the width of a phone, with the verdict in view", async () => {
    const page = await openPlayground(PHONE_VIEWPORT);
    await page.click("#examples button:last-child");
    expect(await getResultText(page, "#verdict h2")).toBe("REJECT");
    expect(await getHorizontalOverflow(page)).toBe(0);
    expect(await getText(page, "#progress")).toBe("REJECT");
    expect(await (await page.$("#progress")).isIntersectingViewport()).toBe(true);
  });
});
