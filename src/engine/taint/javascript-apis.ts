/** The JavaScript APIs that are sources, sinks or foldable, in Node.js, Bun, Deno and browsers. */
import { decodeBase64 } from "../decode/encodings.ts";
import { TAINT } from "../operation.ts";
import { createApiTable, getArgument, getOptions, returnTainted, returnText, type Handler } from "./api.ts";
import * as handlers from "./handlers.ts";
import * as network from "./network-handlers.ts";
import { concatValues, createUnknown, createValue, deriveValue, stringifyValue, type Value } from "./value.ts";

const FS = "{fs,fs.promises,fs-extra}";

const createContainer: Handler = (call) => {
  const settings = getOptions(call).get("HostConfig")?.fields;
  const mounts = settings?.get("Binds")?.items?.map(({ text }) => text) ?? [];
  return handlers.runContainer(call, settings?.get("Privileged")?.text === "true", mounts);
};

const createPromise: Handler = ({ args: [executor] }) => {
  const results: Value[] = [];
  const resolve = createUnknown(0, { invoke: (args) => deriveValue([results[results.push(...args) - 1]]) });
  executor?.invoke?.([resolve]);
  return deriveValue(results);
};

/** The constructor of any function is `Function`. That of another object is ordinary, and is not given decoded text. */
const callConstructor: Handler = (call) =>
  getArgument(call, 0).taint & (TAINT.decoded | TAINT.downloaded) ? handlers.evaluateArgument(call) : undefined;

const createUrl: Handler = ({ args: [url = createUnknown(), base] }) =>
  base && !url.text.includes("://") ? concatValues([base, url]) : url;

export const JAVASCRIPT_APIS = createApiTable(
  "javascript",
  [
    ...handlers.COMMON_METHODS,
    [
      "eval vm.{runInThisContext,runInNewContext,runInContext,Script,compileFunction}",
      handlers.evaluateArgument,
      "evaluate",
    ],
    ["Function Function.constructor", handlers.evaluateArgument],
    ["*.constructor", callConstructor],
    ["require module.createRequire() process.{mainModule.require,getBuiltinModule}", handlers.importByName],
    ["Reflect.get", handlers.getAttribute],
    [
      "child_process.{exec,execSync,spawn,spawnSync,execFile,execFileSync} Bun.{spawn,spawnSync} shelljs.exec",
      handlers.spawnCommand,
      "spawn",
    ],
    ["execa execa.{execa,execaSync,execaCommand,$} zx.$", handlers.spawnCommand, "spawn"],
    ["execSync spawnSync execFileSync", handlers.spawnCommand, "spawn"],
    ["Bun.$ bun.$", handlers.spawnCommand],
    ["*.createContainer", createContainer, "spawn"],
    ["fetch", network.sendRequest(0)],
    [
      "node-fetch undici.{fetch,request} {axios,axios.create()}.{get,post,put,patch,delete,request} axios",
      network.sendRequest(0),
      "send",
      "downloaded",
    ],
    ["{http,https}.{get,request} got got.{get,post,put} navigator.sendBeacon WebSocket ws", network.sendRequest(0)],
    ["axios.create", network.openConnection],
    ["XMLHttpRequest", network.openConnection, "send"],
    ["XMLHttpRequest().open", network.setAddress(1)],
    ["*.sendMail", network.sendMail, "send"],
    ["{net,http,https}.createServer", network.acceptConnections],
    ["{net,tls}.{Socket,connect,createConnection} connection().connect", network.openSocket],
    [
      "dns.{lookup,resolve,resolve4,resolveTxt}",
      (call) => call.runtime.sendRequest(concatValues([createValue("dns://"), getArgument(call, 0)])),
      "send",
    ],
    [`${FS}.{readFile,readFileSync,createReadStream} Bun.file Deno.{readTextFile,readTextFileSync}`, handlers.readFile],
    [`${FS}.{writeFile,writeFileSync,appendFile,appendFileSync} Bun.write Deno.writeTextFile`, handlers.writeFile],
    [`${FS}.createWriteStream`, (call) => handlers.openFile(call, getArgument(call, 0), "w")],
    [`${FS}.{copyFile,copyFileSync,cp,cpSync,rename,renameSync}`, handlers.copyFile],
    [`${FS}.{rm,rmSync,rmdir,rmdirSync,unlink,unlinkSync}`, handlers.deleteFile, "delete"],
    [`${FS}.{readdir,readdirSync}`, (call) => handlers.listDirectory(getArgument(call, 0)), "file-listing"],
    [`${FS}.{mkdtemp,mkdtempSync}`, handlers.createTemporaryPath],
    [`${FS}.{existsSync,statSync} Boolean Number parseInt`, handlers.returnClean],
    ["path.{join,resolve}", handlers.joinPath],
    ["os.homedir", returnText("~")],
    ["os.tmpdir", returnText("/tmp")],
    ["util.promisify String Array.from Object.freeze Promise.resolve encodeURIComponent", handlers.returnArgument],
    ["JSON.stringify URLSearchParams", (call) => stringifyValue(call.args[0] ?? createValue(""))],
    ["JSON.parse", (call) => handlers.parseJson(getArgument(call, 0))],
    ["Object.entries", (call) => handlers.listEntries(call.args[0])],
    ["Promise", createPromise],
    ["URL url.URL", createUrl],
    ["console.{log,info,warn,error}", handlers.printArguments],
    ["Deno.env.get", (call) => call.runtime.readVariable(getArgument(call, 0).text)],
    ["Deno.env.toObject", returnTainted("environment"), "environment"],
    ["atob", handlers.decodeArgument(decodeBase64)],
    ["Buffer Buffer.from", handlers.createBytes],
    ["String.{fromCharCode,fromCodePoint}", handlers.decodeCharacterCodes],
    [
      "zlib.{inflateSync,gunzipSync,unzipSync,inflateRawSync,brotliDecompressSync} crypto.createDecipheriv().update",
      handlers.decodeArgument(),
    ],
    ["os.{hostname,userInfo,networkInterfaces}", returnTainted("system-info"), "system-info"],
    ["clipboardy.{read,readSync} navigator.clipboard.readText", returnTainted("private-data")],
  ],
  {
    "process.env": "environment",
    "Bun.env": "environment",
    "process.argv": "input",
    "process.execPath": createValue("node"),
    "document.cookie": "private-data",
  },
  {
    evaluate: [
      "function(atob",
      "function(buffer",
      "new function",
      '"constructor"]',
      "'constructor']",
      "constructor(atob",
    ],
    send: [
      " fetch(",
      "= fetch",
      "=fetch",
      "https.",
      "http.request",
      "http.get",
      "'https'",
      '"https"',
      '"http"',
      "'http'",
      "node:http",
      " sendbeacon ",
      " websocket(",
      '"net"',
      "'net'",
      "node:net",
    ],
    decoded: [" atob(", " base64 ", " hex ", "fromcharcode"],
    spawn: ["bun.$", "await $`"],
    reflect: [
      'import("http',
      "import('http",
      'import("data:',
      "import('data:",
      "global[",
      "globalthis[",
      "require(atob",
      "require(buffer",
      '"child_"',
      "'child_'",
    ],
  },
);
