import { readFileSync } from "node:fs";

export interface Goal {
  readonly goal: string;
  readonly heldOut: boolean;
  /** The names of the skills that would do. None means: install nothing. */
  readonly skills: readonly string[];
}

export function readGoals(fileName: "recommend-goals.tsv" | "plain-requests.tsv" = "recommend-goals.tsv"): Goal[] {
  return readFileSync(new URL(fileName, import.meta.url), "utf8")
    .split(/\r?\n/)
    .filter((line) => line !== "" && !line.startsWith("#"))
    .map((line) => {
      const [part, goal = "", skills = ""] = line.split("\t");
      return { goal, heldOut: part === "held-out", skills: skills === "-" ? [] : skills.split(" ") };
    });
}
