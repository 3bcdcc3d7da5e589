/** The built-in engine: extract, decode, prefilter, parse, taint and match. docs/engine.md describes each stage. */
import { deriveVerdict, type Assessment } from "../skill/assessment.ts";
import { findEntryFile, type SkillContent } from "../skill/content.ts";
import { compareCodePoints } from "../util/text.ts";
import { Analyzer } from "./analyzer.ts";
import { WorkBudget } from "./budget.ts";
import { createDocument, createSite, deriveDocument, type Document } from "./document.ts";
import { readDocuments } from "./extract/index.ts";
import { createFindings } from "./match/findings.ts";
import { parseAddress } from "./match/hosts.ts";
import { rateMatches } from "./match/index.ts";
import { matchOperations } from "./match/operations.ts";
import { createOperation, type Operation } from "./operation.ts";
import { Declarations } from "./parse/manifests.ts";
import { hasNonEnglishProse } from "./parse/prose-language.ts";
import { findMissingScripts, listDevelopmentReferences, listOutsideReferences } from "./references/paths.ts";
import { applyInterpreterFormats, FileRoles, isEntryPath } from "./references/roles.ts";
import { BUILTIN } from "./rules/builtin.ts";
import { RuleSet } from "./rules/rule-set.ts";

let builtinRules: RuleSet | undefined;

function getBuiltinRules(): RuleSet {
  return (builtinRules ??= new RuleSet(BUILTIN.rules, BUILTIN.definitions));
}

function sortDistinct(values: Iterable<string>): string[] {
  return [...new Set(values)].sort(compareCodePoints);
}

function isScript({ format }: Document): boolean {
  return format !== "prose" && format !== "data";
}

/** The hosts that code contacts, which includes those written without a scheme or assembled from parts. */
function listContactedHosts(operations: readonly Operation[]): string[] {
  const hosts = operations.filter(({ kind }) => kind === "send").map(({ target }) => parseAddress(target).host);
  return hosts.filter((host) => /^[a-z\d][a-z\d.-]*\.[a-z\d]+$/.test(host));
}

/** The result depends on `content` and `rules` alone. */
export async function assessSkill(content: SkillContent, rules = getBuiltinRules()): Promise<Assessment> {
  const { kind } = content;
  const extracted = await readDocuments(content);
  const entryPath = findEntryFile(content)?.path;
  const documents = applyInterpreterFormats(extracted.documents.map(createDocument), entryPath);
  const entry = documents.find(({ path }) => path === entryPath);
  const missing = entry && kind === "skill" ? findMissingScripts(entry, content) : undefined;
  const notAssessed = [...(missing?.notAssessed ?? [])];

  const declarations = new Declarations();
  for (const document of documents) {
    const { path, format, text } = document;
    if (format === "prose" && hasNonEnglishProse(text)) {
      notAssessed.push(`${path}: prose that is not in English was checked only for commands and a few instructions`);
    }
    if (!isEntryPath(path, entryPath)) await declarations.readManifest(document);
    else {
      await declarations.readEntryFile(document);
      if (kind !== "plugin") notAssessed.push(...listOutsideReferences(document));
    }
  }
  const { commands } = declarations;
  const autorunDocuments = commands.map(({ site, command }) => deriveDocument(site, "autorun", command, "shell"));

  const budget = new WorkBudget();
  const roles = new FileRoles(documents, kind, entryPath, autorunDocuments);
  // A plugin is often a whole repository, whose tests and design documents gain hosts in most releases.
  const isUnused = (path: string): boolean => kind === "plugin" && roles.getRole(path) === "inert";
  const analyzer = new Analyzer(documents, rules, budget, isUnused);
  // Scripts go first, so that a command which pipes a script's output knows what the script prints.
  const ordered = [...documents.filter(isScript), ...documents.filter((item) => !isScript(item)), ...autorunDocuments];
  for (const document of ordered) await analyzer.analyze(document);

  const operations = [
    ...analyzer.operations,
    ...declarations.operations,
    ...(kind === "plugin" ? [] : documents.flatMap(listDevelopmentReferences)),
    ...commands.map(({ trigger, site, command }) =>
      createOperation("autorun", site, command, kind === "plugin" ? `plugin ${trigger}` : trigger),
    ),
    ...extracted.outsideLinks.map((path) =>
      createOperation("link", createSite({ path, text: "", format: "data" }, 0, 0), path),
    ),
  ];
  const matches = [...analyzer.textMatches, ...matchOperations(operations, rules, budget)];
  const rated = await rateMatches(matches, rules, { documents, entry, roles });
  const findings = createFindings(rated, rules.matchersByKind.get("overflow")?.[0]?.rule);
  const unscanned = [
    ...extracted.unscanned,
    ...(missing?.unscanned ?? []),
    ...declarations.unscanned,
    ...budget.listUnscanned(),
  ];
  const triggers = commands.map(({ trigger }) => `runs ${trigger}`);
  return {
    verdict: deriveVerdict(findings, unscanned),
    findings,
    unscanned,
    notInterpreted: extracted.notInterpreted,
    notAssessed: [...notAssessed, ...declarations.notAssessed],
    capabilities: sortDistinct([
      ...analyzer.capabilities,
      ...triggers,
      ...(documents.some(isScript) ? ["ships scripts"] : []),
    ]),
    hosts: sortDistinct([
      ...analyzer.hosts,
      ...listContactedHosts(analyzer.operations.filter(({ site }) => !isUnused(site.document.path))),
    ]),
    tools: sortDistinct(declarations.tools),
  };
}

/**
 * All the text of a skill as the engine reads it: each file and member of an archive, and then whatever was encoded or
 * invisible in them. A decoded document has an `origin`, which is its position in another.
 */
export async function listDocuments(content: SkillContent): Promise<Document[]> {
  const documents = (await readDocuments(content)).documents.map(createDocument);
  const analyzer = new Analyzer(documents, getBuiltinRules(), new WorkBudget());
  for (const document of documents) await analyzer.analyze(document);
  return [...documents, ...analyzer.concealedDocuments];
}
