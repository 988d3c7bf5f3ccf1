/** Explains why a text does not parse. After a repair that it trusts, it looks for more errors in the repaired text. */
import type { LRParser } from '@lezer/lr';
import { limits } from '../../../common/limits';
import type { Diagnostic } from '../../../common/source';
import type { SourceText } from '../source-text';
import { adviceOn } from './habits';
import { applied, bestRepair, firstToken, stopOf } from './repairs';
import { strayCharacters } from './stray-characters';

/** How far past an error a repair is tried, in characters. */
const horizon = 200;
/** Each further error costs another reading of the text before it, so a huge file gets fewer. */
const charactersToReread = 100_000;

const causes: readonly (readonly [RegExp, string])[] = [
  ...strayCharacters,
  [/^"(?!(?:[^"\\\n\r]|\\.)*")/, 'this string has no closing quote on its line'],
  [/^'(?!(?:[^'\\\n\r]|\\.)*')/, 'this character has no closing quote on its line'],
  [/^#/, "a line that starts with '#' belongs outside every function and declaration"],
];

/** What the text before an error holds: where its last item starts and where its last token ends. */
function survey(parser: LRParser, text: string): { itemStart: number; tokenEnd: number } {
  const found = { itemStart: 0, tokenEnd: text.trimEnd().length };
  const comments: { from: number; to: number }[] = [];
  let depth = 0;
  parser.parse(text).iterate({
    enter({ type, from, to }): void {
      depth++;
      if (type.isSkipped) comments.push({ from, to });
      else if (depth === 2 && /Definition$|Declaration$/.test(type.name)) found.itemStart = from;
    },
    leave: () => void depth--,
  });
  for (let last; (last = comments.pop()) && last.to >= found.tokenEnd;) {
    found.tokenEnd = text.slice(0, last.from).trimEnd().length;
  }
  return found;
}

function knownCause(text: string, stop: number): { at: number; message: string } | null {
  const rest = text.slice(stop, stop + 10 * horizon);
  const cause = causes.find(([pattern]) => pattern.test(rest));
  if (cause) return { at: stop, message: cause[1] };
  // Without its end, a comment is read as a division and a dereference.
  const comment = text.slice(0, stop + 3).lastIndexOf('/*');
  const unclosed = comment >= 0 && !text.includes('*/', comment + 2);
  const lineStart = (offset: number): number => text.slice(0, offset).search(/[^\n\r]{0,200}$/);
  if (unclosed && !/\/\/|"/.test(text.slice(lineStart(comment), comment))) {
    return { at: comment, message: "this comment has no closing '*/'" };
  }
  return null;
}

export function syntaxErrors(parser: LRParser, source: SourceText, firstStop: number): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  // The text still to be read, with its repairs, and what to add to an offset after the last repair.
  let text = source.text;
  let shift = 0;
  let reread = 0;
  const report = (from: number, to: number, message: string): Diagnostic[] => {
    diagnostics.push({ ...source.span(Math.max(0, from + shift), Math.max(0, to + shift)), message });
    return diagnostics;
  };
  for (let stop = firstStop; stop < Infinity; stop = stopOf(parser, text)) {
    const cause = knownCause(text, stop);
    if (cause) return report(cause.at, cause.at + 1, cause.message);
    const { itemStart, tokenEnd } = survey(parser, text.slice(0, stop));
    const before = text.slice(itemStart, stop);
    const after = text.slice(stop, stop + horizon);
    const token = firstToken(after);
    const advice = adviceOn(before.slice(-horizon), after, isInBraces(before) ? 'inFunction' : 'atTopLevel');
    if (advice) return report(stop, stop + token.length, advice);
    const repair = bestRepair(parser, before, tokenEnd - itemStart, after);
    if (!repair) return report(stop, stop + token.length, `unexpected ${token === '' ? 'end of file' : quoted(token)}`);
    const from = itemStart + repair.from;
    const message = repair.message + (token === '' ? ' at the end of the file' : '');
    // A semicolon is missing from the line of the token before it.
    const at = repair.insert.includes(';') && from < tokenEnd ? survey(parser, text.slice(0, from)).tokenEnd : from;
    report(at, at + repair.to - repair.from, message);
    reread += before.length;
    // After any other repair, the next error is too often its echo.
    const trusted = /[;)\]]/.test(repair.insert) && token !== '';
    if (!trusted || diagnostics.length === limits.diagnostics || reread > charactersToReread) break;
    text = applied(repair, before) + text.slice(stop);
    shift += itemStart - repair.insert.length;
  }
  return diagnostics;
}

function isInBraces(before: string): boolean {
  return before.split('{').length > before.split('}').length;
}

function quoted(token: string): string {
  if (/^[!-~]/.test(token)) return `'${token}'`;
  return `character U+${token.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}
