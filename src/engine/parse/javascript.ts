/** Lowers JavaScript and TypeScript to the common syntax tree. */
import { parse, type ParserPlugin } from "@babel/parser";
import type * as babel from "@babel/types";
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

type BabelNode = babel.Node | null | undefined;

const OPERATORS: Readonly<Record<string, Operator>> = {
  "+": "concat",
  "^": "xor",
  "||": "choose",
  "&&": "choose",
  "??": "choose",
};
const COMPARISON = /^(?:[<>]=?|[!=]==?|in|instanceof|!|typeof)$/;
const MAX_READS_PER_CHARACTER = 16;
const EXPORTS = createName("exports");

function getOperator(symbol: string): Operator {
  return COMPARISON.test(symbol) ? "test" : (OPERATORS[symbol] ?? "derive");
}

function getRange(node: babel.Node): { start: number; end: number } {
  return { start: node.start ?? 0, end: node.end ?? 0 };
}

function lowerKey(key: babel.Node, isComputed: boolean | null | undefined): SyntaxNode {
  if (key.type === "PrivateName") return createLiteral(key.id.name);
  return key.type === "Identifier" && !isComputed ? createLiteral(key.name) : lower(key);
}

function lowerEntry(property: babel.Node): Entry {
  if (property.type === "ObjectProperty") return [lowerKey(property.key, property.computed), lower(property.value)];
  if (property.type === "ObjectMethod") return [lowerKey(property.key, property.computed), lowerFunction(property)];
  return [undefined, lower("argument" in property ? property.argument : undefined)];
}

function lowerParameter(node: babel.Node): Parameter {
  if (node.type === "TSParameterProperty") return lowerParameter(node.parameter);
  if (node.type === "AssignmentPattern") return { pattern: lower(node.left), fallback: lower(node.right) };
  return node.type === "RestElement" ? { pattern: lower(node.argument), rest: "positional" } : { pattern: lower(node) };
}

function lowerFunction({ params, body }: babel.Function): SyntaxNode {
  const value = lower(body);
  return {
    type: "function",
    parameters: params.map(lowerParameter),
    body: body.type === "BlockStatement" ? value : { type: "return", value },
  };
}

function lowerClass({ superClass, body }: babel.Class): SyntaxNode {
  const members = body.body.map((member) => {
    if (!("key" in member)) return lower(member);
    const key = lowerKey(member.key, "computed" in member && member.computed);
    const value = "body" in member ? lowerFunction(member) : lower("value" in member ? member.value : undefined);
    return key.type === "literal" ? createBinding(createName(key.text), value) : value;
  });
  return { type: "class", bases: superClass ? [lower(superClass)] : [], body: createBlock(members) };
}

function lowerImport({ source, specifiers }: babel.ImportDeclaration): SyntaxNode {
  const module: SyntaxNode = { type: "import", module: source.value };
  const bindings = specifiers.map((specifier) => {
    const key = specifier.type === "ImportSpecifier" ? lowerKey(specifier.imported, false) : undefined;
    return createBinding(lower(specifier.local), key ? { type: "member", object: module, key } : module);
  });
  return createBlock([module, ...bindings]);
}

/** A function declaration can be called above the line that declares it. */
function lowerStatements(statements: readonly babel.Node[]): SyntaxNode {
  const isHoisted = (node: BabelNode): boolean =>
    node?.type === "FunctionDeclaration" || (node?.type === "ExportNamedDeclaration" && isHoisted(node.declaration));
  return createBlock([...statements.filter(isHoisted), ...statements.filter((node) => !isHoisted(node))].map(lower));
}

/** For syntax that has no bearing on data flow, apart from the expressions inside it. */
function lowerChildren(node: babel.Node): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (const value of Object.values(node) as unknown[]) {
    if (typeof value !== "object") continue;
    for (const child of (Array.isArray(value) ? value : [value]) as BabelNode[]) {
      if (typeof child?.type === "string") children.push(lower(child));
    }
  }
  return children;
}

