/** Claude Code truncates `description` and `when_to_use` together to this many characters. */
export const MAX_LISTED_DESCRIPTION_LENGTH = 1536;
