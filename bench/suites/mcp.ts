import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { globSync } from "tinyglobby";
import {
  createBareNodeJob,
  CLI,
  createHome,
  measureMedians,
  formatRatio,
  runJob,
  createCliJob,
  type Row,
  type Suite,
} from "../measure.ts";

const ROUNDS = 15;

export const run: Suite = async (context) => {
  const home = createHome(context);
  const directories = globSync("benign/*/*", { cwd: context.corpus, onlyDirectories: true, absolute: true })
    .sort()
    .filter((_, index) => index % 10 === 0)
    .slice(0, 200);
  runJob(createCliJob(home, "scan", ...directories));
  const { node } = measureMedians({ node: createBareNodeJob(home) }, ROUNDS);

  const client = new Client({ name: "bench", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, "mcp", ...directories],
    env: home.env,
    cwd: home.directory,
  });
  const rows: Row[] = [];
  const measure = async (what: string, rounds: number, work: () => Promise<unknown>): Promise<void> => {
    const samples: number[] = [];
    for (let round = 0; round < rounds; round++) {
      const started = performance.now();
      await work();
      samples.push((performance.now() - started) / 1000);
    }
    const median = samples.sort((a, b) => a - b)[rounds >> 1] ?? NaN;
    rows.push({
      what: `${what}, with ${directories.length} skills, to \`node -e 0\``,
      result: formatRatio(median, node),
    });
  };
  const call = async (name: string, input: Record<string, string> = {}): Promise<unknown> => {
    const { isError, content, structuredContent } = await client.callTool({ name, arguments: input });
    if (isError) throw new Error(`${name} failed: ${JSON.stringify(content)}`);
    return structuredContent;
  };
  try {
    await measure("Starting and connecting", 1, () => client.connect(transport));
    const { skills } = (await call("list_skills")) as { skills: { name: string }[] };
    await measure("`list_skills`", ROUNDS, () => call("list_skills"));
    await measure("`find_skills`", ROUNDS, () => call("find_skills", { query: "review a pull request" }));
    await measure("`open_skill`", ROUNDS, () => call("open_skill", { name: skills[0]?.name ?? "" }));
  } finally {
    await client.close();
  }
  return rows;
};
