/** Runs a policy's rule packs. Their assessments are cached by skill hash, as the built-in engine's are. */
import type { Assessment } from "../skill/assessment.ts";
import type { SkillContent } from "../skill/content.ts";
import { openCache } from "../storage/cache.ts";
import type { Environment } from "../storage/environment.ts";
import type { RulePacks } from "../trust/policy.ts";
import { ENGINE_BUILD, MAX_CACHE_ENTRIES, type BuiltinOptions } from "./builtin/run.ts";
import { rereadContent } from "./reread.ts";
import type { EngineOutput, UndecidedResult } from "./result.ts";

export async function runRulePacks(
  { cacheDir }: Environment,
  { engine, files }: RulePacks,
  results: readonly UndecidedResult[],
  options: Pick<BuiltinOptions, "cache">,
): Promise<EngineOutput> {
  const key = files[0]?.directory;
  const cache =
    options.cache && ENGINE_BUILD
      ? openCache<[string, Assessment][]>(cacheDir, { name: "rule-packs", key, version: `${ENGINE_BUILD} ${engine}` })
      : undefined;
  const assessmentsByHash = new Map(cache?.read());
  const cachedCount = assessmentsByHash.size;
  let assess: ((content: SkillContent) => Promise<Assessment>) | undefined;

  const assessments: Assessment[] = [];
  for (const result of results) {
    let assessment = assessmentsByHash.get(result.hash ?? "");
    if (!assessment) {
      // Imported lazily, so that a scan that the cache answers never loads the engine or compiles a rule.
      const { compileRuleFiles, createRuleAssessor } = await import("./user-rules.ts");
      assess ??= createRuleAssessor(await compileRuleFiles(files));
      assessment = await assess(rereadContent(result));
      if (result.hash !== null) assessmentsByHash.set(result.hash, assessment);
    }
    assessments.push(assessment);
  }
  if (assessmentsByHash.size > cachedCount) void cache?.write([...assessmentsByHash].slice(-MAX_CACHE_ENTRIES));
  return { engine, assessments };
}
