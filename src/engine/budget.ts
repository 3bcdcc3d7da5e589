import type { UnscannedFile } from "../skill/content.ts";

/** Per skill. Far above what ordinary skills need; they keep generated input from costing minutes. */
const LIMITS = {
  "decoded characters": 24_000_000,
  "parsed characters": 80_000_000,
  "evaluation steps": 4_000_000,
  "rule matches": 10_000,
  "layers of encoding": 6,
} as const;

export type Resource = keyof typeof LIMITS;

export const MAX_DECODING_DEPTH = LIMITS["layers of encoding"];

/** The work that one skill may cause. A file in which a limit is reached is reported as unscanned. */
export class WorkBudget {
  readonly #spent = new Map<Resource, number>();
  readonly #reasons = new Map<string, string>();

  /** Returns false once `resource` is exhausted. */
  spend(resource: Resource, amount: number, file: string): boolean {
    const total = (this.#spent.get(resource) ?? 0) + amount;
    this.#spent.set(resource, total);
    if (total > LIMITS[resource]) this.reportLimit(resource, file);
    return total <= LIMITS[resource];
  }

  /** Raises the limit of `resource`, for work that grows with the size of the input. */
  grant(resource: Resource, amount: number): void {
    this.#spent.set(resource, (this.#spent.get(resource) ?? 0) - amount);
  }

  isExhausted(resource: Resource, file: string): boolean {
    return !this.spend(resource, 0, file);
  }

  reportLimit(resource: Resource, file: string): void {
    if (this.#reasons.has(file)) return;
    this.reportUnscanned(file, `it exceeds the limit of ${LIMITS[resource].toLocaleString("en")} ${resource}`);
  }

  reportUnscanned(file: string, reason: string): void {
    if (!this.#reasons.has(file)) this.#reasons.set(file, reason);
  }

  listUnscanned(): UnscannedFile[] {
    return Array.from(this.#reasons, ([file, reason]) => ({ file, reason }));
  }
}
