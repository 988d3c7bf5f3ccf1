// A search, its findings and their branches all have one program, and compiling a long one takes longer than replaying.

import type { Program } from '../../common/runs';
import { compile } from '../language/compile';
import type { Model } from '../model/model';

let latest: Model | undefined;

function textOf({ sources, options }: Program): string {
  return JSON.stringify([sources, options]);
}

/** Spares `modelOf` from compiling this model again. */
export function remember(model: Model): Model {
  return (latest = model);
}

/** The model of a trace's program. Throws a `CompileError`. */
export function modelOf(program: Program): Model {
  return latest && textOf(latest) === textOf(program) ? latest : remember(compile(program.sources, program.options));
}
