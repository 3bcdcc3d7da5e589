/** Lowers Python to the common syntax tree. */
import type { TreeCursor } from "@lezer/common";
import { parser } from "@lezer/python";
import { unescapeBackslashes } from "../decode/encodings.ts";
import {
  createBinding,
  createBlock,
  createLiteral,
  createMember,
  createName,
  createOperator,
  UNKNOWN_NODE,
  type Entry,
  type Operator,
  type Parameter,
  type ParsedProgram,
  type SyntaxNode,
} from "./syntax.ts";

/** Lezer's tree is flat: a node's children are its tokens and expressions in source order. */
interface Token {
  readonly name: string;
  readonly from: number;
  readonly to: number;
  readonly children: readonly Token[];
}

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "concat",
  "/": "join-path",
  "%": "format",
  "^": "xor",
  or: "choose",
  and: "choose",
};
const COMPARISON = /^(?:[<>=!]=|[<>]|in|not|is)$/;
/** Recovering from errors is ten times as slow as parsing, so a longer text must have none. */
const MAX_RECOVERED_LENGTH = 200_000;
const STRICT_PARSER = parser.configure({ strict: true });
const EXPRESSION_NAMES: ReadonlySet<string> = new Set(
  parser.nodeSet.types.map(({ name }) => name).filter((name) => /^(?!TypeDef$|.*Op$)[A-Z]/.test(name)),
);
const NO_CHILDREN: readonly Token[] = [];

function isExpression({ name }: Token): boolean {
  return EXPRESSION_NAMES.has(name);
}

function splitAt(tokens: readonly Token[], separator: string): Token[][] {
  const groups: Token[][] = [[]];
  for (const token of tokens) {
    if (token.name === separator) groups.push([]);
    else groups.at(-1)?.push(token);
  }
  return groups.filter((group) => group.length > 0);
}

class PythonLowering {
  hasErrors = false;
  readonly #text: string;
  readonly #globalNames = new Set<string>();

  constructor(text: string) {
    this.#text = text;
  }

  /** Lowers one statement at a time, so that its tokens are garbage before the next collection has to copy them. */
  lowerScript(cursor: TreeCursor): SyntaxNode {
    const statements: SyntaxNode[] = [];
    this.hasErrors = cursor.type.isError;
    for (let hasNext = cursor.firstChild(); hasNext; hasNext = cursor.nextSibling()) {
      if (cursor.name !== "Comment") statements.push(...this.#lowerAll([this.#readToken(cursor)]));
    }
    return createBlock(statements);
  }

  #readToken(cursor: TreeCursor): Token {
    const { name, from, to } = cursor;
    if (cursor.type.isError) this.hasErrors = true;
    if (!cursor.firstChild()) return { name, from, to, children: NO_CHILDREN };
    const children: Token[] = [];
    do if (cursor.name !== "Comment") children.push(this.#readToken(cursor));
    while (cursor.nextSibling());
    cursor.parent();
    return { name, from, to, children };
  }

  #getText(token: Token | undefined): string {
    return token ? this.#text.slice(token.from, token.to) : "";
  }

