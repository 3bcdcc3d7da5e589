/** Mocks of the external programs that the stored formats refer to. */
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter } from "node:path";
import { json } from "node:stream/consumers";

/** Puts an `mcp-scanner` on the sandbox's PATH that logs its arguments and reports every file safe after `delaySeconds`. */
export function mockScanner(sandbox, delaySeconds = 0) {
  const argumentsFile = sandbox.path("../bin/arguments.json");
  sandbox.write({
    "../bin/mcp-scanner": `#!${process.execPath}
const fs = require("node:fs");
fs.writeFileSync(${JSON.stringify(argumentsFile)}, JSON.stringify(process.argv.slice(2)));
const yara_analyzer = { severity: "SAFE", threat_names: [], threat_summary: "", total_findings: 0 };
const { contents } = JSON.parse(fs.readFileSync(process.argv.at(-1), "utf8"));
const report = contents.map(({ uri }) => ({ resource_uri: uri, status: "completed", is_safe: true, findings: { yara_analyzer } }));
setTimeout(() => console.log(JSON.stringify(report)), ${delaySeconds * 1000});
`,
  });
  chmodSync(sandbox.path("../bin/mcp-scanner"), 0o755);
  sandbox.env.PATH = sandbox.path("../bin") + delimiter + sandbox.env.PATH;
  return { argumentsFile };
}

/** Serves the Messages API on loopback. `getContent` maps a request body to the reply's content blocks. */
export async function mockMessagesApi(sandbox, getContent) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = await json(request);
    requests.push(body);
    const usage = { input_tokens: 1, output_tokens: 1 };
    response.writeHead(200, { "content-type": "application/json" });
    response.end(
      JSON.stringify({ type: "message", role: "assistant", stop_reason: "end_turn", content: getContent(body), usage }),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  sandbox.env.ANTHROPIC_API_KEY = "test-key";
  sandbox.env.ANTHROPIC_BASE_URL = `http://127.0.0.1:${server.address().port}`;
  return { requests, close: () => server.close().closeAllConnections() };
}
