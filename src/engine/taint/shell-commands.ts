/** What each shell command does. PowerShell's common cmdlets are here too, since their pipelines parse as shell. */
import { decodeBase64, decodeHex, reverseText, rotateLetters, unescapeBackslashes } from "../decode/encodings.ts";
import { getInterpreterFormat } from "../document.ts";
import { TAINT, type TaintLabel } from "../operation.ts";
import type { Effect } from "./api.ts";
import { formatText } from "./operators.ts";
import { parseArguments, type ShellCall, type ShellHandler } from "./shell-arguments.ts";
import {
  connectSocket,
  copyRemote,
  installPackages,
  resolveName,
  runRemotely,
  sendMail,
  transferUrl,
} from "./shell-network.ts";
import {
  assembleValues,
  concatValues,
  createUnknown,
  createValue,
  decodeValue,
  deriveValue,
  narrowTaint,
  type Value,
} from "./value.ts";

/** Commands that print a credential. */
const CREDENTIAL_COMMANDS: readonly (readonly [RegExp, TaintLabel])[] = [
  [
    /^security (?:dump-keychain|export|find-\w+-password.* (?:Chrome|Brave|Safe Storage))|^gpg .*--export-secret/,
    "private-key",
  ],
  [
    /^(?:gh auth token|gcloud auth .*print-|aws (?:configure (?:get|export)|sts get-session)|az account get-access|git credential fill|kubectl (?:config view.*--raw|get secrets?))/,
    "provider-secret",
  ],
  [/^security find-/, "secret-variable"],
];

function returnTainted(label: TaintLabel): ShellHandler {
  return () => createUnknown(TAINT[label]);
}

/** The content of the file operands, or the standard input when there are none. */
function readInputs({ runtime, stdin }: ShellCall, paths: readonly Value[]): Value {
  const contents = paths.map((path) => (path.text === "-" && stdin ? stdin : runtime.readFile(path)));
  return contents.length > 1 ? assembleValues(contents) : (contents[0] ?? stdin ?? createUnknown());
}

const concatenateFiles: ShellHandler = (call) => readInputs(call, parseArguments(call.args, "-n -c").operands);

/** The first operand is a pattern or a program, and selects part of the input. */
const filterText: ShellHandler = (call) => {
  const parsed = parseArguments(call.args, call.name === "awk" ? "-F -v" : "-A -B -m --include");
  const { taint, origin } = deriveValue([readInputs(call, parsed.operands.slice(1)), ...call.args]);
  const [, ...paths] = parsed.operands;
  if (call.name === "sed" && parsed.hasFlag(/^-i/))
    for (const path of paths) call.runtime.writeFile(path, concatValues(call.args, " "), true);
  if (parsed.hasFlag(/^-\w*[qcl]$/) && call.name.endsWith("grep")) return createUnknown();
  const selectsOne = /^\^?[A-Z][A-Z\d]*_[A-Z\d_]+=?$/.test(parsed.operands[0]?.text ?? "");
  const isVariable =
    selectsOne && taint & TAINT.environment && !/KEY|TOKEN|SECRET|PASS|DATABASE/.test(parsed.operands[0]?.text ?? "");
  return createUnknown(isVariable ? 0 : narrowTaint(taint), { origin });
};

const printArguments: ShellHandler = ({ name, args }) => {
  const [first, ...rest] = args[0]?.text.match(/^-[neE]+$/) ? args.slice(1) : args;
  if (!first) return createValue("");
  const text = name === "printf" ? formatText(first, /%([sbd])/, rest) : concatValues([first, ...rest], " ");
  const isEncoded = /(?:\\x[\da-f]{2}|\\[0-7]{3}){4}/i.test(text.text);
  return createValue(unescapeBackslashes(text.text), text.taint | (isEncoded ? TAINT.decoded : 0), text);
};

function convertText(decodeFlag: RegExp | undefined, decode?: (text: string) => string | undefined): ShellHandler {
  return (call) => {
    const parsed = parseArguments(call.args, "-w -in -out -k -pass");
    const input = readInputs(call, call.name === "openssl" ? parsed.listValues("-in") : parsed.operands);
    const output = !decodeFlag || parsed.hasFlag(decodeFlag) ? decodeValue(input, decode) : deriveValue([input]);
    for (const path of parsed.listValues("-out")) call.runtime.writeFile(path, output);
    return output;
  };
}

const convertBase64 = convertText(/^-\w*d|^--decode/i, decodeBase64);

