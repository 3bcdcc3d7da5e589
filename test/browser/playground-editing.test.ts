import { describe, expect, test } from "vitest";
import { zip } from "../engine/extract-fixtures.ts";
import { createSandbox, HARMFUL_BODY, skillText } from "../support/sandbox.ts";
import { BROWSER_NAMES, getText, readDownload, useBrowser, waitUntil } from "./browsers.ts";
import {
  downloadReport,
  getEditorText,
  getResultText,
  PLAYGROUND_FILE,
  pressShortcut,
  replaceText,
  saveFile,
  selectDirectory,
  selectFile,
  typeAtEnd,
} from "./playground-page.ts";

const WINDOWS_TEXT = `\uFEFF${skillText("demo").replaceAll("\n", "\r\n")}`;

/** Answers the page's dialogs with `answers`, in order. Returns the list that their messages are appended to. */
function answerDialogs(page, answers) {
  const messages = [];
  page.on("dialog", (dialog) => {
    const isAccepted = answers[messages.push(dialog.message()) - 1];
    return isAccepted ? dialog.accept() : dialog.dismiss();
  });
  return messages;
}

const warnsBeforeLeaving = (page) =>
  page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

describe.each(BROWSER_NAMES)("%s", (browserName) => {
  const openPage = useBrowser(browserName);

  async function openSkill(files) {
    const page = await openPage(PLAYGROUND_FILE);
    await selectDirectory(page, createSandbox().addSkill("demo", { files }));
    await getResultText(page, "#verdict");
    return page;
  }

  test("a selection that is not a skill gets an error, and the edits and results stay", async () => {
    const { write, path } = createSandbox();
    write({
      "damaged.zip": (await zip({ "SKILL.md": skillText("demo") })).subarray(0, 60),
      "text.zip": "Not Found",
      "locked.zip": await zip({ "SKILL.md": "x" }, { password: "x" }),
      "two/a/SKILL.md": "x",
      "two/b/SKILL.md": "x",
      "none/a.txt": "x",
    });
    const page = await openPage(PLAYGROUND_FILE);
    await replaceText(page, skillText("mine", HARMFUL_BODY));
    for (const [select, name, expected] of [
      [selectFile, "damaged.zip", "damaged"],
      [selectFile, "text.zip", "not a zip"],
      [selectFile, "locked.zip", "the archive is encrypted"],
      [selectDirectory, "two", "the directory has 2 skills"],
      [selectDirectory, "none", "no regular file named SKILL.md"],
    ]) {
      await select(page, path(name));
      expect(await getText(page, "#notice")).toContain(expected);
      expect(await getEditorText(page)).toBe(skillText("mine", HARMFUL_BODY));
      expect(await getResultText(page, "#verdict h2")).toBe("REJECT");
    }
  });

  test("asks before it discards unsaved edits, and warns before leaving until each file is saved", async () => {
    const page = await openSkill({ "docs/notes.md": "Notes." });
    const messages = answerDialogs(page, [false, false]);
    expect(await warnsBeforeLeaving(page)).toBe(false);
    await typeAtEnd(page, "One");
    await page.select("#files", "docs/notes.md");
    await typeAtEnd(page, " Two");

    await page.click("#clear");
    await selectDirectory(page, createSandbox().addSkill("other"));
    expect(messages).toEqual(Array(2).fill("Discard your unsaved edits to SKILL.md, docs/notes.md?"));

    expect(String(await saveFile(page, "notes.md"))).toBe("Notes. Two");
    expect([await warnsBeforeLeaving(page), await getText(page, "#unsaved")]).toEqual([true, "Unsaved: SKILL.md"]);
    await page.select("#files", "SKILL.md");
    await pressShortcut(page, "s");
    expect(String(await readDownload(page, "SKILL.md"))).toBe(`${skillText("demo")}One`);
    expect(await warnsBeforeLeaving(page)).toBe(false);
  });

  test.each([
    ["emptying the text", (page) => replaceText(page, "")],
    ["Clear", (page) => page.click("#clear")],
  ])("%s clears the results, including a pending analysis", async (_, clear) => {
    const page = await openPage(PLAYGROUND_FILE);
    answerDialogs(page, [true]);
    await page.click("#examples button:last-child");
    expect(await getResultText(page, "#verdict h2")).toBe("REJECT");
    await replaceText(page, HARMFUL_BODY);
    await clear(page);
    await page.waitForSelector("#results[aria-busy=false]:empty");
    await page.waitForSelector("#welcome", { visible: true });
    expect([await getEditorText(page), await warnsBeforeLeaving(page)]).toEqual(["", false]);
  });

  test("an edit keeps the byte-order mark, the CRLFs and their warning, until the author converts the file", async () => {
    const page = await openSkill({ "SKILL.md": WINDOWS_TEXT });
    const original = await downloadReport(page);
    expect(await getResultText(page, "#notes")).toContain("byte-order mark");

    await typeAtEnd(page, "x\n");
    expect(await getResultText(page, "#notes")).toContain("byte-order mark");
    expect(await getResultText(page, "#verdict h2")).toContain("some agents would skip");
    expect(await getText(page, "#format")).toBe("UTF-8 with BOM, CRLF");
    expect(await saveFile(page, "SKILL.md")).toEqual(Buffer.from(`${WINDOWS_TEXT}x\r\n`));
    await typeAtEnd(page, "");
    for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
    expect(await downloadReport(page)).toEqual(original);

    await page.click("#convert");
    expect(await saveFile(page, "SKILL.md")).toEqual(Buffer.from(skillText("demo")));
    expect(JSON.stringify((await downloadReport(page)).check)).not.toContain("byte-order mark");
  });

  test("a file with invalid UTF-8 is read-only", async () => {
    const bytes = Buffer.from(skillText("demo", "Café."), "latin1");
    const page = await openSkill({ "SKILL.md": bytes });
    await typeAtEnd(page, "x");
    expect(await getText(page, "#format")).toMatch(/^Read-only/);
    expect(await saveFile(page, "SKILL.md")).toEqual(bytes);
  });

  test("Download, clicked in the same task as an edit, gives the report of the edited skill", async () => {
    const page = await openSkill({});
    await page.evaluate(() => {
      const input = document.getElementById("directory-name");
      input.value = "renamed";
      input.dispatchEvent(new Event("input"));
      document.getElementById("download").click();
    });
    expect(String(await readDownload(page, "skilltrust-report.json"))).toContain("renamed");

    await typeAtEnd(page, HARMFUL_BODY);
    expect((await downloadReport(page)).scan.verdict).toBe("REJECT");
  });

  test("in a large skill, typing renders only the visible lines and scans in a worker", async () => {
    const body = Array.from({ length: 8000 }, (_, index) => `Step ${index}: summarize the notes.`).join("\n");
    const page = await openSkill({ "SKILL.md": skillText("demo", body) });
    expect((await page.$$(".cm-line")).length).toBeLessThan(300);

    // With its messages to the worker held back, the page must accept input and compute no result itself.
    await page.evaluate(() => {
      const { postMessage } = MessagePort.prototype;
      MessagePort.prototype.postMessage = function (message) {
        MessagePort.prototype.postMessage = postMessage;
        window.releaseMessage = () => this.postMessage(message);
      };
    });
    await typeAtEnd(page, "\n");
    await page.waitForFunction("window.releaseMessage");
    await page.keyboard.type(HARMFUL_BODY);
    await waitUntil(async () => expect(await getEditorText(page)).toContain(HARMFUL_BODY));
    expect(await getText(page, "#results[aria-busy=true] #verdict h2")).toMatch(/^NO-BLOCKER-FOUND/);
    await page.evaluate("releaseMessage()");
    expect(await getResultText(page, "#verdict h2")).toMatch(/^REJECT/);
  });
});