function lower(node: BabelNode): SyntaxNode {
  if (!node) return UNKNOWN_NODE;
  // oxlint-disable-next-line typescript/switch-exhaustiveness-check -- the default case covers Babel's other 200 types
  switch (node.type) {
    case "Identifier":
      return createName(node.name);
    case "ThisExpression":
      return createName("this");
    case "StringLiteral":
    case "NumericLiteral":
    case "BooleanLiteral":
      return createLiteral(String(node.value));
    case "TemplateLiteral": {
      const parts = node.quasis.flatMap(({ value }, index) => {
        const expression = node.expressions[index];
        return [createLiteral(value.cooked ?? value.raw), ...(expression ? [lower(expression)] : [])];
      });
      return createOperator("concat", parts);
    }
    case "MemberExpression":
    case "OptionalMemberExpression":
      return { type: "member", object: lower(node.object), key: lowerKey(node.property, node.computed) };
    case "CallExpression":
    case "OptionalCallExpression":
    case "NewExpression":
      return {
        type: "call",
        callee: lower(node.callee),
        args: node.arguments.map(lower),
        keywords: [],
        ...getRange(node),
      };
    case "TaggedTemplateExpression":
      return { type: "call", callee: lower(node.tag), args: [lower(node.quasi)], keywords: [], ...getRange(node) };
    case "ImportExpression":
      return {
        type: "call",
        callee: createName("require"),
        args: [lower(node.source)],
        keywords: [],
        ...getRange(node),
      };
    case "ArrayExpression":
    case "ArrayPattern":
      return { type: "list", items: node.elements.map(lower) };
    case "ObjectExpression":
    case "ObjectPattern":
      return { type: "record", entries: node.properties.map(lowerEntry) };
    case "SpreadElement":
    case "RestElement":
      return { type: "spread", value: lower(node.argument) };
    case "AssignmentPattern":
      return lower(node.left);
    case "BinaryExpression":
    case "LogicalExpression":
      return createOperator(getOperator(node.operator), [lower(node.left), lower(node.right)]);
    case "UnaryExpression":
      return createOperator(COMPARISON.test(node.operator) ? "test" : "derive", [lower(node.argument)]);
    case "ConditionalExpression":
      return createBlock([lower(node.test), createOperator("choose", [lower(node.consequent), lower(node.alternate)])]);
    case "AssignmentExpression": {
      const [target, right] = [lower(node.left), lower(node.right)];
      const value =
        node.operator === "=" ? right : createOperator(getOperator(node.operator.slice(0, -1)), [target, right]);
      return { type: "assign", target, value, isLocal: false, ...getRange(node) };
    }
    case "VariableDeclarator":
      return createBinding(lower(node.id), lower(node.init));
    case "FunctionDeclaration":
    case "ClassDeclaration":
    case "FunctionExpression":
    case "ClassExpression": {
      const value = "params" in node ? lowerFunction(node) : lowerClass(node);
      return node.id ? createBinding(lower(node.id), value) : value;
    }
    case "ArrowFunctionExpression":
      return lowerFunction(node);
    case "ReturnStatement":
      return { type: "return", value: lower(node.argument) };
    case "ExpressionStatement":
      return { type: "discard", value: lower(node.expression) };
    case "AwaitExpression":
      return lower(node.argument);
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSNonNullExpression":
    case "TSTypeAssertion":
      return lower(node.expression);
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      return UNKNOWN_NODE;
    case "ForOfStatement":
    case "ForInStatement": {
      const target = lower(node.left.type === "VariableDeclaration" ? node.left.declarations[0]?.id : node.left);
      return { type: "loop", target, iterable: lower(node.right), body: lower(node.body) };
    }
    case "ImportDeclaration":
      return lowerImport(node);
    case "ExportDefaultDeclaration":
      return createBinding(createMember(EXPORTS, "default"), lower(node.declaration));
    case "Program":
    case "BlockStatement":
      return lowerStatements(node.body);
    default:
      return createBlock(lowerChildren(node), /^(?:If|Try|Switch|While|DoWhile|For)Statement$/.test(node.type));
  }
}

/**
 * Babel backtracks on TypeScript, in time that is exponential in the nesting of `<T>(a =`, and has no option to bound
 * that. It reads its input through `charCodeAt`, so this string throws a RangeError once it has been read too often.
 */
function createMeteredText(text: string): string {
  let remainingReads = MAX_READS_PER_CHARACTER * text.length + 10_000;
  const charCodeAt = (index: number): number => {
    if (remainingReads-- === 0) throw new RangeError("the parser backtracks too much");
    return text.charCodeAt(index);
  };
  return Object.assign(Object(text) as object, { charCodeAt, slice: text.slice.bind(text) }) as unknown as string;
}

export function parseJavaScript(text: string, path: string): ParsedProgram {
  // A type assertion in angle brackets is an error in JSX, and a tag is one without it.
  const dialects: ParserPlugin[][] = /<\/|\/>/.test(text) ? [["typescript", "jsx"], ["typescript"]] : [["typescript"]];
  if (/\.[cm]?jsx?$/i.test(path)) dialects.unshift(["jsx"]);
  for (const plugins of dialects) {
    try {
      const { program } = parse(plugins.includes("typescript") ? createMeteredText(text) : text, {
        plugins: [...plugins, "decorators"],
        sourceType: "module",
        errorRecovery: true,
        attachComment: false,
        locations: false,
        strictMode: false,
        allowReturnOutsideFunction: true,
        allowUndeclaredExports: true,
        createImportExpressions: true,
      });
      return { root: lower(program), hasErrors: false };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return { root: UNKNOWN_NODE, hasErrors: true };
}