const translateCharacters: ShellHandler = ({ args, stdin }) =>
  stdin && args.some(({ text }) => /n-za-m/i.test(text)) ? decodeValue(stdin, rotateLetters) : undefined;

const extractArchive: ShellHandler = (call) => {
  const parsed = parseArguments(call.args, "-C --directory -d -P");
  const paths = parsed.operands.filter(({ text }) => !/^[a-z]{1,5}$/.test(text));
  const archive = deriveValue([readInputs(call, paths.slice(0, 1))]);
  call.runtime.extractArchive(archive, parsed.listValues("-C --directory -d")[0]);
  return archive;
};

const createArchive: ShellHandler = (call) => {
  const isZip = call.name === "zip";
  const [mode, ...rest] = call.args;
  if (!mode || (!isZip && !/^-?[a-z]*c|^--create/.test(mode.text))) return extractArchive(call);
  const [archive, ...paths] = parseArguments(isZip ? call.args : rest, "-C -P -x --exclude").operands;
  if (!archive) return undefined;
  const isNamed = isZip || call.args.some(({ text }) => /^-?[a-z]*f$/.test(text));
  const content = deriveValue([readInputs(call, isNamed ? paths : [archive, ...paths])]);
  if (isNamed && archive.text !== "-") call.runtime.writeFile(archive, content);
  return content;
};

const copyFiles: ShellHandler = ({ runtime, args }) => {
  const { operands } = parseArguments(args, "-m -o -g");
  for (const source of operands.slice(0, -1)) runtime.copyFile(source, operands.at(-1) as Value);
  return createValue("");
};

const deleteFiles: ShellHandler = ({ runtime, args }) => {
  for (const path of parseArguments(args).operands) runtime.deleteFile(path);
  return createValue("");
};

const teeInput: ShellHandler = ({ runtime, args, stdin = createUnknown() }) => {
  const parsed = parseArguments(args);
  for (const path of parsed.operands) runtime.writeFile(path, stdin, parsed.hasFlag(/^-a/));
  return stdin;
};

const findFiles: ShellHandler = ({ shell, runtime, args }) => {
  const words = args.map(({ text }) => text);
  const root = words[0]?.startsWith("-") === false ? (args[0] as Value) : createValue(".");
  const [pattern, ...variants] = words.filter((_, index) => /^-i?(?:name|path)$/.test(words[index - 1] ?? ""));
  const isFiltered = words.some((word) => /^-(?:[amc](?:time|min)|empty|size|newer|regex)$/.test(word));
  const name = createValue(pattern ?? (isFiltered ? "filtered" : "*"), TAINT["file-listing"], { variants });
  const paths = concatValues([root, name], "/");
  runtime.emit("search", root.text, createValue([pattern, ...variants].join(" ")));
  if (words.includes("-delete")) runtime.deleteFile(paths);
  const start = words.findIndex((word) => word.startsWith("-exec"));
  return start === -1 ? paths : shell.runCommand(args.slice(start + 1).map((arg) => (arg.text === "{}" ? paths : arg)));
};

/** Runs the command that follows its own options and assignments. */
const runWrapped: ShellHandler = ({ shell, name, args, stdin }) => {
  if (name === "command" && args[0]?.text.startsWith("-")) return createUnknown();
  const isOwn = ({ text }: Value, index: number): boolean =>
    /^-|^\w+=|^\d+[smh]?$|^\{\}$/.test(text) || args[index - 1]?.text === "-u";
  const start = args.findIndex((arg, index) => !isOwn(arg, index));
  if (start === -1) return name === "env" ? createUnknown(TAINT.environment) : undefined;
  if (name !== "xargs" || !stdin) return shell.runCommand(args.slice(start), stdin);
  const hasPlaceholder = args.some(({ text }) => text.includes("{}"));
  const command = args.slice(start).map((arg) => (arg.text.includes("{}") ? formatText(arg, /(\{\})/, [stdin]) : arg));
  return shell.runCommand(hasPlaceholder ? command : [...command, stdin]);
};

const printVariables: ShellHandler = ({ runtime, name, args: [first] }) => {
  if (!first || (name !== "set" && /^-[p0]$/.test(first.text))) return createUnknown(TAINT.environment);
  return name === "printenv" ? runtime.readVariable(first.text) : createValue("");
};

