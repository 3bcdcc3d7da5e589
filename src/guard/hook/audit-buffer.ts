/** Collects what one hook call decided, for one write to the audit log. */
import { describeDecision } from "../../load/audit-event.ts";
import type { SkillLocation } from "../../skill/location.ts";
import type { AuditEvent } from "../../storage/audit-log.ts";
import type { Decision } from "../../trust/decide.ts";
import { maskSecrets } from "../../util/mask.ts";

type BufferedEvent = Omit<AuditEvent, "agent">;

interface DecidedSkill {
  readonly location: SkillLocation;
  readonly decision: Decision;
  readonly version: { readonly hash: string | null };
}

/** Why the guard refused something other than one skill. */
type GuardRefusalCode = "protected-path" | "tampering" | "output-filtered" | "prompt-blocked" | "guard-error";

export class AuditBuffer {
  /** Keyed by the skill's path or by the code, so that a refusal replaces the `withhold` of the same skill. */
  readonly #events = new Map<string, BufferedEvent>();

  addSkill(
    event: "load" | "read" | "refuse" | "withhold",
    { location, decision, version }: DecidedSkill,
    cause?: Pick<BufferedEvent, "code" | "reason">,
  ): void {
    this.#events.set(location.realPath, { event, ...describeDecision(location, version.hash, decision), ...cause });
  }

  /** `statuses` are all the skills that the load could mean. `refusal` is the guard's message, if it refused. */
  addLoad(statuses: readonly DecidedSkill[], refusal: string | undefined): void {
    const untrusted = statuses.filter(({ decision }) => !decision.trusted);
    for (const status of untrusted.length > 0 ? untrusted : statuses) {
      if (refusal === undefined) this.addSkill("load", status);
      else if (untrusted.length > 0) this.addSkill("refuse", status);
      else this.addSkill("refuse", status, { code: "stale-conversation", reason: refusal });
    }
  }

  /** For a name that has no file, and so no hash. */
  addFilelessLoad(name: string, isAllowed: boolean): void {
    // A model chose the name, and may have copied it from a skill.
    const fields = { hash: null, name: /^[\w.:-]{1,64}$/.test(name) ? maskSecrets(name) : undefined };
    this.#events.set(
      name,
      isAllowed
        ? { event: "load", ...fields, code: "allowed-name", reason: "the user allows this name without a file" }
        : { event: "refuse", ...fields, code: "unknown-name", reason: "no file was found for this skill" },
    );
  }

  /** `reason` must be fixed text. Does nothing when an earlier refusal already explains this one. */
  addRefusal(code: GuardRefusalCode, reason: string): void {
    if (!this.#hasRefusal()) this.#events.set(code, { event: "refuse", hash: null, code, reason });
  }

  /** Returns `refusal`, which is undefined for a prompt that may proceed. */
  addPromptOutcome(refusal: string | undefined): string | undefined {
    if (refusal !== undefined) this.addRefusal("prompt-blocked", refusal);
    return refusal;
  }

  /** A refusal stops the whole action, so the trusted skills that it also named were not loaded or read. */
  listEvents(): BufferedEvent[] {
    const events = [...this.#events.values()];
    return this.#hasRefusal() ? events.filter(({ event }) => event !== "load" && event !== "read") : events;
  }

  #hasRefusal(): boolean {
    return this.#events.values().some(({ event }) => event === "refuse");
  }
}
