export const BUILTIN_ENGINE = "builtin";

export const LLM_ENGINE = "llm";

/** The prefix of `rules:<digest>`, the engine that a directory of a user's own rules makes. */
export const USER_RULES_ENGINE = "rules";

/** Raise it in any release that can change a verdict. A clear by older rules does not count. */
export const RULES_VERSION = 5;

/** `<category>/<name>`, as a rule file and a policy's override must both spell it. */
export const RULE_ID = /^[a-z][a-z\d-]*\/[a-z\d][a-z\d-]*$/;