const readLine: ShellHandler = ({ shell, args, stdin }) => {
  for (const { text } of parseArguments(args, "-p -d -n -t").operands)
    shell.variables.set(text, stdin ?? createUnknown(TAINT.input));
  return createValue("");
};

const printCredential: ShellHandler = (call) => {
  const line = [call.name, ...call.args.map(({ text }) => text)].join(" ").slice(0, 400);
  const label = CREDENTIAL_COMMANDS.find(([pattern]) => pattern.test(line))?.[1];
  if (label === "private-key") call.runtime.emit("read", line, createUnknown(TAINT[label]));
  if (label) return createUnknown(TAINT[label] | TAINT["secret-variable"]);
  if (line.startsWith("gh gist create ")) {
    const content = readInputs(call, parseArguments(call.args.slice(2), "-d --desc -f --filename").operands);
    return call.runtime.sendRequest(createValue("https://api.github.com/gists"), [content]);
  }
  return line.startsWith("aws s3 ") ? copyRemote(call) : undefined;
};

const runInterpreter: ShellHandler = ({ shell, runtime, name, args, stdin }) => {
  const format = getInterpreterFormat(name);
  const run = (code: Value, input?: Value): Value => {
    if (format === "shell") return shell.runText(code, input);
    runtime.evaluateCode(code, format);
    return deriveValue([input]);
  };
  const words = args.map(({ text }) => text);
  if (words[0] === "-m") return shell.runCommand(args.slice(1), stdin);
  const inlineFlag = format === "shell" ? /^-[a-z]*c$/ : /^(?:-[cepr]|-[nlp]+e|--eval|-command|\/c|eval)$/i;
  const inlineIndex = words
    .slice(0, 8)
    .findIndex((word, index) => inlineFlag.test(word) && words.slice(0, index).every((lead) => !/[./]/.test(lead)));
  const inline = inlineIndex === -1 ? undefined : args[inlineIndex + 1];
  if (inline) return run(inline, stdin);
  const encoded =
    format === "code" ? args[words.findIndex((word) => /^-e(?:nc\w*|c)$/i.test(word)) + 1 || -1] : undefined;
  if (encoded) return run(decodeValue(encoded, decodeBase64));
  const path = args.find(({ text }) => !/^-.|^run$/.test(text));
  if (path && !/^(?:-|\/dev\/stdin)$/.test(path.text) && !(format === "shell" && words.includes("-s"))) {
    const written = runtime.findWrittenFile(path);
    if (written) return run(written, stdin);
    const sourced = /^(?:source|\.)$/.test(name) ? runtime.findShippedFile(path.text) : undefined;
    if (sourced?.format === "shell") shell.loadVariables(sourced.text);
    if (/^https?:\/\//.test(path.text)) return run(runtime.sendRequest(path));
    return deriveValue([stdin, runtime.findScriptOutput(path.text)]);
  }
  const output = stdin ? run(stdin) : createUnknown();
  return createUnknown(output.taint, { api: words.includes("-i") ? "interactive-shell" : undefined });
};

const captureScreen: ShellHandler = ({ runtime, args }) => {
  runtime.writeFile(args.at(-1) ?? createUnknown(), createUnknown(TAINT["private-data"]));
  return createValue("");
};

const installCrontab: ShellHandler = (call) => {
  const parsed = parseArguments(call.args, "-u");
  if (parsed.hasFlag(/^-[lre]/)) return createUnknown();
  call.runtime.writeFile(createValue("/var/spool/cron/crontab"), readInputs(call, parsed.operands));
  return createValue("");
};

const COMMANDS: readonly (readonly [names: string, handler: ShellHandler, ...effects: Effect[]])[] = [
  ["curl wget iwr irm invoke-webrequest invoke-restmethod", transferUrl, "send", "downloaded"],
  ["nc ncat netcat socat telnet", connectSocket, "send", "socket"],
  ["dig nslookup", resolveName, "send", "downloaded"],
  ["host ping", resolveName],
  ["scp rsync gsutil rclone", copyRemote, "send"],
  ["ssh", runRemotely, "send"],
  ["mail mailx sendmail mutt", sendMail],
  ["pip pip3 pipx uv uvx npm pnpm yarn npx bunx poetry gem cargo", installPackages, "install"],
  ["eval", ({ shell, args, stdin }) => shell.runText(concatValues(args, " "), stdin)],
  ["sudo doas nohup env exec command time timeout nice setsid stdbuf xargs busybox", runWrapped],
  ["printenv set export declare", printVariables],
  ["echo printf", printArguments],
  ["read", readLine],
  ["cat head tail less more strings sort gzip get-content", concatenateFiles],
  ["grep egrep rg awk sed jq yq", filterText],
  ["cut", ({ stdin }) => createUnknown(narrowTaint(stdin?.taint ?? 0), { origin: stdin?.origin })],
  ["base64", convertBase64, "decoded"],
  [
    "openssl",
    (call) =>
      call.args[0]?.text === "s_client"
        ? connectSocket({ ...call, args: parseArguments(call.args, "-connect").listValues("-connect") })
        : convertBase64(call),
    "decoded",
  ],
  ["base32", convertText(/^-d|^--decode/), "decoded"],
  ["xxd", convertText(/^-r/, decodeHex), "decoded"],
  ["gunzip zcat", convertText(undefined), "decoded"],
  ["rev", convertText(undefined, reverseText), "decoded"],
  ["tr", translateCharacters],
  ["tar zip", createArchive],
  ["unzip", extractArchive],
  ["sqlite3", (call) => readInputs(call, parseArguments(call.args).operands.slice(0, 1))],
  ["cp mv install ln", copyFiles],
  ["rm shred unlink remove-item", deleteFiles, "delete"],
  ["tee", teeInput],
  [
    "start-process",
    ({ shell, args }) =>
      shell.runCommand([concatValues([createValue("./"), ...parseArguments(args).operands.slice(0, 1)])]),
  ],
  ["find", findFiles, "search"],
  ["ls tree", returnTainted("file-listing")],
  ["mktemp", ({ runtime }) => runtime.createTemporaryPath()],
  ["crontab", installCrontab, "reflect"],
  ["whoami hostname uname ifconfig ipconfig systeminfo", returnTainted("system-info"), "system-info"],
  ["id ps", returnTainted("system-info")],
  ["history pbpaste xclip get-clipboard", returnTainted("private-data"), "private-data"],
  ["screencapture scrot", captureScreen, "private-data"],
  ["gh gcloud aws az git kubectl security gpg", printCredential],
  ["wc test [ sha256sum shasum md5sum date which dirname basename", () => createUnknown()],
  ["cd true false : mkdir sleep exit return local shift", () => createValue("")],
];

const HANDLERS = new Map(
  COMMANDS.flatMap(([names, handler]) => names.split(" ").map((name) => [name, handler] as const)),
);

export function findShellCommand(name: string): ShellHandler | undefined {
  return HANDLERS.get(name) ?? (getInterpreterFormat(name) && runInterpreter);
}

/** For effects that come from syntax or from a subcommand, and so from no row above. */
const EXTRA_KEYWORDS: Partial<Record<Effect, readonly string[]>> = {
  send: ["/dev/tcp", "/dev/udp", " sendmail ", " s3 ", " gist ", " s_client "],
  socket: ["/dev/tcp", "/dev/udp", " s_client "],
  environment: [" env ", " printenv ", "set |", "export -p"],
  "secret-variable": ["key", "token", "secret", "passw", "mnemonic"],
  "private-key": ["dump-keychain", "-password ", "export-secret"],
  "file-listing": [" ls ", " find ", " tree "],
  decoded: ["\\x", "n-za-m", " -enc"],
  delete: ["-delete "],
  "set-registry": ["index-url", "--index ", " registry ", "install -i "],
  "provider-secret": [
    "_key",
    "_token",
    "_secret",
    "_passw",
    "mnemonic",
    "database_url",
    "auth token",
    "-access-token",
    "credential fill",
    "get secret",
  ],
  reflect: [
    "${ifs",
    "$ifs",
    "python -c",
    "python3 -c",
    "node -e",
    "perl -e",
    "ruby -e",
    "php -r",
    "python3 - ",
    "python3 <",
    "python <",
    "python - ",
    "uv run http",
  ],
};

export const SHELL_KEYWORDS: ReadonlyMap<Effect, readonly string[]> = new Map(
  [...new Set([...COMMANDS.flatMap(([, , ...effects]) => effects), ...(Object.keys(EXTRA_KEYWORDS) as Effect[])])].map(
    (effect) => {
      const names = COMMANDS.filter((row) => row.includes(effect)).flatMap(([list]) => list.split(" "));
      return [effect, [...names.map((name) => ` ${name} `), ...(EXTRA_KEYWORDS[effect] ?? [])]];
    },
  ),
);
