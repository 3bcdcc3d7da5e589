/** `count(1, "skill")` is "1 skill", and `count(2091, "skill")` is "2,091 skills". */
export function formatCount(amount: number, singular: string, plural: string = `${singular}s`): string {
  // Intl would cost every command several milliseconds of start-up.
  const digits = String(amount).replace(/\B(?=(?:\d{3}){1,5}$)/g, ",");
  return `${digits} ${amount === 1 ? singular : plural}`;
}

/** The same order in every locale. `<` compares UTF-16 units, which misplaces characters beyond U+FFFF. */
export function compareCodePoints(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let index = 0; index < shared; index++) {
    if (a.charCodeAt(index) !== b.charCodeAt(index)) return (a.codePointAt(index) ?? 0) - (b.codePointAt(index) ?? 0);
  }
  return a.length - b.length;
}
