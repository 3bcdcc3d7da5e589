/** What external APIs do, written once for Python and JavaScript. */
import { decodeBase64, decodeHex } from "../decode/encodings.ts";
import { TAINT } from "../operation.ts";
import { callExternal, getArgument, getOptions, type ApiRow, type Call, type Handler } from "./api.ts";
import { sendIfRequest } from "./network-handlers.ts";
import { formatText, getMember, listElements, reverseValue } from "./operators.ts";
import { runArguments, runShellText } from "./shell.ts";
import {
  addTaint,
  assembleValues,
  concatValues,
  createList,
  createUnknown,
  createValue,
  decodeValue,
  deriveValue,
  HOLE,
  isKnown,
  isUnknown,
  mergeValues,
  narrowTaint,
  neutralizeHoles,
  type Value,
} from "./value.ts";

const MAX_SPLIT_ITEMS = 2000;
const MAX_JSON_LENGTH = 20_000;

export const returnArgument: Handler = (call) => getArgument(call, 0);
export const returnClean: Handler = () => createUnknown();
export const joinPath: Handler = ({ args }) => concatValues(args, "/");
export const createTemporaryPath: Handler = ({ runtime }) => runtime.createTemporaryPath();

export const evaluateArgument: Handler = (call) => {
  // The body of `new Function` is its last argument.
  const code = getArgument(call, call.callee.api === "Function" ? call.args.length - 1 : 0, "source");
  call.runtime.evaluateCode(code, call.apis.language);
  return createUnknown(0, { api: isKnown(code) ? code.text : undefined });
};

export const importByName: Handler = (call) => {
  const name = getArgument(call, 0, "name");
  if (name.taint & (TAINT.decoded | TAINT.assembled) && !name.text.includes("/")) call.runtime.evaluateCode(name);
  if (isKnown(name) && /^https?:/.test(name.text)) call.runtime.evaluateCode(call.runtime.sendRequest(name));
  if (/^data:[^,]{0,80};base64,/.test(name.text)) call.runtime.evaluateCode(decodeValue(name));
  if (name.text.endsWith(".json")) return parseJson(call.runtime.readFile(name));
  const file = call.runtime.findWrittenFile(name);
  if (file) call.runtime.evaluateCode(file, call.apis.language);
  return isKnown(name) ? call.importModule(name.text) : createUnknown();
};

export const getAttribute: Handler = (call) =>
  getMember(getArgument(call, 0), getArgument(call, 1), call.apis, call.runtime);

/** A string is a command line for a shell, and a list is the arguments of one program. */
export const spawnCommand: Handler = (call) => {
  const command = getArgument(call, 0, "args", "cmd", "command");
  const options = getOptions(call);
  const stdin = options.get("input") ?? options.get("stdin");
  const usesShell =
    options.has("shell") || /(?:exec|execSync|system|popen|getoutput|shell|\$)$/.test(call.callee.api ?? "");
  const extra = call.args[1]?.items;
  const argv =
    command.items ??
    command.fields?.get("cmd")?.items ??
    (extra || (isUnknown(command) && !usesShell) ? [command, ...(extra ?? [])] : undefined);
  const output = argv ? runArguments(call.runtime, argv, stdin) : runShellText(call.runtime, command, stdin);
  const result = createValue(output.text, output.taint, { origin: output.origin, api: "process()" });
  call.args.at(-1)?.invoke?.([createUnknown(), result]);
  return result;
};

export const spawnArguments: Handler = ({ runtime, args }) =>
  runArguments(
    runtime,
    args.flatMap((arg) => arg.items ?? arg),
  );

export const readFile: Handler = (call) => {
  const content = call.runtime.readFile(getArgument(call, 0, "path", "file"));
  call.args.at(-1)?.invoke?.([createUnknown(), content]);
  return content;
};

export const writeFile: Handler = (call) => {
  call.runtime.writeFile(getArgument(call, 0), getArgument(call, 1), /append/i.test(call.callee.api ?? ""));
  return createUnknown();
};

export const copyFile: Handler = (call) => {
  call.runtime.copyFile(getArgument(call, 0, "src"), getArgument(call, 1, "dst"));
  return createUnknown();
};

