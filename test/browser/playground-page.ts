/** Actions on the playground page. */
import { globSync, readFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { ROOT } from "../support/sandbox.ts";
import { getText, listTexts, readDownload } from "./browsers.ts";

export const PLAYGROUND_FILE = join(ROOT, "dist/playground/index.html");

export const getResultText = (page, selector) => getText(page, `#results[aria-busy=false] ${selector}`);
export const getEditorText = async (page) => (await listTexts(page, ".cm-line:not(:has(.cm-placeholder))")).join("\n");
export const getSelectedText = (page) => page.evaluate(() => getSelection().toString());

export async function pressShortcut(page, key) {
  const modifier = process.platform === "darwin" ? "Meta" : "Control";
  await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  await page.keyboard.up(modifier);
}

export async function replaceText(page, text) {
  await page.focus(".cm-content");
  await pressShortcut(page, "a");
  await page.keyboard.press("Backspace");
  await page.$eval(
    ".cm-content",
    (content, pastedText) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pastedText);
      // Firefox ignores `clipboardData` in a ClipboardEvent's options.
      content.dispatchEvent(Object.assign(new Event("paste", { bubbles: true }), { clipboardData }));
    },
    text,
  );
}

export async function typeAtEnd(page, text) {
  await page.focus(".cm-content");
  await pressShortcut(page, "End");
  await page.keyboard.type(text);
}

const waitForRead = (page) => page.waitForFunction(() => document.getElementById("notice").textContent !== "Reading…");

export async function selectFile(page, file) {
  await (await page.$("#file")).uploadFile(file);
  await waitForRead(page);
}

/** WebDriver BiDi cannot select a directory, so Firefox gets File objects with the same paths and bytes. */
export async function selectDirectory(page, directory) {
  const input = await page.$("#directory");
  if ((await page.browser().version()).includes("Chrome")) {
    // Chromium lists the directory after `uploadFile` resolves.
    const changed = await input.evaluateHandle((element) => ({
      promise: new Promise((resolve) => element.addEventListener("change", () => resolve(), { once: true })),
    }));
    await input.uploadFile(directory);
    await changed.evaluate(({ promise }) => promise);
    return waitForRead(page);
  }
  const files = globSync(["**", ".*", ".*/**"], { cwd: directory, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .map((file) => [`${basename(directory)}/${relative(directory, file)}`, readFileSync(file, "base64")]);
  await input.evaluate((element, entries) => {
    const transfer = new DataTransfer();
    for (const [path, base64] of entries) {
      const file = new File([Uint8Array.fromBase64(base64)], path.split("/").at(-1));
      transfer.items.add(Object.defineProperty(file, "webkitRelativePath", { value: path }));
    }
    element.files = transfer.files;
    element.dispatchEvent(new Event("change"));
  }, files);
  await waitForRead(page);
}

/** Drops `file` on the editor. Only Chromium can simulate that. */
export async function dropFile(page, file) {
  const session = await page.createCDPSession();
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
}

export async function downloadReport(page) {
  await (await page.waitForSelector("#download", { visible: true })).click();
  return JSON.parse(String(await readDownload(page, "skilltrust-report.json")));
}

export async function saveFile(page, name) {
  await page.click("#save");
  return readDownload(page, name);
}
