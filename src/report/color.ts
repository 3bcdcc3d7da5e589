export type Color = "red" | "yellow" | "green" | "dim" | "bold";

/** Adds ANSI color codes. `text` must already be escaped. */
export type Colorize = (color: Color, text: string) => string;

export const NO_COLOR: Colorize = (_color, text) => text;
