/** Syntax errors that come of habits from other languages, known by the text before the error and the text from it on. */
const habits: readonly (readonly [before: RegExp, after: RegExp, advice: string])[] = [
  [
    /\b(?:process|thread)\s+\w+\s*$/,
    /^\(/,
    "a process takes no parameters; to number the members of a family, write 'process worker[id : N]'",
  ],
  [
    /\b(?:shared|volatile)\s+(?:atomic|_Atomic)\s+$/,
    /^\w/,
    "there are no atomic types; put the statements in 'atomic { ... }'",
  ],
  [/==$/, /^>/, "there is no '==>'; write '!a || b'"],
  [/\bwhen\s*\([^;{}]*\)\s*$/, /^:/, "a guard is followed by its statement, with no ':'"],
  [/\bfor\s*\([\w\s]*$/, /^(?:in\b|:)/, "a 'for' is C's, as in 'for (int i = 0; i < n; i++)'"],
];

/** A statement of this kind, which reads as the start of a declaration where it does not belong. */
const misplaced = {
  inFunction: [/^(invariant|finally|reachable)\b(?!\s*[=(])/, "belongs at the top level; in a function, use 'assert'"],
  atTopLevel: [
    /^(assert|assume)\b/,
    "belongs in a process or function; at the top level, use 'invariant' or 'finally'",
  ],
} as const;

export function adviceOn(before: string, after: string, place: keyof typeof misplaced): string | undefined {
  const [pattern, advice] = misplaced[place];
  const statement = before.slice(Math.max(...[...';{}\n'].map((mark) => before.lastIndexOf(mark))) + 1);
  const keyword = pattern.exec(statement.trimStart())?.[1];
  if (keyword) return `'${keyword}' ${advice}`;
  return habits.find(([earlier, later]) => earlier.test(before) && later.test(after))?.[2];
}
