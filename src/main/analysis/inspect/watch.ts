import type { Watched } from '../../../common/debugger';
import { CompileError } from '../../language/compile';
import { compileExpression } from '../../language/watch';
import { compileType } from '../../machine/code/types';
import { type Frame, programFrames } from '../../machine/process-state';
import { Stop } from '../../machine/stop';
import { type Expression, isLhs } from '../../model/expression';
import type { Model, ModelFunction } from '../../model/model';
import type { Location } from '../../model/statement';
import { isAggregate } from '../../model/type';
import { placeOf } from './place';
import type { ValueViews } from './value-view';

/** Where an expression's names are looked up; null for the top level. */
export type Site = { readonly owner: ModelFunction; readonly location: Location } | null;

/** A watched local is looked for in this many callers. */
const framesSearched = 16;

/** Compiles what users type, once for each location. */
export class UserExpressions {
  private readonly compiled = new Map<Location | undefined, Map<string, Expression | CompileError>>();

  constructor(private readonly model: Model) {}

  at(site: Site, text: string): Expression | CompileError {
    const known = this.compiled.get(site?.location) ?? new Map<string, Expression | CompileError>();
    this.compiled.set(site?.location, known);
    if (!known.has(text)) known.set(text, this.compile(site, text));
    return known.get(text)!;
  }

  /** In the innermost frame that knows the expression's names, from this one outward; or else why it does not compile. */
  within(innermost: Frame | null, text: string): { expression: Expression; frame: Frame | null } | CompileError {
    let [frame, fault] = [innermost, undefined as CompileError | undefined];
    for (let calls = 1; ; frame = calls++ < framesSearched ? frame.caller : null) {
      const expression = this.at(frame?.at ?? null, text);
      if (!(expression instanceof CompileError)) return { expression, frame };
      fault ??= expression;
      if (!frame) return fault;
    }
  }

  private compile(site: Site, text: string): Expression | CompileError {
    try {
      return compileExpression(this.model, site?.owner ?? null, site?.location ?? null, text);
    } catch (error) {
      if (error instanceof CompileError) return error;
      throw error;
    }
  }
}

export function problemOf({ diagnostics }: CompileError): string {
  return diagnostics[0].message;
}

function watched(views: ValueViews, expression: Expression, text: string, pid: number, frame: Frame | null): Watched {
  const { execution } = views;
  const place = isLhs(expression) ? placeOf(execution, expression, pid, frame) : null;
  if (place && views.exists(place) && isAggregate(place.type)) return { value: views.of(place, text) };
  const value = execution.evaluate(expression, pid, frame);
  // Looking does no harm to a buffer that MPI is filling.
  if (value instanceof Stop)
    return place && value.kind === 'mpi-buffer' ? { value: views.of(place, text) } : { error: value.message };
  const type = execution.inspect(compileType(expression.type), expression.span, pid, frame);
  if (type instanceof Stop) return { error: type.message };
  // The value is the process's own view, which under weak memory may differ from what the place holds.
  const result = views.ofResult(text, type, value);
  return { value: place ? { ...views.of(place, text), text: result.text, term: result.term } : result };
}

/** `calls` counts outward from the innermost frame. */
export function watch(
  views: ValueViews,
  expressions: UserExpressions,
  pid: number,
  calls: number,
  text: string,
): Watched {
  const { execution } = views;
  const frame = [...programFrames(execution.process(pid).frame)][calls] ?? null;
  const found = expressions.within(frame, text);
  if (found instanceof CompileError) return { error: problemOf(found) };
  return watched(views, found.expression, text, pid, found.frame);
}
