import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { launch } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished, vi } from "vitest";

const BROWSERS = {
  Chromium: {
    variable: "CHROMIUM_PATH",
    executableNames: ["chromium", "chromium-browser", "google-chrome", "chrome.exe"],
    // Chromium refuses to start its sandbox as root.
    options: { browser: "chrome", args: process.getuid?.() === 0 ? ["--no-sandbox"] : [] },
  },
  Firefox: {
    variable: "FIREFOX_PATH",
    executableNames: ["firefox", "firefox-esr", "firefox.exe"],
    options: { browser: "firefox" },
  },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);
export const PHONE_VIEWPORT = { width: 360, height: 740 };
const TIMEOUT_MS = 30_000;

function findExecutable(browserName) {
  const { variable, executableNames } = BROWSERS[browserName];
  const candidates = process.env.PATH.split(delimiter).flatMap((directory) =>
    executableNames.map((name) => join(directory, name)),
  );
  const executable = process.env[variable] ?? candidates.find(existsSync);
  if (!executable) throw new Error(`These tests need ${browserName}: put it on PATH, or set ${variable}.`);
  return executable;
}

/** Returns a function that opens a file, and fails the test if the page makes a request or logs an error. */
export function useBrowser(browserName) {
  let browser;
  beforeAll(async () => {
    const executablePath = findExecutable(browserName);
    browser = await launch({ ...BROWSERS[browserName].options, executablePath, timeout: 120_000 });
  });
  afterAll(() => browser?.close());

  return async (file, viewport = { width: 1280, height: 900 }) => {
    const downloadPath = mkdtempSync(join(tmpdir(), "skilltrust-downloads-"));
    const context = await browser.createBrowserContext({ downloadBehavior: { policy: "allow", downloadPath } });
    const page = await context.newPage();
    page.setDefaultTimeout(TIMEOUT_MS);
    await page.setViewport(viewport);
    await page.setOfflineMode(true);
    const url = pathToFileURL(file).href;
    const violations = [];
    const isLocal = (address) => address.startsWith(url) || /^(?:blob|data):/.test(address);
    page.on("request", (request) => isLocal(request.url()) || violations.push(request.url()));
    page.on("console", (message) => message.type() === "error" && violations.push(message.text()));
    page.on("pageerror", (error) => violations.push(error.message));
    onTestFinished(async () => {
      await context.close();
      rmSync(downloadPath, { recursive: true, force: true });
      // unpdf probes for WebAssembly and works without it. Firefox logs the refusal even though it is caught.
      expect(violations.filter((text) => !text.includes("blocked WebAssembly"))).toEqual([]);
    });
    await page.goto(url);
    return Object.assign(page, { downloadPath });
  };
}

export const waitUntil = (assert) => vi.waitFor(assert, { timeout: TIMEOUT_MS });

export const listTexts = (page, selector) =>
  page.$$eval(selector, (elements) => elements.map((element) => element.textContent.trim()));

/** Waits for the element. */
export async function getText(page, selector) {
  await page.waitForSelector(selector);
  return (await listTexts(page, selector))[0].replace(/\s+/g, " ");
}

/** Waits for a download that is not empty, and deletes it so that the next one gets the same name. */
export async function readDownload(page, name) {
  const file = join(page.downloadPath, name);
  // Firefox creates an empty file first, and renames the complete download over it.
  await waitUntil(() => expect(readFileSync(file).length).toBeGreaterThan(0));
  const bytes = readFileSync(file);
  rmSync(file);
  return bytes;
}

export const getHorizontalOverflow = (page) =>
  page.$eval("html", ({ scrollWidth, clientWidth }) => scrollWidth - clientWidth);
