/** Kept apart from the schemas in formats.ts, since every command needs these paths before it reads any file. */
import { dirname, join } from "node:path";
import type { Environment } from "./environment.ts";

export type DataDirectory = Pick<Environment, "dataDir">;

/** The directories that hold one file or subdirectory for each item. */
export const STORED_DIRECTORIES = {
  /** Beside the user's record, since an acceptance is as much a grant of trust. */
  acceptances: ({ recordFile }: Pick<Environment, "recordFile">) => join(dirname(recordFile), "skills.accepted"),
  /** Holds a snapshot of each skill's last trusted version, named by its digest. */
  history: ({ dataDir }: DataDirectory) => join(dataDir, "history"),
  /** Holds the audit log: `current.jsonl`, and the rotated files. */
  audit: ({ dataDir }: DataDirectory) => join(dataDir, "audit"),
  backups: ({ dataDir }: DataDirectory) => join(dataDir, "backups"),
  /** Holds the model's review of each skill hash, named by its digest. */
  modelReviews: ({ dataDir }: DataDirectory) => join(dataDir, "reviews"),
  plans: ({ dataDir }: DataDirectory) => join(dataDir, "plans"),
  appliedPlans: ({ dataDir }: DataDirectory) => join(dataDir, "applied-plans"),
  /** Holds an empty directory for each model review that is running through an agent CLI. */
  modelCalls: ({ dataDir }: DataDirectory) => join(dataDir, "model-calls"),
  quarantine: ({ dataDir }: DataDirectory) => join(dataDir, "quarantine"),
  /** Holds a pinned copy of the hook for each agent profile. */
  guard: ({ dataDir }: DataDirectory) => join(dataDir, "guard"),
  conversations: ({ dataDir }: DataDirectory, agent: string) => join(dataDir, "guard", "conversations", agent),
  launch: ({ dataDir }: DataDirectory, agent: string, id: string) =>
    join(dataDir, "guard", "launches", `${agent}-${id}`),
};

export function getInstallJournalPath({ dataDir }: DataDirectory): string {
  return join(dataDir, "placing.json");
}
