import { styleText } from 'node:util';
import { harmless } from '../../common/plain-text';
import { UserError } from '../../common/user-error';

export const exitStatus = { verified: 0, violation: 1, error: 2, incomplete: 3 } as const;

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow';

export const verdictStyles = { verified: 'green', violation: 'red', error: 'red', incomplete: 'yellow' } as const;

export interface Styled {
  readonly text: string;
  readonly style: Style;
}

/** Styles are kept apart from text until the text has been made harmless. */
export type Line = string | readonly (string | Styled)[];

export function styled(style: Style, text: string): Styled {
  return { style, text };
}

/** All that the commands write goes through here. */
export function print(lines: readonly Line[], stream: NodeJS.WriteStream = process.stdout): void {
  const colour = stream.isTTY && stream.hasColors();
  const render = (part: string | Styled): string => {
    if (typeof part === 'string') return harmless(part);
    return colour ? styleText(part.style, harmless(part.text), { stream }) : harmless(part.text);
  };
  stream.write(
    lines.map((line) => `${typeof line === 'string' ? render(line) : line.map(render).join('')}\n`).join(''),
  );
}

export function printJson(value: unknown): void {
  print([JSON.stringify(value)]);
}

export function printProblem(message: string): void {
  print([`minimp: ${message}`], process.stderr);
}

export function describeError(error: unknown): string {
  if (error instanceof UserError) return error.message;
  return `internal error, please report it: ${error instanceof Error ? error.stack : String(error)}`;
}

export function terminalWidth(): number {
  return Math.max(40, process.stdout.columns || Number(process.env.COLUMNS) || 120);
}

/** Breaks at spaces, and inside a word only if it is longer than a line. */
export function wrap(text: string, width: number): string[] {
  return harmless(text).match(new RegExp(`\\S.{0,${width - 1}}(?=\\s|$)|\\S{${width}}`, 'gu')) ?? [''];
}
