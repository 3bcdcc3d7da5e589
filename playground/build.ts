import { RULES_VERSION } from "../src/skill/rules-version.ts";
import { VERSION } from "../src/util/version.ts";

declare const BUNDLED_SOURCE_COMMIT: string | null;

export const BUILD = {
  tool: "skilltrust",
  version: VERSION,
  rules: RULES_VERSION,
  /** It ends in `-dirty` if the checkout had changes, and is null if the page was built outside one. */
  sourceCommit: BUNDLED_SOURCE_COMMIT,
} as const;
