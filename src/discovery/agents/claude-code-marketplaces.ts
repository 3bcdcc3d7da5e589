/** The marketplaces that the user has added to Claude Code, with the plugins that are not installed. */
import { basename } from "node:path";
import type { SkillLocation } from "../../skill/location.ts";
import type { Environment } from "../../storage/environment.ts";
import { isInside } from "../../storage/paths.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import { resolveDiskPath } from "../disk-paths.ts";
import { expandPathTemplate } from "../path-templates.ts";
import { listPluginLocations, readCatalogue, readKnownMarketplaces, resolveSourceDirectory } from "./claude-code.ts";

export interface Marketplace {
  readonly name: string;
  readonly directory: string;
  /** Of the plugins that are stored in `directory`. Undefined when `marketplace.json` cannot be read. */
  readonly locations: SkillLocation[] | undefined;
  /** The number of listed plugins that are not stored in `directory`. */
  readonly externalPluginCount: number;
}

/** By name, the repository or URL that each marketplace was added from. It is a claim, which may deny and never allows. */
export function readMarketplaceUrls(environment: Environment): Map<string, string> {
  const known = ignoreErrors(() =>
    readKnownMarketplaces(expandPathTemplate("$CLAUDE_CODE_PLUGIN_CACHE_DIR", environment)),
  );
  return new Map(
    Object.entries(known ?? {}).flatMap(
      ([
        name,
        {
          source: { repo, url },
        },
      ]) => {
        const address = typeof repo === "string" ? `https://github.com/${repo}` : url;
        return typeof address === "string" ? [[name, address] as const] : [];
      },
    ),
  );
}

export function listMarketplaces(environment: Environment): Marketplace[] {
  const known = readKnownMarketplaces(expandPathTemplate("$CLAUDE_CODE_PLUGIN_CACHE_DIR", environment));
  return Object.entries(known).map(([marketplace, { installLocation }]) => {
    const directory = resolveDiskPath(installLocation) ?? installLocation;
    const entries = ignoreErrors(() => readCatalogue(directory));
    const locationsByPlugin = entries?.flatMap((entry) => {
      const root = resolveSourceDirectory(directory, entry);
      if (root === undefined || !isInside(root, directory)) return [];
      return [listPluginLocations({ marketplace, name: entry.name ?? basename(root), root }, entry)];
    });
    const externalPluginCount = (entries?.length ?? 0) - (locationsByPlugin?.length ?? 0);
    return { name: marketplace, directory, locations: locationsByPlugin?.flat(), externalPluginCount };
  });
}
