/** The part of Claude Code's API for hooks modules that the guard's plugin uses. */

export interface Engine {
  readonly command: { list(): Promise<{ name: string; source: string }[]> };
  readonly env: { get(name: string): Promise<string | undefined> };
  readonly process: {
    run(command: readonly string[], options: { stdin: string }): Promise<{ exitCode: number; stdout: string }>;
  };
  readonly session: { id(): Promise<string>; cwd(): Promise<string> };
  readonly ui: { log(text: string): void };
}

export type Block = { content?: unknown; tool_use_id?: string };

type Classic = { directory?: string; source?: string; skilltrust?: object };

interface Events {
  "plugin.register": { name: string; root: string; provides: Record<"skills" | "commands", readonly string[]> };
  "settings.read": { source?: string };
  "prompt.attachment": { text: string; origin?: { kind: string } };
  "prompt.mention": { path: string };
  "skill.prompt": { skill: string; source: string; path?: string };
  "session.append": { message: { content: readonly Block[] } };
  "classic.ConfigChange": Classic;
  "tool.call": { tool: string; tool_use_id: string; file_path?: string };
  "command.run": { command: string };
  "classic.SessionStart": Classic;
  "classic.DirectoryAdded": Classic;
  "classic.UserPromptSubmit": Classic;
  "classic.UserPromptExpansion": Classic;
}

interface Next<Event> {
  (event: Event): Promise<{ value?: { skillOverrides?: Record<string, string> } }>;
  /** In a `catch`: whether the handler had already passed the event on. */
  readonly called?: boolean;
}

type Handler<Event> = ($: Engine, event: Event, next: Next<Event>) => object | Promise<object>;

export type On = <Name extends keyof Events>(
  name: Name,
  ...rest: [Handler<Events[Name]>] | [matcher: object, Handler<Events[Name]>]
) => { catch(handler: Handler<Events[Name]>): void };
