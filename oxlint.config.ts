import { builtinModules } from "node:module";
import regexp from "eslint-plugin-regexp";
import { defineConfig, type OxlintOverride } from "oxlint";

// Imports point one way: entries -> features -> scan -> load -> trust-store, discovery, storage -> pure modules.
const ENTRIES = ["cli", "index", "hook", "plugin-hook"];
const FEATURES = ["guard", "install", "mcp", "plugin", "recommend", "review", "setup", "team", "triggers"];
const ABOVE_LOAD = [...ENTRIES, ...FEATURES, "scan", "git", "llm"];
const PURE = ["util", "skill", "trust", "engine", "skill-scan", "check", "search", "report"];
const SPAWNING_PACKAGES = ["execa", "node:child_process"];

interface LayerOptions {
  readonly forbiddenPackages?: readonly string[];
  readonly runsInBrowser?: boolean;
}

/** Forbids `modules` to import `forbiddenModules`. Both name the children of `src`. */
function defineLayer(modules: string[], forbiddenModules: string[], options: LayerOptions = {}): OxlintOverride[] {
  const { forbiddenPackages = [], runsInBrowser = false } = options;
  // A pattern sees only the specifier, so each depth below `src` needs its own prefix.
  return ["./", "../", "../../", "../../../"].map((prefix, depth) => ({
    files: modules.map((module) => `src/${module}${"/*".repeat(depth)}.ts`),
    rules: {
      "no-restricted-imports": [
        "error",
        {
          paths: [...forbiddenPackages, ...(runsInBrowser ? builtinModules : [])],
          patterns: [
            {
              regex: `^${RegExp.escape(prefix)}(?:${forbiddenModules.join("|")})(?:/|\\.ts$)`,
              message: "Imports point one way: see docs/development.md.",
            },
            ...(runsInBrowser ? [{ regex: "^node:", message: "This module also runs in the browser." }] : []),
          ],
        },
      ],
      "no-restricted-globals": ["error", "console", ...(runsInBrowser ? ["process", "Buffer", "require"] : [])],
      "no-restricted-properties": [
        "error",
        ...["exit", "exitCode", "stdout", "stderr"].map((property) => ({
          object: "process",
          property,
          message: "Only the entries and src/cli print or set an exit code.",
        })),
      ],
    },
  }));
}

const regexpRules = Object.entries(regexp.configs.recommended.rules).filter(([name]) => name.startsWith("regexp/"));

export default defineConfig({
  ignorePatterns: ["dist", "coverage", ".tools", "test/fixtures"],
  plugins: ["typescript", "import", "oxc"],
  jsPlugins: ["eslint-plugin-regexp"],
  env: { builtin: true, node: true },
  categories: { correctness: "error" },
  rules: {
    ...Object.fromEntries(regexpRules),
    "regexp/no-super-linear-backtracking": "error",
    "regexp/no-super-linear-move": "error",
    "no-control-regex": "off",
    // Code here splits strings into code points on purpose, and passes functions that use no `this`.
    "typescript/no-misused-spread": "off",
    "typescript/unbound-method": "off",
    "prefer-const": "error",
    "import/no-cycle": ["error", { ignoreTypes: false }],
    "typescript/no-explicit-any": "error",
    "typescript/no-non-null-assertion": "error",
  },
  overrides: [
    {
      // Tests have no type annotations, so these rules would see `any` everywhere.
      files: ["test/**"],
      rules: {
        "typescript/require-array-sort-compare": "off",
        "typescript/restrict-template-expressions": "off",
        "typescript/await-thenable": "off",
        "typescript/no-useless-default-assignment": "off",
      },
    },
    {
      files: ["src/**/*.ts"],
      rules: {
        "typescript/explicit-function-return-type": ["error", { allowExpressions: true }],
        "typescript/no-misused-promises": "error",
        "typescript/switch-exhaustiveness-check": ["error", { considerDefaultExhaustiveForUnions: true }],
      },
    },
    // A schema's type is inferred, and cannot be spelled out.
    { files: ["src/storage/formats.ts"], rules: { "typescript/explicit-function-return-type": "off" } },
    ...defineLayer(FEATURES, ENTRIES),
    ...defineLayer(["scan", "git"], [...ENTRIES, ...FEATURES]),
    ...defineLayer(["llm"], [...ENTRIES, ...FEATURES, "scan"]),
    ...defineLayer(["load"], [...ABOVE_LOAD, "engine"], { forbiddenPackages: SPAWNING_PACKAGES }),
    ...defineLayer(["trust-store", "discovery"], [...ABOVE_LOAD, "engine", "load"], {
      forbiddenPackages: SPAWNING_PACKAGES,
    }),
    ...defineLayer(["storage"], [...ABOVE_LOAD, "engine", "load", "discovery", "trust-store"], {
      forbiddenPackages: SPAWNING_PACKAGES,
    }),
    ...defineLayer(PURE, [...ABOVE_LOAD, "load", "storage", "discovery", "trust-store"], {
      forbiddenPackages: SPAWNING_PACKAGES,
      runsInBrowser: true,
    }),
  ],
});
