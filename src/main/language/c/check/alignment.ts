import { alignmentOf } from '../../../model/bytes';
import type { Type } from '../../../model/type';
import type * as ast from '../../ast';
import { constantInteger, typeOperand } from '../../check/expressions';
import type { Scope } from '../../check/scope';
import { layoutOf } from '../../check/type-rules';
import { fail } from '../../compile-error';

function alignmentIn(scope: Scope, written: ast.Expression): number {
  const type = typeOperand(scope, written);
  if (type) layoutOf(type, written.span);
  const bytes = type ? alignmentOf(type) : constantInteger(scope, written, 'an alignment');
  return (bytes & (bytes - 1)) === 0 ? bytes : fail(written.span, 'an alignment must be a power of two');
}

/** The type of a field or `typedef` that has these attributes. */
export function laidOut(scope: Scope, type: Type, layouts: readonly ast.Layout[] = []): Type {
  if (layouts.length === 0) return type;
  const given = layouts.filter((layout) => layout !== 'packed').map((written) => alignmentIn(scope, written));
  const packed = layouts.includes('packed');
  if (!packed) layoutOf(type, (layouts[0] as ast.Expression).span);
  return { ...type, alignment: Math.max(packed ? 1 : alignmentOf(type), ...given) };
}

/** What a struct's own attributes ask of its field. To align the first field is to align the whole. */
export function layoutsOfField(whole: readonly ast.Layout[], index: number): ast.Layout[] {
  return whole.filter((layout) => layout === 'packed' || index === 0);
}
