export const formatConfirmation = (planId: string): string => `INSTALL ${planId}`;

/** The Plan ID, when the text is a confirmation and nothing more. */
export function parseConfirmation(text: string): string | undefined {
  return /^INSTALL ([0-9a-f]{16})$/.exec(text)?.[1];
}