  #lowerAll(tokens: readonly Token[]): SyntaxNode[] {
    return tokens.filter(isExpression).map((token) => this.lower(token));
  }

  /** One expression, or a tuple without parentheses. */
  #lowerSequence(tokens: readonly Token[]): SyntaxNode {
    const items = this.#lowerItems(tokens);
    return items.length > 1 ? { type: "list", items } : (items[0] ?? UNKNOWN_NODE);
  }

  #lowerItems(tokens: readonly Token[]): SyntaxNode[] {
    return splitAt(tokens, ",").map((group) => {
      const value = this.lower(group.find(isExpression));
      return group[0]?.name === "*" ? { type: "spread", value } : value;
    });
  }

  lower(token: Token | undefined): SyntaxNode {
    if (!token) return UNKNOWN_NODE;
    const { name, children, from: start, to: end } = token;
    const [first, second, third] = children;
    switch (name) {
      case "VariableName":
        return createName(this.#getText(token));
      case "Number":
      case "Boolean":
        return createLiteral(this.#getText(token).toLowerCase());
      case "String":
      case "FormatString":
        return this.#lowerString(token);
      case "ContinuedString":
        return createOperator("concat", this.#lowerAll(children));
      case "MemberExpression":
        return this.#lowerMember(children);
      case "CallExpression":
        return this.#lowerCall(token);
      case "BinaryExpression": {
        const symbol = this.#getText(second);
        const operator = COMPARISON.test(symbol) ? "test" : (OPERATORS[symbol] ?? "derive");
        return createOperator(operator, this.#lowerAll(children));
      }
      case "UnaryExpression":
        return createOperator(first?.name === "not" ? "test" : "derive", this.#lowerAll(children));
      case "ConditionalExpression":
        return createBlock([this.lower(third), createOperator("choose", [this.lower(first), this.lower(children[4])])]);
      case "ArrayExpression":
      case "TupleExpression":
      case "SetExpression":
        return { type: "list", items: this.#lowerItems(children.slice(1, -1)) };
      case "DictionaryExpression":
        return { type: "record", entries: splitAt(children.slice(1, -1), ",").map((group) => this.#lowerEntry(group)) };
      case "ComprehensionExpression":
      case "ArrayComprehensionExpression":
      case "SetComprehensionExpression":
      case "DictionaryComprehensionExpression":
        return this.#lowerComprehension(children.slice(1, -1));
      case "AssignStatement":
      case "NamedExpression": {
        const groups = splitAt(children, "AssignOp").map((group) => this.#lowerSequence(group));
        return groups.reduceRight((value, target) => this.#createAssignment(target, value, token));
      }
      case "UpdateStatement": {
        const operator = OPERATORS[this.#getText(second).slice(0, -1)] ?? "derive";
        return this.#createAssignment(this.lower(first), createOperator(operator, this.#lowerAll(children)), token);
      }
      case "ScopeStatement":
        for (const child of children) this.#globalNames.add(this.#getText(child));
        return UNKNOWN_NODE;
      case "ExpressionStatement":
        return { type: "discard", value: this.#lowerSequence(children) };
      case "ReturnStatement":
        return { type: "return", value: this.#lowerSequence(children.slice(1)) };
      case "YieldStatement":
        return { type: "return", value: { type: "list", items: this.#lowerAll(children) } };
      case "PrintStatement":
        return { type: "call", callee: createName("print"), args: this.#lowerAll(children), keywords: [], start, end };
      case "ImportStatement":
        return this.#lowerImport(children);
      case "LambdaExpression":
        return this.#lowerFunction(children, { type: "return", value: this.lower(children.at(-1)) });
      case "FunctionDefinition":
      case "ClassDefinition": {
        const body = this.lower(children.at(-1));
        const bases = this.#lowerAll(children.find((child) => child.name === "ArgList")?.children ?? []);
        return createBinding(
          this.lower(children.find((child) => child.name === "VariableName")),
          name === "ClassDefinition" ? { type: "class", bases, body } : this.#lowerFunction(children, body),
        );
      }
      case "ForStatement": {
        const bodyIndex = children.findIndex((child) => child.name === "Body");
        return this.#lowerLoop(children.slice(0, bodyIndex), createBlock(this.#lowerAll(children.slice(bodyIndex))));
      }
      case "WithStatement": {
        const items = splitAt(children.slice(0, -1), ",").map((group) => {
          const [value = UNKNOWN_NODE, target] = this.#lowerAll(group);
          return target ? createBinding(target, value) : value;
        });
        return createBlock([...items, this.lower(children.at(-1))]);
      }
      default:
        return createBlock(this.#lowerAll(children), /^(?:If|Try|While|Match)Statement$/.test(name));
    }
  }

  #createAssignment(target: SyntaxNode, value: SyntaxNode, { from: start, to: end }: Token): SyntaxNode {
    const isLocal = target.type !== "name" || !this.#globalNames.has(target.name);
    return { type: "assign", target, value, isLocal, start, end };
  }

  #lowerString(token: Token): SyntaxNode {
    const [opening = "", prefix = "", quote = ""] = /^(\w{0,2})("""|'''|["'])/.exec(this.#getText(token)) ?? [];
    const lowerText = (start: number, end: number): SyntaxNode => {
      const raw = this.#text.slice(start, end);
      const text = token.name === "FormatString" ? raw.replace(/([{}])\1/g, "$1") : raw;
      return createLiteral(/r/i.test(prefix) ? text : unescapeBackslashes(text));
    };
    const parts: SyntaxNode[] = [];
    let offset = token.from + opening.length;
    for (const { name, from, to, children } of token.children) {
      if (name !== "FormatReplacement") continue;
      parts.push(lowerText(offset, from), this.lower(children.find(isExpression)));
      offset = to;
    }
    const tail = lowerText(offset, token.to - quote.length);
    return parts.length === 0 ? tail : createOperator("concat", [...parts, tail]);
  }

  #lowerMember([objectToken, accessor, property]: readonly Token[]): SyntaxNode {
    const object = this.lower(objectToken);
    if (accessor?.name !== "Subscript") return createMember(object, this.#getText(property));
    const key = accessor.children[1];
    if (key?.name !== "Slice") return { type: "member", object, key: this.lower(key) };
    return createOperator(/^: *: *-1$/.test(this.#getText(key)) ? "reverse" : "choose", [object]);
  }

  #lowerCall({ children: [callee, argumentList], from: start, to: end }: Token): SyntaxNode {
    const tokens = argumentList?.children.slice(1, -1) ?? [];
    const args: SyntaxNode[] = [];
    const keywords: Entry[] = [];
    if (tokens.some(({ name }) => name === "for")) args.push(this.#lowerComprehension(tokens));
    else {
      for (const group of splitAt(tokens, ",")) {
        if (group[1]?.name === "AssignOp")
          keywords.push([createLiteral(this.#getText(group[0])), this.lower(group[2])]);
        else if (group[0]?.name === "**") keywords.push(this.#lowerEntry(group));
        else args.push(...this.#lowerItems(group));
      }
    }
    return { type: "call", callee: this.lower(callee), args, keywords, start, end };
  }

  #lowerEntry(tokens: readonly Token[]): Entry {
    const [key = UNKNOWN_NODE, value] = this.#lowerAll(tokens);
    return value ? [key, value] : [undefined, key];
  }

  #lowerComprehension(tokens: readonly Token[]): SyntaxNode {
    const [element = [], ...clauses] = splitAt(tokens, "for");
    const parts = this.#lowerAll(element);
    const body = parts.length > 1 ? createOperator("derive", parts) : (parts[0] ?? UNKNOWN_NODE);
    return clauses.reduceRight((inner, clause) => this.#lowerLoop(clause, inner), body);
  }

  /** `header` is `targets in iterable`, with any `if` clauses after it. */
  #lowerLoop(header: readonly Token[], body: SyntaxNode): SyntaxNode {
    const [targets = [], source = []] = splitAt(header, "in");
    const [iterable = [], ...conditions] = splitAt(source, "if");
    return {
      type: "loop",
      target: this.#lowerSequence(targets),
      iterable: this.#lowerSequence(iterable),
      body: createBlock([...this.#lowerAll(conditions.flat()), body]),
    };
  }

  #lowerFunction(tokens: readonly Token[], body: SyntaxNode): SyntaxNode {
    const list = tokens.find(({ name }) => name === "ParamList")?.children ?? [];
    const parameters = splitAt(list, ",").flatMap((group): Parameter[] => {
      const [pattern, fallback] = this.#lowerAll(group);
      const marker = group.find(({ name }) => name === "*" || name === "**")?.name;
      return pattern
        ? [{ pattern, fallback, rest: (marker && (marker === "*" ? "positional" : "keyword")) || undefined }]
        : [];
    });
    return { type: "function", parameters, body };
  }

  #lowerImport(tokens: readonly Token[]): SyntaxNode {
    const joinText = (group: readonly Token[]): string => group.map((token) => this.#getText(token)).join("");
    const keywordIndex = tokens.findIndex(({ name }) => name === "import");
    const module = joinText(tokens.slice(1, keywordIndex));
    const names = tokens.slice(keywordIndex + 1).filter(({ name }) => name !== "(" && name !== ")");
    const bindings = splitAt(names, ",").map((group) => {
      const [path = "", alias] = splitAt(group, "as").map(joinText);
      if (keywordIndex > 0 && !/^\.+$/.test(module)) {
        const source: SyntaxNode = { type: "import", module };
        return createBinding(createName(alias ?? path), path === "*" ? source : createMember(source, path));
      }
      const root = path.split(".", 1)[0] ?? "";
      return createBinding(createName(alias ?? root), { type: "import", module: alias ? path : root });
    });
    return createBlock(bindings);
  }
}

/** Throws a SyntaxError for a long text with errors. */
export function parsePython(text: string): ParsedProgram {
  const lowering = new PythonLowering(text);
  const root = lowering.lowerScript((text.length > MAX_RECOVERED_LENGTH ? STRICT_PARSER : parser).parse(text).cursor());
  return { root, hasErrors: lowering.hasErrors };
}
