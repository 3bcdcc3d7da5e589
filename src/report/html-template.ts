import { escapeLine } from "../util/escape.ts";

/** Markup built by `html`. Any other interpolated value is escaped as text. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type HtmlValue = Html | string | number | false | null | undefined | readonly HtmlValue[];

/** A template tag that escapes interpolated values, including control and invisible characters. Quote attributes. */
export function html(markup: TemplateStringsArray, ...values: HtmlValue[]): Html {
  // The formatter indents templates, which would double the size of a long report.
  const parts = markup.map((part) => part.replace(/\n\s*/g, "\n"));
  return new Html(parts.reduce((source, part, index) => source + serializeValue(values[index - 1]) + part));
}

function serializeValue(value: HtmlValue): string {
  if (value instanceof Html) return value.source;
  if (value === false || value === null || value === undefined) return "";
  if (typeof value === "object") return value.map(serializeValue).join("");
  return escapeLine(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
