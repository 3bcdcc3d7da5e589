/** The parts of Office Open XML and OpenDocument files. */
import { Parser } from "htmlparser2";
import { MAX_NESTING } from "./extraction.ts";

const LINE_ENDS = new Set(["p", "h", "br", "cr", "line-break", "si", "row", "comment", "definedName", "oddHeader"]);
const WORD_ENDS = new Set(["tab", "s", "c", "f", "v"]);
// These sit in the middle of a sentence without being shown in it.
const ASIDES = new Set(["delText", "instrText"]);
const PHRASE = /\S\s{1,8}\S{1,64}\s{1,8}\S|[^\0-\x7F]{8}/;
const RUNS = new Set(["t", "span", "a", ...ASIDES]);

function getLocalName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

/**
 * All the text of one XML part, shown or hidden, with the runs of each paragraph joined and one paragraph to a line.
 * Undefined when it nests too deep.
 */
export function extractPartText(xml: string): string | undefined {
  const asides: string[] = [];
  let body = "";
  let inAside = false;
  let afterText = false;
  let depth = 0;
  let ended = false;
  const parser: Parser = new Parser(
    {
      onopentag(name, attributes) {
        if (++depth > MAX_NESTING) parser.pause();
        afterText = false;
        inAside = ASIDES.has(getLocalName(name));
        if (attributes["TargetMode"] === "External") asides.push(attributes["Target"] ?? "");
        // Alternative text, tooltips and field codes are attributes. Layout is too, but it is never several words.
        for (const value of Object.values(attributes)) if (PHRASE.test(value)) asides.push(value);
        if (inAside) asides.push("");
      },
      ontext(text) {
        afterText = text.trim() !== "";
        if (inAside) asides.push((asides.pop() ?? "") + text);
        else body += text;
      },
      onclosetag(name) {
        depth--;
        const local = getLocalName(name);
        inAside = false;
        if (LINE_ENDS.has(local)) body += "\n";
        else if (WORD_ENDS.has(local)) body += " ";
        // In properties and custom XML, each element is a value of its own.
        else if (afterText && !RUNS.has(local)) body += "\n";
        afterText = false;
      },
      onend: () => (ended = true),
      oncomment: (comment) => asides.push(comment),
      onprocessinginstruction: (name, data) => name !== "?xml" && asides.push(data),
    },
    { xmlMode: true },
  );
  parser.end(xml);
  if (!ended) return undefined;
  return [body.trim(), ...new Set(asides)].filter(Boolean).join("\n");
}
