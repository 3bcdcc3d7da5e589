import { join } from "node:path";
import type { Environment } from "../../storage/environment.ts";

/** Each is relative to the system root. macOS uses the `linux` one unless it has its own. */
interface PlatformDirectories {
  readonly linux: string;
  readonly darwin?: string;
  readonly win32: string;
}

export function getSystemDirectory({ systemRoot }: Environment, directories: PlatformDirectories): string {
  const byPlatform: Partial<Record<NodeJS.Platform, string>> = directories;
  return join(systemRoot, byPlatform[process.platform] ?? directories.linux);
}
