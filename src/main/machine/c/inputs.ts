/** Inputs that are made when they are needed. Each is named after its series, its process and its place in the series. */
import type { NamedValues } from '../../../common/options';
import type { Span } from '../../../common/source';
import { and, lessOrEqual, numericFromJson, type Scalar } from '../../model/arithmetic';
import { rangeOf, type SizedType } from '../../model/fixed-width';
import type { Integer } from '../../model/numeric';
import type { IntrinsicStatement } from '../../model/statement';
import { inputTerm, Term } from '../../model/term';
import { typeName } from '../../model/type';
import type { Context } from '../context';
import { Stop } from '../stop';
import type { Value } from '../values/value';

const largestRandom = 2 ** 31 - 1;

/** Whether this input of a series, or a later one, was given a value. */
function isGivenFrom(inputs: Readonly<NamedValues>, prefix: string, number: number): boolean {
  const isLater = (name: string): boolean => name.startsWith(prefix) && Number(name.slice(prefix.length)) > number;
  return Object.hasOwn(inputs, prefix + number) || Object.keys(inputs).some(isLater);
}

/** All of one series have the same range, whichever execution draws them. */
function draw(context: Context, series: string, [least, greatest]: readonly Integer[], span: Span): Value {
  const [{ inputs, oracle }, { drawn }] = [context.environment, context.map];
  const [prefix, number] = [`${series}_${context.ownName()}_`, context.count(series)];
  const name = prefix + number;
  // Once only zeros are left they are not counted, so that a loop that draws them comes back to a state.
  if (oracle.othersAreZero && !isGivenFrom(inputs, prefix, number)) return 0;
  context.note(series, number + 1);
  if (!drawn.has(name)) drawn.set(name, inputTerm(name, 'int'));
  const value: Scalar | undefined = Object.hasOwn(inputs, name) ? numericFromJson(inputs[name]) : drawn.get(name);
  const fits = value === undefined ? 0 : and(lessOrEqual(least, value), lessOrEqual(value, greatest));
  if (fits instanceof Term) oracle.confine?.(fits);
  if (context.test(fits, span)) return value;
  throw new Stop('excluded', context.site(span), `${name} is out of its range`);
}

export function drawAny(context: Context, _: Value[], { lhs, span }: IntrinsicStatement): Value {
  const type = lhs!.type as SizedType;
  return draw(context, typeName(type).replaceAll(' ', '_'), rangeOf(type), span);
}

export function drawRandom(context: Context, _: Value[], { span }: IntrinsicStatement): Value {
  const { line } = context.site(span);
  const estimate = context.environment.estimator?.draw(line, largestRandom);
  return estimate ?? draw(context, `rand${line}`, [0, largestRandom], span);
}
