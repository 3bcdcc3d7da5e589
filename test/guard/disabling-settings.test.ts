import { expect, test } from "vitest";
import { findDisabledHooks } from "../../src/guard/agents/github-copilot/launch.ts";
import { findDisablingSettings } from "../../src/guard/agents/opencode/launch.ts";
import { createSandbox } from "../support/sandbox.ts";

test.each([
  ['{"plugins":["formatter","-opencode.browser"],"model":"{env:MODEL}"}', 0],
  ['{"policies":[{"action":"provider.use","resource":"*","effect":"deny"}]}', 0],
  ['\uFEFF{\r\n// Comment\r\n"plugin":["-skilltrust-guard"],}', 1],
  [String.raw`{"plugins":["\u002d*"]}`, 1],
  ['{"plugins":["{file:./entry.txt}"]}', 1],
  ['{"plug{env:UNSET}ins":["-*"]}', 1],
  ['{"plugins":{env:UNSET}["-*"]}', 1],
  ['{"experimental":{"policies":[{"action":"integration.use","resource":"*","effect":"deny"}]}}', 1],
])("opencode.json %s has %i settings that may remove the plugin", (text, expectedCount) => {
  const sandbox = createSandbox();
  sandbox.write({ "opencode.json": text });
  expect(findDisablingSettings(sandbox.environment)).toHaveLength(expectedCount);
});

const SHARED_FILE = ".github/copilot/settings.json";
const LOCAL_FILE = ".github/copilot/settings.local.json";
const DISABLING_TEXT = '{"disableAllHooks":true}';

test.each([
  [{ [SHARED_FILE]: '{"disableAllHooks": false, "disabledHooks": []}' }, 0],
  [{ [SHARED_FILE]: DISABLING_TEXT, [LOCAL_FILE]: '{\r\n  "disableAllHooks": false\r\n}\r\n' }, 0],
  [{ [SHARED_FILE]: DISABLING_TEXT, [LOCAL_FILE]: '{"disableAllHooks":false,"model":1}' }, 1],
  [{ [SHARED_FILE]: String.raw`{"disableAllHooks":false,"disable\u0041llHooks":true}` }, 1],
  [{ [LOCAL_FILE]: '{"disabledHooks":["key"]}' }, 1],
  [{ "~/.copilot/settings.json": DISABLING_TEXT }, 1],
])("Copilot CLI's settings %j disable hooks in %i files", (files, expectedCount) => {
  const sandbox = createSandbox();
  sandbox.write(files);
  expect(findDisabledHooks(sandbox.environment)).toHaveLength(expectedCount);
});
