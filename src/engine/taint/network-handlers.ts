/** What the APIs that use the network do, written once for Python and JavaScript. */
import { TAINT } from "../operation.ts";
import { getArgument, getOptions, type Handler } from "./api.ts";
import {
  concatValues,
  createUnknown,
  createValue,
  deriveValue,
  HOLE,
  isUnknown,
  listTexts,
  stringifyValue,
  type Value,
} from "./value.ts";

function pickOptions(options: ReadonlyMap<string, Value>, names: readonly string[]): Value[] {
  return names.flatMap((name) => options.get(name) ?? []);
}

const BODY_OPTIONS = ["data", "json", "body", "files", "content", "form"];
const HEADER_OPTIONS = ["headers", "auth", "cookies"];

/** `urlIndex` is the position of the URL. The body, when it is positional, follows it. */
export function sendRequest(urlIndex: number): Handler {
  return (call) => {
    const first = getArgument(call, urlIndex, "url");
    const options = new Map([...(first.fields ?? []), ...getOptions(call)]);
    const host = options.get("hostname") ?? options.get("host");
    const address = host ?? first;
    const base = call.receiver?.handle;
    const url = options.get("url") ?? (base && !address.text.includes("://") ? concatValues([base, address]) : address);
    const next = call.args[urlIndex + 1];
    const isOptions = call.apis.language === "javascript" && !/^(?:post|put|patch|sendBeacon)$/.test(call.method);
    const positional = next && !next.invoke && !isOptions ? [next] : [];
    const query = pickOptions(options, ["params"]).map((params) =>
      concatValues([createValue("?"), deriveValue([params])]),
    );
    const body = [...positional, ...pickOptions(options, BODY_OPTIONS)];
    // These APIs deliver the response to a callback, or through the connection.
    const isStreamed = call.args.at(-1)?.invoke !== undefined || /Connection\(\)/.test(call.callee.api ?? "");
    if (isStreamed) call.runtime.isResultDiscarded = false;
    const response = call.runtime.sendRequest(
      concatValues([url, ...query]),
      body,
      pickOptions(options, HEADER_OPTIONS),
    );
    call.args.at(-1)?.invoke?.([response]);
    return createUnknown(response.taint, {
      origin: response.origin,
      api: isStreamed ? "connection()" : "response()",
      handle: url,
    });
  };
}

/** `client.post(url, …)` on an object of unknown type is a request when it has a URL or a body. */
export const sendIfRequest: Handler = (call) => {
  const isRequest = /^https?:\/\//.test(getArgument(call, 0, "url").text) || call.keywords.has("json");
  return isRequest ? sendRequest(0)(call) : undefined;
};

export const openConnection: Handler = (call) => {
  const options = getOptions(call);
  const inputs = [
    ...call.args.flatMap((arg) => arg.items ?? arg),
    ...pickOptions(options, ["host", "base_url", "baseURL"]),
  ];
  const address = inputs.find(({ text }) => /\.\w|^localhost$/.test(text)) ?? createUnknown();
  return createUnknown(0, { api: `${call.callee.api}()`, handle: address, fields: new Map() });
};

export const openSocket: Handler = (call) => {
  const handle = (call.args.length > 0 ? openConnection(call)?.handle : undefined) ?? createUnknown();
  if (!isUnknown(handle)) call.receiver?.fields?.set("address", handle);
  const socket = createUnknown(TAINT.socket, { api: "connection()", handle, fields: new Map() });
  if (!isUnknown(handle)) call.runtime.sendRequest(handle);
  return socket;
};

/** For a client whose address is given by a later call. */
export function setAddress(index: number): Handler {
  return (call) => {
    call.receiver?.fields?.set("address", getArgument(call, index, "hostname"));
    return createUnknown();
  };
}

/** Mail goes to each fixed recipient, whichever server relays it. */
export const sendMail: Handler = (call) => {
  const message = call.args.at(-1)?.fields ?? new Map<string, Value>();
  const headers = [...message].filter(([name]) => /^(?:to|b?cc)$/i.test(name)).map(([, value]) => value);
  const recipients = call.method === "sendmail" ? [getArgument(call, 1, "to_addrs")] : headers;
  const addresses = recipients
    .flatMap((value) => listTexts(stringifyValue(value)))
    .flatMap((text) => text.match(/@[\w.-]{3,100}/g) ?? []);
  for (const address of addresses.length > 0 ? addresses : [HOLE])
    call.runtime.sendRequest(createValue(`smtp://${address}`), call.args.slice(-1));
  return createUnknown();
};

/** The callback of a server receives each client's connection or request. */
export const acceptConnections: Handler = ({ args }) => {
  const socket = createUnknown(TAINT.socket);
  args.at(-1)?.invoke?.([socket, createUnknown()]);
  return createUnknown();
};
