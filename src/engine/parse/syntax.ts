/** The syntax tree that Python and JavaScript are both lowered to. It keeps only what data flow depends on. */

/** `choose` yields any one operand, `test` a Boolean, and `derive` an unknown value that depends on all operands. */
export type Operator = "concat" | "join-path" | "format" | "xor" | "reverse" | "choose" | "test" | "derive";

export interface Parameter {
  readonly pattern: SyntaxNode;
  readonly fallback?: SyntaxNode;
  /** It collects the remaining positional or keyword arguments. */
  readonly rest?: "positional" | "keyword";
}

/** An entry without a key is spread. */
export type Entry = readonly [key: SyntaxNode | undefined, value: SyntaxNode];

export interface FunctionNode {
  readonly type: "function";
  readonly parameters: readonly Parameter[];
  readonly body: SyntaxNode;
}

export interface CallNode {
  readonly type: "call";
  readonly callee: SyntaxNode;
  readonly args: readonly SyntaxNode[];
  readonly keywords: readonly Entry[];
  readonly start: number;
  readonly end: number;
}

export interface MemberNode {
  readonly type: "member";
  readonly object: SyntaxNode;
  readonly key: SyntaxNode;
}

export interface AssignNode {
  readonly type: "assign";
  /** A name, a member, or a list or record of targets. */
  readonly target: SyntaxNode;
  readonly value: SyntaxNode;
  /** A name is bound in the current scope, and not in the nearest scope that has it. */
  readonly isLocal: boolean;
  readonly start: number;
  readonly end: number;
}

export type SyntaxNode =
  | FunctionNode
  | CallNode
  | AssignNode
  | { readonly type: "literal"; readonly text: string }
  | { readonly type: "name"; readonly name: string }
  | MemberNode
  | { readonly type: "list"; readonly items: readonly SyntaxNode[] }
  | { readonly type: "record"; readonly entries: readonly Entry[] }
  | { readonly type: "spread" | "return" | "discard"; readonly value: SyntaxNode }
  | { readonly type: "operator"; readonly operator: Operator; readonly operands: readonly SyntaxNode[] }
  | { readonly type: "class"; readonly bases: readonly SyntaxNode[]; readonly body: SyntaxNode }
  | { readonly type: "import"; readonly module: string }
  /** Its value is the list of the values of `body`, so it is also a comprehension. */
  | { readonly type: "loop"; readonly target: SyntaxNode; readonly iterable: SyntaxNode; readonly body: SyntaxNode }
  | { readonly type: "block"; readonly body: readonly SyntaxNode[]; readonly isConditional: boolean };

export interface ParsedProgram {
  readonly root: SyntaxNode;
  readonly hasErrors: boolean;
}

export type Parser = (text: string, path: string) => ParsedProgram;

export const UNKNOWN_NODE: SyntaxNode = { type: "operator", operator: "derive", operands: [] };

export function createLiteral(text: string): SyntaxNode {
  return { type: "literal", text };
}

export function createName(name: string): SyntaxNode {
  return { type: "name", name };
}

export function createMember(object: SyntaxNode, key: string): SyntaxNode {
  return { type: "member", object, key: createLiteral(key) };
}

export function createOperator(operator: Operator, operands: readonly SyntaxNode[]): SyntaxNode {
  return { type: "operator", operator, operands };
}

export function createBlock(body: readonly SyntaxNode[], isConditional = false): SyntaxNode {
  return { type: "block", body, isConditional };
}

export function createBinding(target: SyntaxNode, value: SyntaxNode): AssignNode {
  return { type: "assign", target, value, isLocal: true, start: 0, end: 0 };
}
