/** Apart from the schema, so that the hook does not bundle the converter. */
import * as z from "zod/mini";
import { createPolicySchema } from "./policy-schema.ts";

/** Draft 7, which every editor's YAML support reads. */
export function createPolicyJsonSchema(): object {
  return { title: "skilltrust policy", ...z.toJSONSchema(createPolicySchema(), { target: "draft-7" }) };
}
