/**
 * An abstract interpreter for the common syntax tree. It runs every branch once, inlines calls across functions and
 * files, and finally runs each function that nothing called.
 */
import type { Site } from "../document.ts";
import { TAINT, type Operation } from "../operation.ts";
import type { AssignNode, CallNode, Entry, FunctionNode, MemberNode, SyntaxNode } from "../parse/syntax.ts";
import { callExternal, type ApiTable } from "./api.ts";
import { applyOperator, getMember, listElements } from "./operators.ts";
import type { Runtime } from "./runtime.ts";
import {
  createList,
  createUnknown,
  createValue,
  deriveValue,
  isKnown,
  mergeValues,
  neutralizeHoles,
  type Value,
} from "./value.ts";

/** A parsed script or snippet. */
export interface Program {
  readonly root: SyntaxNode;
  /** Maps a range of the parsed text to its document. */
  readonly locate: (start: number, end: number) => Site;
}

interface Scope {
  readonly variables: Map<string, Value>;
  readonly parent: Scope | undefined;
  readonly program: Program;
  /** The object that `self` or `this` names. All instances of a class share one. */
  readonly instance?: Value;
  returned?: Value;
  /** Inside a branch, an assignment adds to what a variable may hold. */
  branchDepth: number;
}

const MAX_CALL_DEPTH = 24;
/** After this many runs, a function is run again only for arguments with new taint. */
const MAX_TOP_LEVEL_RUNS = 40;
const MAX_NESTED_RUNS = 8;
const STATUS_MEMBERS: ReadonlySet<string> = new Set("status status_code ok raise_for_status close catch".split(" "));
const NO_KEYWORDS: ReadonlyMap<string, Value> = new Map();

export class Interpreter {
  readonly #runtime: Runtime;
  readonly #apis: ApiTable;
  readonly #importModule: (name: string) => Value | undefined;
  readonly #uncalled = new Map<FunctionNode, Value>();
  readonly #runCounts = new Map<FunctionNode, number>();
  readonly #active = new Set<FunctionNode>();
  /** The requests whose response is in a variable that has not been read yet, by the response's `handle`. */
  readonly #unreadRequests = new Map<Value, readonly Operation[]>();
  /** The next node to be evaluated, when its value is dropped, or only asked for its status. */
  #discardedNode: SyntaxNode | undefined;

  /** `importModule` returns undefined for a module that the skill does not ship. */
  constructor(runtime: Runtime, apis: ApiTable, importModule: (name: string) => Value | undefined) {
    this.#runtime = runtime;
    this.#apis = apis;
    this.#importModule = importModule;
  }

  /** Fills `variables` with the top-level names of the program. */
  runProgram(program: Program, variables: Map<string, Value>): void {
    const exports = createUnknown(0, { fields: variables });
    const module = createUnknown(0, { fields: new Map([["exports", exports]]) });
    const predefined = new Map(Object.entries({ exports, module }));
    const parent: Scope = { variables: predefined, parent: undefined, program, branchDepth: 0 };
    this.#evaluate(program.root, { variables, parent, program, branchDepth: 0 });
    const replaced = module.fields?.get("exports") ?? exports;
    if (replaced.invoke) variables.set("default", replaced);
    else if (replaced !== exports) for (const [name, value] of replaced.fields ?? []) variables.set(name, value);
  }

  runUncalledFunctions(): void {
    for (const [node, value] of this.#uncalled) {
      this.#uncalled.delete(node);
      value.invoke?.(
        node.parameters
          .map(({ fallback }) => (fallback ? undefined : createUnknown(TAINT.input)))
          .filter((item) => item !== undefined),
      );
    }
  }

