import { maskSecrets } from "../util/mask.ts";
import type { Assessment, Finding } from "./assessment.ts";

/** Masks every field that quotes the skill, whichever engine produced it. Each report passes through here. */
export function maskAssessment<Result extends Pick<Assessment, "findings" | "tools">>(assessment: Result): Result {
  return {
    ...assessment,
    findings: assessment.findings.map(maskFinding),
    tools: assessment.tools.map((tool) => maskSecrets(tool)),
  };
}

function maskFinding(finding: Finding): Finding {
  const { file, message, text, decoded } = finding;
  return {
    ...finding,
    // Only the detail quotes the skill. A title that ends in "secret:" would make the detail look like a value.
    message: message.replace(/(?<=: ).*/s, (detail) => maskSecrets(detail)),
    text: maskSecrets(text, file),
    ...(decoded !== undefined && { decoded: maskSecrets(decoded, file) }),
  };
}
