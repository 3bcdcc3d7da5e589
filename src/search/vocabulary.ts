/**
 * English and software word lists for the ranking. Other languages use exact word matches. An underscore joins a
 * two-word phrase, which is then tokenized as one word. Words are compared by stem.
 */

const parseWords = (text: string): string[] => text.trim().split(/\s+/);
const parseGroups = (text: string): string[][] => text.split(/[,\n]/).map(parseWords);

/** Ignored by the tokenizer. */
export const STOP_WORDS = parseWords(`
  a about above across after again all along already also always am among an and another any anyone anything are aren
  around as ask asked asking asks at away back be because been before being below between both but by can cannot could
  couldn d did didn do does doesn doing don done down during e each eg either else etc even ever every everything for
  from g get gets getting give given go goes going got had has have having he hello help helps her here hey hi his how i ie
  if in include includes including instead into is isn it its just kind know let lets like ll lot m many may maybe me
  mention mentions might more most much must my need needed needs no nor not now of off ok okay on once one only onto or
  other our ours out over own per please quite rather re really s said same say says she should so some
  someone something sort still stuff such sure t tell than thank thanks that the their them then there these they thing
  things think this those though through to too trigger triggered triggers try trying under until up upon us use used
  user users uses using ve very via vs want wanted wants was way we well were what whatever when whenever where whether
  which while who whole whose why will with within without won would yes yet you your
`);

/** These occur in queries on any topic, so a match has a low weight unless the word is in the skill's name. */
export const GENERAL_WORDS = parseWords(`
  add advanced agent analyze answer app apply approach assist assistant automate available bad based basic best better
  big build call case change check choose claude code common complete comprehensive config configure content context
  correct cover create current custom data day define describe detail develop different directly easy enable ensure
  example execute existing expert feature file find first fix follow full general generate good guidance guide
  handle helpful high implement improve information input issue item job keep large last latest learn level line list
  little local long look main make manage multiple name new next number old open operation option output part pattern
  people perform plan point practice prepare problem process produce project proper provide put question quick read
  ready real related request require result right run see service set setup several short show simple single skill small
  solution specific standard start step stop support system take task team time tool turn type understand update useful
  various work workflow write
  actually bit boss bunch colleague come couple coworker easier eight fine five four friend great hard hour huge later
  leave left minute month morning nice night nine person pretty seem seven six soon talk teammate ten three today
  tomorrow tonight two week weird year yesterday
`);

/** Spellings and abbreviations of one word. Each is indexed as the first of its group. */
export const ALIASES = parseGroups(`pr prs pull_request merge_request, ci continuous_integration, kubernetes k8s
  postgres postgresql psql, database db, javascript js, typescript ts, repository repo, documentation docs doc
  vm vms virtual_machine, app application, config configuration, setup set_up, cleanup clean_up, login log_in signin sign_in
  accessibility a11y, internationalization i18n, spec specification, stacktrace stack_trace traceback backtrace
  frontend front_end, backend back_end, backup back_up, handoff hand_off handover hand_over, rollback roll_back
  ui user_interface, ml machine_learning, analyze analyse analysis, create creator creation, build builder built
  write writer wrote written, explain explanation, fail failure, break broke broken, verify verification
  simplify simplification, diagnose diagnosis diagnostic, debug debugger, scan scanner, plan planner, prove proof
  deploy deployment`);

/** Words for nearly the same thing. A match through one counts for less than the word itself. */
export const SYNONYMS = parseGroups(`documentation readme, authentication auth login, authorization permission
  performance perf slow latency sluggish faster speed optimize tune, spreadsheet excel xlsx workbook
  presentation slide deck powerpoint pptx, image picture photo, email mail inbox gmail, chart plot graph visualize
  debug troubleshoot diagnose, error failure crash bug, vulnerability cve exploit, security harden
  cost spend bill expense cheaper, delete remove, accessibility wcag, internationalization localization translate
  summarize summary recap digest, monitor observability telemetry, container docker dockerfile, website site webpage
  meeting calendar, paper literature publication, resume cv, secret credential password, dependency package library
  transcribe transcript, diagram flowchart, merge combine, validate verify, evaluate eval, contract agreement
  scrape scraper crawl crawler, llm gpt, changelog release, review critique, refactor restructure simplify cleanup tidy
  comment feedback, brainstorm ideate idea, prototype mockup wireframe, deploy publish ship, parallel concurrent
  retrospective retro postmortem, mobile phone, create make generate, watch babysit monitor, finish complete wrap_up`);

/**
 * A query word on the left also matches a skill with a word on the right, but not vice versa. A request usually
 * states a symptom or an instance, and a description states the task or the category.
 */
export const IMPLICATIONS = `
  bug error failure crash break exception stacktrace flaky flake intermittent hang freeze stuck deadlock > debug
  segfault panic throw regression leak timeout wrong incorrect unexpected undefined null nan glitch buggy > debug
  not_working stopped_working stops_working race_condition > debug
  messy ugly unreadable readable duplicate convoluted spaghetti tangled bloated complicated > refactor simplify
  vulnerability injection xss csrf ssrf owasp hack insecure unsafe safe pentest > security
  look_over go_over feedback proofread audit inspect sanity_check > review
  understand confusing walk_through > explain
  laggy lag bottleneck profile > performance optimize
  roadmap milestone break_down > plan
  diff patch > pr
  function method class module codebase script > code
  prose text essay article paragraph wording > write
  layout css styling landing_page > frontend ui
  e2e playwright cypress selenium > browser test
  database > postgres mysql sqlite mongodb sql
  sql > postgres mysql sqlite
  cloud > aws azure gcp
  mobile > ios android
  iphone ipad > ios mobile
  frontend > react vue angular svelte
  document > pdf docx`
  .trim()
  .split("\n")
  .map((line) => line.split(">").map(parseWords) as [queryWords: string[], skillWords: string[]]);

/**
 * Competing products, each with its aliases. A query that names one rarely targets a skill that names only the
 * others.
 */
export const PRODUCT_CATEGORIES: readonly string[][][] = [
  "aws amazon, azure microsoft entra, gcp google, cloudflare, vercel, netlify, heroku",
  "postgres, mysql mariadb, mongodb, sqlite, oracle, dynamodb, cassandra, clickhouse, snowflake, bigquery",
  "python, java, javascript typescript nodejs, rust, golang, ruby, php, csharp dotnet, kotlin, cpp, perl, elixir, scala, haskell",
  "react nextjs, vue nuxt, angular, svelte",
  "django, flask, fastapi, rails, laravel",
  "github, gitlab, bitbucket, jenkins, circleci",
  "ios iphone swiftui, android",
  "godot, unity, unreal, phaser",
  "gmail, outlook",
  "slack, discord, telegram",
  "terraform, bicep, pulumi, cloudformation, ansible",
].map(parseGroups);

/** Names that splitting at punctuation would lose. */
export const PUNCTUATED_NAMES: Readonly<Record<string, string>> = {
  "c++": "cpp",
  "c#": "csharp",
  ".net": "dotnet",
  "node.js": "nodejs",
  "next.js": "nextjs",
};
