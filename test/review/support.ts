import { expect } from "vitest";
import { discoverSkills } from "../../src/discovery/discover.ts";
import { NO_COLOR } from "../../src/report/color.ts";
import { buildReviewQueue } from "../../src/review/queue.ts";
import { runReviewSession } from "../../src/review/session.ts";

export const readQueue = async ({ environment }) => buildReviewQueue(environment, await discoverSkills(environment));

/** Gives each answer in turn. A function is called first, and `undefined` takes the suggestion. */
export async function runReview(repo, answers, options = {}) {
  const [shown, pages, choiceLists] = [[], [], []];
  const takeAnswer = () => {
    if (answers.length === 0) throw new Error(`no answer is left after:\n${shown.join("\n")}`);
    const answer = answers.shift();
    return typeof answer === "function" ? answer() : answer;
  };
  const prompter = {
    show: (text) => shown.push(text),
    page: async (text) => void pages.push(text),
    ask: async (_, suggestion = "") => (await takeAnswer()) ?? suggestion,
    async choose(_, choices) {
      choiceLists.push(Object.keys(choices));
      const key = await takeAnswer();
      expect(choices).toHaveProperty(key);
      return key;
    },
  };
  const sessionOptions = { colorize: NO_COLOR, by: "ana", ...options };
  const counts = await runReviewSession(repo.environment, await readQueue(repo), prompter, sessionOptions);
  expect(answers).toEqual([]);
  return { text: shown.join("\n"), pages, choiceLists, counts };
}

/** Installs one version of the plugin `kit`, with the skill `notes`, and returns its root directory. */
export function installPlugin(repo, version, { body = undefined, hook = "echo one", files = {} } = {}) {
  const root = `~/.claude/plugins/cache/market/kit/${version}`;
  repo.addSkill(`${root}/skills/notes`, { body });
  repo.write({
    [`${root}/scripts/hook.sh`]: hook,
    ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`${root}/${file}`, text])),
    "~/.claude/plugins/installed_plugins.json": JSON.stringify({
      plugins: { "kit@market": [{ installPath: repo.path(root) }] },
    }),
  });
  return repo.path(root);
}
