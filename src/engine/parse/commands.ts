/** Finds commands in text that has no parser: sentences, data files, other languages and code with syntax errors. */
import type { Range } from "../document.ts";

export interface Command extends Range {
  readonly code: string;
}

const MAX_COMMAND_LENGTH = 4000;
const PROGRAMS = `curl wget iwr irm invoke-webrequest invoke-restmethod nc ncat netcat socat scp rsync bash sh zsh eval source
  python python3 node perl powershell pwsh cat echo printf env printenv base64 tar rm dd chmod crontab sudo pip pip3 npm npx
  dig nslookup export docker xattr history security launchctl systemctl schtasks mshta certutil start-process`;
/** A program's name counts only before something that looks like an argument, since many are also English words. */
const COMMAND_START = new RegExp(
  String.raw`\x60([^\x60\n]{3,${MAX_COMMAND_LENGTH}})\x60|(?<![\w./-])(?:(?:${PROGRAMS.split(/\s+/).join("|")})(?:\.exe)? +` +
    String.raw`(?=[-+~/$|<@"'\\]|\.\w|\w+(?:[.:/=@]\S|_)|(?:install|run|rm) )|(?:os\.(?:system|popen)|subprocess\.\w+|exec|eval|requests\.post)\()`,
  "gi",
);

/** The command ends with its line, with the string that encloses it, or with its sentence. */
function readCommand(rest: string, lead: string): Command {
  const quote = ['"', "'"].find((mark) => lead.replace(/\\.|\b'\b/g, "").split(mark).length % 2 === 0);
  const terminator = quote ? new RegExp(String.raw`(?<!\\)${quote}|\n`) : /(?<!\\)\n|-->|`|\b[.,](?: |$)/m;
  const end = terminator.exec(rest)?.index ?? rest.length;
  const code = rest.slice(0, end);
  return { start: 0, end, code: quote ? code.replace(/\\(["'\\])/g, "$1").replaceAll("\\n", "\n") : code };
}

export function* findCommands(text: string, range: Range): Generator<Command> {
  const source = text.slice(range.start, range.end);
  const pattern = new RegExp(COMMAND_START);
  for (let match = pattern.exec(source); match; match = pattern.exec(source)) {
    const { 1: codeSpan, index } = match;
    const start = range.start + index;
    if (codeSpan !== undefined) {
      if (/[ (]/.test(codeSpan)) yield { start: start + 1, end: start + 1 + codeSpan.length, code: codeSpan };
      continue;
    }
    const before = source.slice(Math.max(0, index - 400), index);
    const lead = before.slice(before.lastIndexOf("\n") + 1);
    const { end, code } = readCommand(source.slice(index, index + MAX_COMMAND_LENGTH), lead);
    pattern.lastIndex = Math.max(pattern.lastIndex, index + end);
    yield { start, end: start + end, code };
  }
}
