import { basename, resolve } from "node:path";
import { watch } from "chokidar";
import { discoverInstalled, discoverPaths } from "../discovery/discover.ts";
import { expandPathTemplate } from "../discovery/path-templates.ts";
import { listSkillRoots } from "../discovery/skill-roots.ts";
import type { SkillLocation } from "../skill/location.ts";
import type { Environment } from "../storage/environment.ts";

// One save or plugin update emits many events.
const DEBOUNCE_MILLISECONDS = 200;
// Polling finds agent directories that were created later, and events that the OS dropped.
const POLL_MILLISECONDS = 30_000;

/** Yields the skills beneath `paths`, or every agent's, once watching has begun and again after each change. */
export async function* watchSkills(
  environment: Environment,
  paths: readonly string[],
): AsyncGenerator<SkillLocation[], never> {
  const listWatchPaths = async (locations: readonly SkillLocation[]): Promise<string[]> => [
    ...(paths.length > 0
      ? paths.map((path) => resolve(environment.cwd, path))
      : [
          ...(await listSkillRoots(environment)).map(({ path }) => path),
          expandPathTemplate("$CLAUDE_CODE_PLUGIN_CACHE_DIR/installed_plugins.json", environment),
        ]),
    // Links are not followed, since one in a skill could lead anywhere.
    ...locations.map(({ realPath }) => realPath),
  ];
  const discoverLocations = async (): Promise<SkillLocation[]> =>
    paths.length > 0 ? discoverPaths(environment, paths) : discoverInstalled(environment);

  let hasChanged: boolean;
  let resumeLoop = (): void => undefined;
  const onChange = (): void => {
    hasChanged = true;
    resumeLoop();
  };
  const watchedPaths = new Set(await listWatchPaths(await discoverLocations()));
  const watcher = watch([...watchedPaths], {
    ignoreInitial: true,
    followSymlinks: false,
    ignored: (path) => basename(path) === ".git",
  });
  watcher.on("all", onChange).on("error", onChange);
  const pollTimer = setInterval(onChange, POLL_MILLISECONDS);
  try {
    await new Promise<void>((onReady) => watcher.once("ready", onReady));
    for (;;) {
      hasChanged = false;
      const locations = await discoverLocations();
      for (const path of await listWatchPaths(locations)) {
        if (!watchedPaths.has(path)) watcher.add(path);
        watchedPaths.add(path);
      }
      yield locations;
      if (!hasChanged) await new Promise<void>((onResume) => (resumeLoop = onResume));
      await new Promise((onElapsed) => setTimeout(onElapsed, DEBOUNCE_MILLISECONDS));
    }
  } finally {
    clearInterval(pollTimer);
    await watcher.close();
  }
}
