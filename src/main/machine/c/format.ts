/** `printf`'s formats. Text is a string of bytes here, and a list of bytes or a string literal in a program. */
import type { Integer } from '../../model/numeric';
import { formatTerm, Term } from '../../model/term';
import { placeName } from '../memory/block';
import { Aggregate } from '../values/aggregate';
import { type Place, Pointer, type Value } from '../values/value';

const conversion = /%([-+ #0']*)(\*|\d+)?(?:\.(\*|\d*))?(hh|h|ll|[lLjzt])?(.?)/gs;

export function itemsOf(list: Value): Value[] {
  return list instanceof Aggregate ? Array.from({ length: list.length }, (_, i) => list.get(i)) : [];
}

export function listOf(items: readonly Value[]): Value {
  return items.length === 0 ? 0 : Aggregate.from(items.length, (i) => items[i]).freeze();
}

export function isLiteral(value: Value): value is Pointer {
  return value instanceof Pointer && value.block.input !== null && value.offset >= 0 && value.offset < value.end;
}

export function bytesIn(text: Value): string {
  const codes = isLiteral(text)
    ? text.block.input!.slice(text.offset, text.block.input!.indexOf(0, text.offset))
    : null;
  return (codes ?? itemsOf(text)).map((code) => (code instanceof Term ? '?' : byte(code as number))).join('');
}

export function decoded(bytes: string): string {
  return Buffer.from(bytes, 'latin1').toString();
}

/** Without the fields that only the library sees. */
export function objectName(place: Place): string {
  return placeName(place).replace(/\.\$.*/, '');
}

function byte(code: number): string {
  return String.fromCharCode(code & 255);
}

interface Conversion {
  readonly flags: string;
  readonly width: number;
  readonly precision: number | null;
  readonly size: string;
  readonly letter: string;
  /** Which argument it converts. */
  readonly index: number;
}

/** Replaces each conversion in a format. `starred` gives the argument with that index as a width or precision. */
export function convertEach(
  format: string,
  starred: (index: number) => number,
  convert: (one: Conversion) => string,
): string {
  let next = 0;
  const amount = (written: string): number => (written === '*' ? starred(next++) : Number(written));
  return format.replace(conversion, (_, flags: string, wide = '', precise?: string, size = '', letter = '') => {
    if (letter === '%') return '%';
    const [width, digits] = [amount(wide), precise === undefined ? -1 : amount(precise)];
    const precision = digits < 0 ? null : digits;
    return convert({
      flags: flags + (width < 0 ? '-' : ''),
      width: Math.abs(width),
      precision,
      size,
      letter,
      index: next++,
    });
  });
}

function integerText(value: Integer, { flags, precision, size, letter }: Conversion): string {
  const bits = { hh: 8, h: 16, '': 32 }[size] ?? 64;
  const whole = BigInt(typeof value === 'bigint' ? value : Number.isFinite(value) ? Math.trunc(value) : 0);
  const number = 'di'.includes(letter) ? BigInt.asIntN(bits, whole) : BigInt.asUintN(bits, whole);
  const radix = { o: 8, x: 16, X: 16 }[letter] ?? 10;
  const digits = number === 0n && precision === 0 ? '' : (number < 0n ? -number : number).toString(radix);
  const prefix = flags.includes('#') && number !== 0n ? ({ 8: '0', 16: '0x' }[radix] ?? '') : '';
  return (number < 0n ? '-' : prefix) + digits.padStart(precision ?? 0, '0');
}

function exponential(value: number, digits: number): string {
  return value.toExponential(digits).replace(/e([+-])(\d)$/, 'e$10$2');
}

function fixed(value: number, digits: number): string {
  const options = { minimumFractionDigits: digits, maximumFractionDigits: digits, useGrouping: false };
  const isTie = Math.abs((value * 2 ** (digits + 1)) % 2) === 1;
  if (Math.abs(value) < 1e21 && !isTie) return value.toFixed(digits);
  return value.toLocaleString('en-US', { ...options, roundingMode: 'halfEven' } as Intl.NumberFormatOptions);
}

function floatingText(value: number, { precision, letter }: Conversion): string {
  if (!Number.isFinite(value)) return String(value).toLowerCase().replace('infinity', 'inf');
  const digits = Math.min(precision ?? 6, 100);
  if ('fF'.includes(letter)) return fixed(value, digits);
  if (!'gG'.includes(letter)) return exponential(value, digits);
  const text = exponential(value, Math.max(0, digits - 1));
  const exponent = Number(text.split('e')[1]);
  const plain = exponent >= -4 && exponent < Math.max(1, digits);
  return (plain ? fixed(value, Math.max(1, digits) - 1 - exponent) : text).replace(
    /\.0*(?=e|$)|(\.\d*?)0+(?=e|$)/,
    '$1',
  );
}

/** Null for a conversion that is not supported. */
export function convertedText(value: Value, one: Conversion): string | null {
  const { flags, width, precision, letter } = one;
  const padded = (text: string): string => (flags.includes('-') ? text.padEnd(width) : text.padStart(width));
  if (letter === 's') return padded(bytesIn(value).slice(0, precision ?? Infinity));
  if (!/[cpdiuoxXfFeEgG]/.test(letter)) return null;
  if (value instanceof Term) return padded(formatTerm(value));
  if (value instanceof Pointer) return padded(`&${objectName(value)}`);
  if (typeof value !== 'number' && typeof value !== 'bigint') return padded('?');
  if (letter === 'c') return padded(byte(Number(value)));
  if (letter === 'p') return padded(value === 0 ? '(nil)' : `0x${BigInt.asUintN(64, BigInt(value)).toString(16)}`);
  const floating = /[feg]/i.test(letter);
  let text = floating ? floatingText(Number(value), one) : integerText(value, one);
  if (!text.startsWith('-') && (floating || 'di'.includes(letter)))
    text = (/\+/.exec(flags) ?? / /.exec(flags) ?? '') + text;
  if (flags.includes('0') && !flags.includes('-') && (floating || precision === null)) {
    text = text.replace(/^(?:[-+ ]|0x)?/, (sign) => sign + '0'.repeat(Math.max(0, width - text.length)));
  }
  return padded(/[A-Z]/.test(letter) ? text.toUpperCase() : text);
}
