import compiled from "./builtin-rules.json" with { type: "json" };
import type { CompiledRule, Definitions } from "./rule.ts";

/** `pnpm rules:build` compiles rules/ into the JSON file. */
export const BUILTIN = compiled as unknown as {
  readonly definitions: Definitions;
  readonly rules: readonly CompiledRule[];
};