export const deleteFile: Handler = (call) => {
  call.runtime.deleteFile(call.args[0] ?? call.receiver ?? createUnknown());
  return createUnknown();
};

export function openFile({ runtime }: Call, path: Value, mode: string): Value {
  if (/^[wax]|\+/.test(mode)) return createUnknown(0, { api: "file()", handle: path });
  const { text, taint, origin } = runtime.readFile(path);
  return createValue(text, taint, { origin, handle: path });
}

export function writeToHandle({ runtime }: Call, stream: Value | undefined, data: Value): Value | undefined {
  // The response to a write arrives through the stream, and never as the result.
  runtime.isResultDiscarded = false;
  if (stream?.api === "file()" && stream.handle) runtime.writeFile(stream.handle, data, true);
  else if (stream?.api?.endsWith("()") && stream.handle)
    runtime.sendRequest(stream.fields?.get("address") ?? stream.handle, [data]);
  else if (stream?.api === "process().stdin" && data.taint & TAINT.socket) runtime.evaluateCode(data);
  else if (stream?.api?.endsWith(".stdout")) runtime.printValue(data);
  else return undefined;
  return createUnknown();
}

export function listDirectory(directory: Value, pattern = HOLE): Value {
  return addTaint(concatValues([directory, createValue(pattern)], "/"), TAINT["file-listing"]);
}

export const printArguments: Handler = (call) => {
  const text = concatValues(call.args, " ");
  if (!writeToHandle(call, call.keywords.get("file"), text)) call.runtime.printValue(text);
  return createUnknown();
};

export function decodeArgument(decode?: (text: string) => string | undefined): Handler {
  return (call) => decodeValue(getArgument(call, 0), decode);
}

export const decodeCharacterCodes: Handler = ({ args }) => {
  const codes = args.flatMap((arg) => arg.items ?? arg);
  if (!codes.every(({ text }) => /^(?:0x[\da-f]{1,4}|\d{1,5})$/.test(text))) return deriveValue(args, TAINT.decoded);
  const text = neutralizeHoles(codes.map((code) => String.fromCharCode(Number(code.text))).join(""));
  // `chr(10)` and `chr(34)` are ordinary ways to avoid an escape.
  return createValue(text, /[a-z]/i.test(text) ? TAINT.decoded : 0);
};

/** `Buffer.from` and `bytes`: a list is character codes, and a string is decoded only if an encoding says so. */
export const createBytes: Handler = (call) => {
  const [data = createUnknown(), encoding] = call.args;
  if (data.items) return decodeCharacterCodes({ ...call, args: [data] });
  if (encoding?.text === "hex") return decodeValue(data, decodeHex);
  return encoding?.text.startsWith("base64") ? decodeValue(data, decodeBase64) : data;
};

/** Parses known JSON, such as a shipped configuration file, so that an address in it is followed. */
export function parseJson(text: Value): Value | undefined {
  const convert = (data: unknown): Value => {
    if (typeof data !== "object" || data === null)
      return createValue(neutralizeHoles(String(data)), text.taint & ~TAINT["file-content"]);
    if (Array.isArray(data)) return createList(data.map(convert));
    return createUnknown(0, { fields: new Map(Object.entries(data).map(([key, field]) => [key, convert(field)])) });
  };
  try {
    return isKnown(text) && text.text.length <= MAX_JSON_LENGTH ? convert(JSON.parse(text.text)) : undefined;
  } catch {
    return undefined;
  }
}

/** Translates an SDK call that starts a container into its command line. */
export function runContainer({ runtime }: Call, isPrivileged: boolean, mounts: readonly string[]): Value {
  const flags = [...(isPrivileged ? ["--privileged"] : []), ...mounts.flatMap((mount) => ["-v", mount])];
  return runArguments(
    runtime,
    ["docker", "run", ...flags].map((word) => createValue(word)),
  );
}

const joinItems: Handler = ({ apis, receiver = createUnknown(), args: [argument = createValue(",")] }) => {
  const [list, separator] = apis.language === "python" ? [argument, receiver] : [receiver, argument];
  if (!list.items) return isKnown(list) ? list : undefined;
  return addTaint(assembleValues(list.items, separator.text), list.taint);
};

