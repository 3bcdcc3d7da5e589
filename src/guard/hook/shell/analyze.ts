/** Determines what a shell script would read and change, as far as its words show. */
import { forEachChild, parse, type Command, type Redirection, type SyntaxNode } from "unbash";
import type { Environment } from "../../../storage/environment.ts";
import type { FileAccess } from "../access-model.ts";
import { CommandAnalyzer, type Stream } from "./commands.ts";
import { WordExpander } from "./words.ts";

const MAX_NESTING = 8;

export function analyzeShellCommand(script: string, cwd: string, environment: Environment): FileAccess {
  const words = new WordExpander(cwd, environment);
  words.matchesHidden = /dotglob|glob_?dots|GLOBIGNORE/i.test(script);
  const analyzer = new ScriptAnalyzer(words);
  for (const { scope, form } of analyzer.analyzeScript(script, []))
    if (form === "lines") analyzer.commands.addSearch(scope, "lines");
  return analyzer.commands.getAccess();
}

/** Each method takes what a node reads from stdin, and returns what it writes to stdout. */
class ScriptAnalyzer {
  readonly commands: CommandAnalyzer;
  readonly #words: WordExpander;
  #nesting = 0;

  constructor(words: WordExpander) {
    this.#words = words;
    this.commands = new CommandAnalyzer(words, (script, stdin) => this.analyzeScript(script, stdin));
  }

  analyzeScript(script: string, stdin: readonly Stream[]): Stream[] {
    const stdout = ++this.#nesting <= MAX_NESTING ? this.#visit(parse(script), stdin) : [];
    this.#nesting--;
    return stdout;
  }

  #visit(node: SyntaxNode, stdin: readonly Stream[]): Stream[] {
    switch (node.type) {
      case "Pipeline":
        return node.commands.reduce((streams: Stream[], command) => this.#visit(command, streams), [...stdin]);
      case "Command":
        this.#visitChildren(node, []);
        return this.#redirect(node.redirects, this.#visitCommand(node, stdin));
      case "Redirected":
        for (const redirect of node.redirects) this.#visit(redirect, []);
        return this.#redirect(node.redirects, this.#visit(node.command, stdin));
      case "Subshell":
        return this.#visitSubshell(node, stdin);
      case "CommandExpansion":
      case "ProcessSubstitution":
        this.commands.capture(this.#visitSubshell(node, []));
        return [];
      case "For":
        this.#words.setVariable(
          node.name.value,
          (node.wordlist ?? []).flatMap((word) => this.#words.expandWord(word)),
        );
        // A recursive glob has more matches than were expanded, which only a computed value can stand for.
        for (const scope of this.#words.takeScopes()) {
          this.commands.capturedScopes.push(scope);
          this.#words.setVariable(node.name.value, []);
        }
        break;
      case "Assignment": {
        const elements = node.value.type === "Word" ? [node.value] : node.value.elements;
        const isArray = node.value.type !== "Word";
        const values = elements.flatMap((word) =>
          isArray ? this.#words.expandWord(word) : this.#words.expandVariables(word.value),
        );
        this.#words.setVariable(node.name, values);
        break;
      }
      case "Redirect":
        if (node.target)
          this.commands.addPaths(
            node.operator.startsWith("<") ? "reads" : "writes",
            this.#words.resolvePaths(this.#words.expandWord(node.target)),
          );
        break;
      default:
    }
    return this.#visitChildren(node, stdin);
  }

  #visitChildren(node: SyntaxNode, stdin: readonly Stream[]): Stream[] {
    const stdout = new Set<Stream>();
    forEachChild(node, (child) => {
      for (const stream of this.#visit(child, stdin)) stdout.add(stream);
    });
    return [...stdout];
  }

  #visitSubshell(node: SyntaxNode, stdin: readonly Stream[]): Stream[] {
    const { cwd } = this.#words;
    const stdout = this.#visitChildren(node, stdin);
    this.#words.cwd = cwd;
    return stdout;
  }

  #visitCommand({ name, args, redirects }: Command, stdin: readonly Stream[]): Stream[] {
    if (!name) return [];
    const words = [name, ...args].flatMap((word) => (word.type === "Word" ? this.#words.expandWord(word) : word.text));
    const hereDocuments = redirects.flatMap((redirect) => {
      if (redirect.type === "HereDoc") return redirect.body.text;
      return redirect.type === "HereString" ? (redirect.target?.value ?? []) : [];
    });
    return this.commands.analyze({ words, stdin, operands: this.#words.takeScopes(), hereDocuments });
  }

  #redirect(redirects: readonly Redirection[], stdout: Stream[]): Stream[] {
    const targets = redirects.flatMap((redirect) => {
      if (redirect.type !== "Redirect" || !/^(?:&?>>?|>\|)$/.test(redirect.operator)) return [];
      const isStdout = redirect.descriptor?.type !== "FileDescriptor" || redirect.descriptor.value === 1;
      return isStdout ? (redirect.target?.value ?? []) : [];
    });
    if (targets.length === 0) return stdout;
    if (targets.some((target) => target !== "/dev/null")) this.commands.capture(stdout);
    return [];
  }
}
