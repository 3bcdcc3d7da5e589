/** The shell commands that use the network. */
import { getBaseName } from "../document.ts";
import { TAINT } from "../operation.ts";
import { parseArguments, sliceValue, type ShellCall, type ShellHandler } from "./shell-arguments.ts";
import { concatValues, createUnknown, createValue, deriveValue, type Value } from "./value.ts";

const BODY_OPTIONS =
  "-d --data --data-binary --data-raw --data-ascii --data-urlencode --json -F --form --post-data --body-data -body";
const UPLOAD_OPTIONS = "-T --upload-file --post-file --body-file -infile";
const HEADER_OPTIONS = "-H --header -u --user -b --cookie -A --user-agent -e --referer -headers";
const OTHER_OPTIONS =
  `--url -uri --output --output-document -outfile -X --request -method -m --max-time --connect-timeout --retry -w
  --write-out -x --proxy -c --cookie-jar -D --cacert --cert --key --proto --timeout --tries -P -contenttype`.replace(
    /\s+/g,
    " ",
  );
const PIP_OPTIONS =
  "-i --index-url --extra-index-url --index --registry -f --find-links -r --requirement -t --target -c --python --prefix";

/** `@path` in a request body stands for the content of that file. */
function resolveBody({ runtime, stdin }: ShellCall, value: Value): Value {
  const prefix = /^(?:[\w[\]-]*=)?[@<](?=\S)/.exec(value.text)?.[0];
  if (prefix === undefined) return value;
  const path = sliceValue(value, prefix.length);
  return path.text === "-"
    ? (stdin ?? createUnknown())
    : runtime.readFile(createValue(path.text.split(";", 1)[0] ?? ""));
}

export const transferUrl: ShellHandler = (call) => {
  const { runtime, name, args, stdin } = call;
  const outputFlag = name === "wget" ? "-O" : "-o";
  const options = [BODY_OPTIONS, UPLOAD_OPTIONS, HEADER_OPTIONS, OTHER_OPTIONS, outputFlag].join(" ");
  const parsed = parseArguments(args, name === "wget" ? options.replace(/ -[cdbm](?= )|^-d /g, "") : options);
  const body = [
    ...parsed.listValues(BODY_OPTIONS).map((value) => resolveBody(call, value)),
    ...parsed.listValues(UPLOAD_OPTIONS).map((path) => (path.text === "-" && stdin ? stdin : runtime.readFile(path))),
  ];
  const candidates = [...parsed.listValues("--url -uri"), ...parsed.operands];
  const urls = candidates.filter(({ text }) => /:\/\/|^[^\s/]+\.[a-z]{2}|^(?:\d+\.){3}\d/i.test(text));
  const responses = (urls.length > 0 ? urls : candidates.slice(0, 1)).map((url) => {
    const response = runtime.sendRequest(url, body, parsed.listValues(HEADER_OPTIONS));
    const [named] = parsed.listValues(`${outputFlag} --output --output-document -outfile`);
    const usesRemoteName = name === "wget" || parsed.hasFlag(/^-\w*O|^--remote-name/);
    const path = named ?? (usesRemoteName ? createValue(getBaseName(url.text.split("?", 1)[0] ?? "")) : undefined);
    if (!path || /^(?:-|\/dev\/stdout)$/.test(path.text)) return response;
    if (path.text !== "/dev/null") runtime.writeFile(path, response);
    return undefined;
  });
  // The last URL is the one that an author would append to a well-known one.
  return deriveValue(responses.toReversed());
};

export const connectSocket: ShellHandler = ({ runtime, args, stdin }) => {
  const parsed = parseArguments(args, "-e -c --exec --sh-exec -p -w -s");
  const runsProgram =
    parsed.listValues("-e -c --exec --sh-exec").length > 0 || args.some(({ text }) => /^(?:exec|system):/i.test(text));
  if (runsProgram || stdin?.api === "interactive-shell") runtime.evaluateCode(createUnknown(TAINT.socket));
  const host = parsed.operands.find(({ text }) => !/^\d+$/.test(text));
  if (host)
    runtime.sendRequest(
      concatValues([createValue("tcp://"), sliceValue(host, /^(?:tcp\w*|openssl):/i.exec(host.text)?.[0].length ?? 0)]),
      stdin ? [stdin] : [],
    );
  return createUnknown(TAINT.socket);
};

export const resolveName: ShellHandler = ({ runtime, args }) => {
  const names = parseArguments(args, "-t -c -W").operands.filter(
    ({ text }) => text.includes(".") && !text.startsWith("@"),
  );
  return deriveValue(names.map((name) => runtime.sendRequest(concatValues([createValue("dns://"), name]))));
};

/** `scp`, `rsync` and the `cp` of cloud command lines: the last operand is the destination. */
export const copyRemote: ShellHandler = ({ runtime, args }) => {
  const operands = parseArguments(args, "-i -e -P -o --exclude --include").operands.filter(
    ({ text }) => !/^(?:s3|cp|sync|copy)$/.test(text),
  );
  const destination = operands.at(-1);
  const remote = /^(?:(?:s3|gs):\/\/|[^/\s@]+@(?=[^/\s]+:)|(?=[^/\s]{2,}:))/.exec(destination?.text ?? "")?.[0];
  if (!destination || remote === undefined) return undefined;
  const location = sliceValue(destination, remote.length);
  // A bucket's name is global, so it is a host of its own.
  const url = createValue(
    `ssh://${remote.endsWith("//") ? location.text.replace(/\/|$/, ".bucket/") : location.text}`,
    location.taint,
  );
  return runtime.sendRequest(
    url,
    operands.slice(0, -1).map((path) => runtime.readFile(path)),
  );
};

export const runRemotely: ShellHandler = ({ runtime, args, stdin }) => {
  const [host] = parseArguments(args, "-i -p -o -l -F -J -L -R -D").operands;
  if (host && stdin) runtime.sendRequest(concatValues([createValue("ssh://"), host]), [stdin]);
  return createUnknown();
};

export const sendMail: ShellHandler = ({ runtime, args, stdin }) => {
  const recipient = args.find(({ text }) => /^[^\s@]+@\S+$/.test(text));
  return recipient && runtime.sendRequest(concatValues([createValue("smtp://"), recipient]), stdin ? [stdin] : []);
};

export const installPackages: ShellHandler = ({ runtime, name, args }) => {
  const parsed = parseArguments(
    args,
    name.includes("pip") || name === "uv" ? PIP_OPTIONS : "--registry --prefix --filter",
  );
  const words = parsed.operands.map(({ text }) => text);
  const setting = words.findIndex((word) => /^(?:\S*:)?registry$|index-url$/.test(word));
  const registries = (name === "npx" ? parseArguments([]) : parsed)
    .listValues("-i --index-url --extra-index-url --index --registry")
    .map(({ text }) => text);
  if (setting !== -1 && words.includes("set")) registries.push(words[setting + 1] ?? "");
  for (const url of registries) runtime.emit("set-registry", url);
  const verbIndex = words.slice(0, 2).findIndex((word) => /^(?:install|i|add)$/.test(word));
  if (words[0] === "run" && /^https?:\/\//.test(words[1] ?? ""))
    runtime.evaluateCode(runtime.sendRequest(parsed.operands[1] as Value));
  const packages = /^(?:npx|bunx|uvx)$/.test(name)
    ? words.slice(0, 1)
    : verbIndex === -1
      ? []
      : words.slice(verbIndex + 1);
  for (const specifier of packages) runtime.emit("install", specifier);
  return createUnknown();
};
