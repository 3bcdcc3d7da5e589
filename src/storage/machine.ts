import { hostname, userInfo } from "node:os";

export interface MachineIdentity {
  /** The host name. */
  readonly machine: string;
  /** The account's name, from the operating system and not from a variable. */
  readonly user: string;
}

export function getMachineIdentity(): MachineIdentity {
  return { machine: hostname(), user: getAccountName() };
}

export function getAccountName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container can run under an id that has no account.
    return "unknown";
  }
}
