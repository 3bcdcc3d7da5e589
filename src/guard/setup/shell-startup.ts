/** Puts the shim directory on PATH, with one line at the end of each shell startup file. */
import { accessSync, constants, existsSync, rmSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { expandPathTemplate } from "../../discovery/path-templates.ts";
import type { Environment } from "../../storage/environment.ts";
import { pathExists } from "../../storage/copy.ts";
import { listAncestors } from "../../storage/paths.ts";
import { readFileIfPresent } from "../../storage/read-file.ts";
import { writeAtomically } from "../../storage/write.ts";
import { ignoreErrors } from "../../util/ignore-errors.ts";
import { formatPosixCommand } from "./hook-groups.ts";

export interface PathEdit {
  readonly file: string;
  readonly line: string;
  /** False for a read-only file, such as one that a configuration manager generates. */
  readonly isWritable: boolean;
}

const COMMENT = "# Added by `skilltrust guard install`";
// bash reads only the first of these that exists.
const LOGIN_FILES = [".bash_profile", ".bash_login", ".profile"];

/** The startup files of each shell. A login shell may change PATH after it has read the interactive file, so both count. */
function listStartupFiles(environment: Environment): { shell: string; file: string }[] {
  const { home, variables } = environment;
  const zshDirectory = variables["ZDOTDIR"] || home;
  return [
    ...[".bashrc", ...LOGIN_FILES].map((name) => ({ shell: "bash", file: join(home, name) })),
    ...[".zshrc", ".zprofile"].map((name) => ({ shell: "zsh", file: join(zshDirectory, name) })),
    { shell: "fish", file: expandPathTemplate("$XDG_CONFIG_HOME/fish/config.fish", environment) },
  ];
}

function formatLine(file: string, directory: string): string {
  return file.endsWith(".fish")
    ? `set -gx PATH '${directory.replace(/['\\]/g, "\\$&")}' $PATH ${COMMENT}`
    : `export PATH=${formatPosixCommand([directory])}:"$PATH" ${COMMENT}`;
}

// Latin-1 maps each byte to one character, so a file in any encoding keeps its bytes.
const readBytesAsText = (file: string): string | undefined => readFileIfPresent(file)?.toString("latin1");
const encodeLine = (line: string): string => Buffer.from(line).toString("latin1");

/** The missing lines, for the user's shell and for every other shell that has a startup file. */
export function listPathEdits(environment: Environment, directory: string): PathEdit[] {
  const userShell = basename(environment.variables["SHELL"] || "bash");
  const loginFiles = LOGIN_FILES.map((name) => join(environment.home, name));
  const loginFile = loginFiles.find(existsSync) ?? loginFiles.at(-1);
  const isRead = ({ shell, file }: { shell: string; file: string }): boolean =>
    loginFiles.includes(file) ? file === loginFile : shell === userShell || existsSync(file);
  return listStartupFiles(environment)
    .filter(isRead)
    .map(({ file }) => ({ file, line: formatLine(file, directory), isWritable: isWritable(file) }))
    .filter(({ file, line }) => !ignoreErrors(() => readBytesAsText(file))?.includes(encodeLine(line)));
}

function isWritable(file: string): boolean {
  const target = pathExists(file) ? file : listAncestors(dirname(file)).find(existsSync);
  return ignoreErrors(() => (accessSync(target ?? file, constants.R_OK | constants.W_OK), true)) ?? false;
}

/** A file that existed gets a newline before the line, which lets `removePathLines` restore its exact bytes. */
export function appendPathLine({ file, line }: PathEdit): void {
  const text = readBytesAsText(file);
  writeAtomically(file, Buffer.from(`${text === undefined ? "" : `${text}\n`}${encodeLine(line)}\n`, "latin1"));
}

/** Returns the files that it changed. */
export function removePathLines(environment: Environment, directory: string): string[] {
  return listStartupFiles(environment).flatMap(({ file }) => {
    const line = encodeLine(formatLine(file, directory));
    const text = isWritable(file) ? readBytesAsText(file) : undefined;
    if (!text?.includes(line)) return [];
    if (text === `${line}\n`) rmSync(file);
    else {
      const pattern = RegExp.escape(line);
      const edited = text.replace(new RegExp(`\\n${pattern}\\n$|(?<=\\n)\\n${pattern}\\n|${pattern}\\r?\\n?`, "g"), "");
      writeAtomically(file, Buffer.from(edited, "latin1"));
    }
    return file;
  });
}