  #evaluate(node: SyntaxNode, scope: Scope): Value {
    this.#runtime.spendSteps(1);
    switch (node.type) {
      case "literal":
        return createValue(neutralizeHoles(node.text));
      case "name": {
        const value = this.#lookUpName(node.name, scope);
        if (value.handle && this.#discardedNode !== node)
          for (const request of this.#unreadRequests.get(value.handle) ?? []) request.isResultDiscarded = false;
        return value;
      }
      case "member":
        return getMember(this.#evaluateObject(node, scope), this.#evaluate(node.key, scope), this.#apis, this.#runtime);
      case "call":
        return this.#evaluateCall(node, scope);
      case "list":
        return createList(this.#evaluateItems(node.items, scope));
      case "record":
        return this.#evaluateEntries(node.entries, scope);
      case "operator": {
        const result = applyOperator(
          node.operator,
          node.operands.map((operand) => this.#evaluate(operand, scope)),
        );
        this.#runtime.spendSteps((result.text.length >> 6) + (result.items?.length ?? 0));
        return result;
      }
      case "assign": {
        const value =
          node.target.type === "name" ? this.#evaluateStored(node.value, scope) : this.#evaluate(node.value, scope);
        this.#assign(node.target, value, scope, node);
        return value;
      }
      case "function":
        return this.#createFunction(node, scope);
      case "class":
        return this.#createClass(node.bases, node.body, scope);
      case "import":
        return this.#import(node.module);
      case "loop": {
        const results = listElements(this.#evaluate(node.iterable, scope)).map((element) => {
          this.#assign(node.target, element, scope);
          return this.#evaluate(node.body, scope);
        });
        return createList(results);
      }
      case "block": {
        let last: Value | undefined;
        if (node.isConditional) scope.branchDepth++;
        for (const statement of node.body) last = this.#evaluate(statement, scope);
        if (node.isConditional) scope.branchDepth--;
        return last ?? createUnknown();
      }
      case "return": {
        const value = this.#evaluate(node.value, scope);
        return (scope.returned = mergeValues(scope.returned, value));
      }
      case "discard":
        this.#discardedNode = node.value;
        return this.#evaluate(node.value, scope);
      case "spread":
        return this.#evaluate(node.value, scope);
    }
  }

  #evaluateObject({ object, key }: MemberNode, scope: Scope): Value {
    if (key.type === "literal" && STATUS_MEMBERS.has(key.text)) this.#discardedNode = object;
    return this.#evaluate(object, scope);
  }

  /** A response that is stored in a variable counts as discarded until that variable is read. */
  #evaluateStored(node: SyntaxNode, scope: Scope): Value {
    const { operations } = this.#runtime;
    const start = operations.length;
    const value = this.#evaluate(node, scope);
    if (node.type !== "call" || value.api !== "response()" || !value.handle) return value;
    const requests = operations.slice(start).filter(({ site }) => site === this.#runtime.site);
    for (const request of requests) request.isResultDiscarded = true;
    this.#unreadRequests.set(value.handle, requests);
    return value;
  }

  #import(name: string): Value {
    return this.#importModule(name) ?? createUnknown(0, { api: name.replace(/^node:/, "").replaceAll("/", ".") });
  }

  #findScope(name: string, scope: Scope | undefined): Scope | undefined {
    return !scope || scope.variables.has(name) ? scope : this.#findScope(name, scope.parent);
  }

