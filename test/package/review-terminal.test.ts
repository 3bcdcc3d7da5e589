// Drives `review` with real keys in a real terminal. It needs tmux.
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { BROAD_TOOLS, CLI } from "../support/sandbox.ts";
import { createRepository } from "../team/support.ts";

test("a person vouches for one skill, and Ctrl-C at the next loses nothing", async () => {
  const repo = createRepository();
  repo.addSkill("skills/small", { frontmatter: BROAD_TOOLS });
  repo.addSkill("skills/large", { frontmatter: BROAD_TOOLS, body: "Step.\n".repeat(5) });
  const options = {
    cwd: repo.project,
    env: { ...repo.env, LANG: "C.UTF-8", PAGER: "sed 's/^ */paged: /'" },
    extendEnv: false,
  };
  const tmux = (...args) => execa("tmux", ["-S", join(repo.root, "tmux"), "-f", "/dev/null", ...args], options);
  const script = '"$0" "$1" review --reason ours; echo "exit $?"; read -r _';
  await tmux("new-session", "-d", "-x", "120", "-y", "150", "sh", "-c", script, process.execPath, CLI);
  onTestFinished(() => tmux("kill-server").then(() => undefined));
  const sendKeysAfter = async (shown, ...keys) => {
    await expect.poll(async () => (await tmux("capture-pane", "-p")).stdout, { timeout: 30_000 }).toContain(shown);
    if (keys.length > 0) await tmux("send-keys", ...keys);
  };

  await sendKeysAfter("small: [v] vouch", "p");
  await sendKeysAfter("paged: +description: Helps with small.");
  await expect.poll(async () => (await tmux("capture-pane", "-p")).stdout).toMatch(/> p\n[\s\S]*\[q\] quit/);
  // Enter decides nothing.
  await tmux("send-keys", "Enter");
  await sendKeysAfter("paged:", "v");
  await sendKeysAfter("large: [v] vouch", "C-c");
  await sendKeysAfter("exit 2");
  expect(await repo.getTrustStatus("skills/small")).toMatchObject({ code: "vouched", signature: { reason: "ours" } });
  expect((await repo.getTrustStatus("skills/large")).trusted).toBe(false);
});