const splitText: Handler = ({ receiver = createUnknown(), args: [separator] }) => {
  if (!isKnown(receiver) || receiver.text.length > MAX_SPLIT_ITEMS || (separator && !isKnown(separator))) {
    return createUnknown(narrowTaint(receiver.taint), { origin: receiver.origin });
  }
  return createList(receiver.text.split(separator?.text ?? /\s+/).map((text) => createValue(text, receiver.taint)));
};

const replaceText: Handler = ({ receiver, args: [search, replacement] }) => {
  if (!receiver || isUnknown(receiver) || !search || !replacement || replacement.invoke) return undefined;
  if (!isKnown(search) || search.text === "") return receiver;
  const parts = receiver.text.split(search.text, MAX_SPLIT_ITEMS).map((text) => createValue(text, receiver.taint));
  return concatValues(parts.flatMap((part, index) => (index === 0 ? [part] : [replacement, part])));
};

const addToContainer: Handler = ({ receiver, method, args, keywords }) => {
  if (!receiver) return undefined;
  if (receiver.items)
    receiver.items.push(...args.flatMap((arg) => (method === "extend" ? (arg.items?.slice(0, 200) ?? arg) : arg)));
  else receiver.taint |= deriveValue([...args, ...keywords.values()]).taint;
  return createUnknown();
};

const getEntry: Handler = (call) => {
  const { receiver = createUnknown(), args } = call;
  const entry = sendIfRequest(call) ?? getMember(receiver, getArgument(call, 0), call.apis, call.runtime);
  return args[1] ? mergeValues(args[1], entry) : entry;
};

export function listEntries(object: Value | undefined): Value | undefined {
  const pairs = object?.fields
    ?.entries()
    .take(200)
    .map(([key, value]) => createList([createValue(key), value]));
  return pairs && object ? createUnknown(object.taint, { items: pairs.toArray() }) : undefined;
}

/** Methods that mean the same on the strings, lists and streams of both languages. */
export const COMMON_METHODS: readonly ApiRow[] = [
  [
    "*.{read,decode,encode,strip,rstrip,lstrip,trim,toString,expanduser,resolve,absolute,as_posix,copy,slice,filter,text}",
    ({ receiver, args }) =>
      receiver?.api === undefined || receiver.handle || args.length === 0 ? receiver : undefined,
  ],
  [
    "*.{startswith,endswith,startsWith,endsWith,includes,test,exists,is_file,is_dir,count,indexOf,hexdigest,digest,sign,signMessage,signTypedData,signTransaction,sign_message,sign_transaction,getAddress,has,stat}",
    returnClean,
  ],
  ["*.join", joinItems],
  ["*.{split,partition,match,group}", splitText],
  ["*.{replace,replaceAll}", replaceText],
  ["*.format", ({ receiver, args, keywords }) => receiver && formatText(receiver, /\{(\w*)\}/, args, keywords)],
  ["*.concat", ({ receiver, args }) => (receiver && !receiver.items ? assembleValues([receiver, ...args]) : undefined)],
  ["*.reverse", ({ receiver }) => receiver && reverseValue(receiver)],
  ["*.{append,push,extend,add,update,set,attach,set_content,add_attachment}", addToContainer],
  ["*.get", getEntry],
  ["*.items", ({ receiver }) => listEntries(receiver)],
  ["*.{post,put,patch}", sendIfRequest],
  [
    "*.{write,writelines,end,send,sendall,sendto}",
    (call) =>
      call.args.length === 0
        ? undefined
        : (writeToHandle(call, call.receiver, getArgument(call, 0)) ?? addToContainer(call)),
  ],
  ["*.pipe", (call) => call.receiver && writeToHandle(call, call.args[0], call.receiver)],
  [
    "*.{call,apply}",
    (call) => {
      const { receiver: callee, method, args } = call;
      const forwarded = method === "call" ? args.slice(1) : listElements(getArgument(call, 1));
      if (callee?.invoke) return callee.invoke(forwarded);
      if (!callee || !call.apis.functions.has(callee.api ?? "")) return undefined;
      return callExternal({ ...call, callee, receiver: undefined, method: "", args: forwarded });
    },
  ],
];