  #lookUpName(name: string, scope: Scope): Value {
    const value = this.#findScope(name, scope)?.variables.get(name);
    if (value) return value;
    if (name === "this" && scope.instance) return scope.instance;
    // `from module import *` binds the module to the name `*`.
    const wildcard = this.#findScope("*", scope)?.variables.get("*");
    const isImported = wildcard?.fields?.has(name) ?? this.#apis.functions.has(`${wildcard?.api}.${name}`);
    return getMember(
      wildcard && isImported ? wildcard : createUnknown(0, { api: "builtins" }),
      createValue(name),
      this.#apis,
      this.#runtime,
    );
  }

  #evaluateItems(nodes: readonly SyntaxNode[], scope: Scope): Value[] {
    // A loop, because `flatMap` is several times slower and this runs for every call.
    const items: Value[] = [];
    for (const node of nodes) {
      const value = this.#evaluate(node, scope);
      if (node.type !== "spread") items.push(value);
      else {
        this.#runtime.spendSteps(value.items?.length ?? 0);
        for (const item of value.items ?? [deriveValue([value])]) items.push(item);
      }
    }
    return items;
  }

  #evaluateEntries(entries: readonly Entry[], scope: Scope): Value {
    const fields = new Map<string, Value>();
    let taint = 0;
    for (const [keyNode, valueNode] of entries) {
      const value = this.#evaluate(valueNode, scope);
      if (keyNode) {
        const { text } = this.#evaluate(keyNode, scope);
        fields.set(text, mergeValues(fields.get(text), value));
      } else {
        this.#runtime.spendSteps(value.fields?.size ?? 0);
        for (const [name, field] of value.fields ?? []) fields.set(name, field);
        taint |= value.taint;
      }
    }
    return createUnknown(taint, { fields });
  }

  #assign(target: SyntaxNode, value: Value, scope: Scope, node?: AssignNode): void {
    if (target.type === "name") {
      const owner = (node && !node.isLocal ? this.#findScope(target.name, scope) : undefined) ?? scope;
      const isWeak = node !== undefined && (scope.branchDepth > 0 || owner !== scope);
      owner.variables.set(target.name, isWeak ? mergeValues(owner.variables.get(target.name), value) : value);
    } else if (target.type === "member") {
      const object = this.#evaluate(target.object, scope);
      const key = this.#evaluate(target.key, scope);
      if (node && (object.api === "os.environ" || object.api === "process.env")) {
        this.#runtime.site = scope.program.locate(node.start, node.end);
        this.#runtime.emit("set-variable", key.text, value);
      } else if (object.fields && isKnown(key)) {
        object.fields.set(key.text, key.text === "exports" ? value : mergeValues(object.fields.get(key.text), value));
      } else object.taint |= deriveValue([value]).taint;
    } else if (target.type === "list") {
      for (const [index, item] of target.items.entries()) {
        this.#assign(item, value.items?.[index] ?? deriveValue([value]), scope, node);
      }
    } else if (target.type === "record") {
      for (const [key, item] of target.entries) {
        const field = key ? getMember(value, this.#evaluate(key, scope), this.#apis, this.#runtime) : value;
        this.#assign(item, field, scope, node);
      }
    } else if (target.type === "spread") this.#assign(target.value, value, scope, node);
  }

  #evaluateCall(node: CallNode, scope: Scope): Value {
    const isResultDiscarded = this.#discardedNode === node;
    const runtime = this.#runtime;
    let receiver: Value | undefined;
    let method = "";
    let callee: Value;
    if (node.callee.type === "member") {
      receiver = this.#evaluateObject(node.callee, scope);
      const key = this.#evaluate(node.callee.key, scope);
      method = key.text;
      callee = getMember(receiver, key, this.#apis, runtime, true);
    } else callee = this.#evaluate(node.callee, scope);
    const args = this.#evaluateItems(node.args, scope);
    const keywords = node.keywords.length > 0 ? this.#evaluateEntries(node.keywords, scope).fields : undefined;
    const invoke = callee.invoke ?? callee.fields?.get("default")?.invoke;
    if (invoke) return invoke(args, keywords);
    runtime.site = scope.program.locate(node.start, node.end);
    runtime.isResultDiscarded = isResultDiscarded;
    const importModule = (name: string): Value => this.#import(name);
    const call = {
      runtime,
      apis: this.#apis,
      callee,
      receiver,
      method,
      args,
      keywords: keywords ?? NO_KEYWORDS,
      importModule,
    };
    const result = callExternal(call);
    runtime.spendSteps(4 + (result.text.length >> 6) + ((result.items?.length ?? 0) >> 2));
    return result;
  }

  #createFunction(node: FunctionNode, parent: Scope): Value {
    const results = new Map<number, Value>();
    const invoke: Value["invoke"] = (args, keywords = NO_KEYWORDS) => {
      const inputs = deriveValue([...args, ...keywords.values()]);
      const runCount = this.#runCounts.get(node) ?? 0;
      const cached = results.get(inputs.taint);
      if (this.#active.has(node) || this.#active.size >= MAX_CALL_DEPTH) return inputs;
      if (runCount >= (this.#active.size < 2 ? MAX_TOP_LEVEL_RUNS : MAX_NESTED_RUNS) && cached)
        return deriveValue([cached]);
      this.#runCounts.set(node, runCount + 1);
      this.#uncalled.delete(node);
      const { program, instance } = parent;
      const scope: Scope = { variables: new Map(), parent, program, instance, returned: undefined, branchDepth: 0 };
      this.#bindParameters(node, args, keywords, scope);
      const { site } = this.#runtime;
      this.#active.add(node);
      try {
        this.#evaluate(node.body, scope);
      } finally {
        this.#active.delete(node);
      }
      this.#runtime.site = site;
      const result = scope.returned ?? createUnknown();
      results.set(inputs.taint, result);
      return result;
    };
    const value = createUnknown(0, { invoke });
    if (!this.#runCounts.has(node)) this.#uncalled.set(node, value);
    return value;
  }

  #bindParameters(
    node: FunctionNode,
    args: readonly Value[],
    keywords: ReadonlyMap<string, Value>,
    scope: Scope,
  ): void {
    let index = 0;
    for (const { pattern, fallback, rest } of node.parameters) {
      const name = pattern.type === "name" ? pattern.name : "";
      let value: Value | undefined;
      if (name === "self" || name === "cls") value = scope.instance;
      else if (rest === "positional") value = createList(args.slice(index));
      else if (rest === "keyword") value = createUnknown(0, { fields: new Map(keywords) });
      else value = keywords.get(name) ?? args[index++];
      this.#assign(pattern, value ?? (fallback ? this.#evaluate(fallback, scope) : createUnknown()), scope);
    }
  }

  #createClass(bases: readonly SyntaxNode[], body: SyntaxNode, parent: Scope): Value {
    const baseValues = bases.map((base) => this.#evaluate(base, parent));
    const fields = new Map(baseValues.flatMap((base) => [...(base.fields ?? [])]));
    this.#runtime.spendSteps(fields.size);
    // The inherited members of a request handler hold the request.
    const instance = createUnknown(baseValues.some(({ taint }) => taint & TAINT.socket) ? TAINT.socket : 0, { fields });
    // Methods see the enclosing scope, and not each other's bare names, so the members are moved out afterwards.
    const scope: Scope = { variables: new Map(), parent, program: parent.program, instance, branchDepth: 0 };
    this.#evaluate(body, scope);
    for (const [name, member] of scope.variables) fields.set(name, member);
    scope.variables.clear();
    const invoke: Value["invoke"] = (args, keywords) => {
      const initialize = (fields.get("__init__") ?? fields.get("constructor"))?.invoke;
      if (initialize) initialize(args, keywords);
      else for (const [name, value] of keywords ?? []) fields.set(name, value);
      return instance;
    };
    return createUnknown(0, { fields, invoke });
  }
}
