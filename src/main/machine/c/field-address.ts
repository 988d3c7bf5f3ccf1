/**
 * A circular list in the style of Linux pretends that its head is a field of one more element, and compares the
 * address of that field. So `&p->field` only counts bytes where `p` points to no such record.
 */
import { isLibrary } from '../../../common/source';
import { byteLayoutOf } from '../../model/bytes';
import type { LhsExpression } from '../../model/expression';
import type { RecordType } from '../../model/type';
import { compileExpression } from '../code/expressions';
import type { Evaluate } from '../code/instruction';
import { Pointer } from '../values/value';
import { byteType, objectAt } from './layout';
import { advanced, settled } from './pointers';

/** `address` serves for a field of a real record, and for any other place. */
export function compileFieldAddress(field: LhsExpression, address: Evaluate): Evaluate {
  let [whole, bytes] = [field, 0];
  for (; whole.kind === 'recordNavigation'; whole = whole.record) {
    bytes += byteLayoutOf(whole.record.type as RecordType).offsets[whole.field];
  }
  if (whole.kind !== 'dereference' || !('loose' in whole.pointer.type) || isLibrary(field.span)) return address;
  const [{ type, span }, evaluate] = [whole, compileExpression(whole.pointer)];
  return (context) => {
    const value = evaluate(context);
    if (!(value instanceof Pointer)) return address(context);
    const pointer = settled(context, value, type, span);
    const { block, offset, start, end, skew } = pointer;
    const isRecord = skew === 0 && offset >= start && offset < end && objectAt(block, offset, type);
    return isRecord ? address(context) : advanced(context, pointer, bytes, byteType, span);
  };
}
