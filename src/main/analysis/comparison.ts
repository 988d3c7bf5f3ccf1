/**
 * Two traces side by side. An event's twin is the same process's step of the same kind on the same line, for the same
 * time. The longest series of twins that both traces have in the same order share rows; every other event has its own.
 */
import { bisector } from 'd3';
import type { Comparison, ComparisonRow } from '../../common/debugger';
import type { Remark } from '../../common/trace-source';
import { counted } from '../../common/verdict';
import { remark } from './explain/account';
import type { Recording } from './recording';
import { eventText } from './text/event-text';

function keysOf(recording: Recording): string[] {
  const counts = new Map<string, number>();
  return recording.events.map(({ step, span }) => {
    const key = `${recording.nameOf(step.pid)} ${step.kind} ${span.line}`;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return `${key} ${count}`;
  });
}

/** The indices of a longest increasing subsequence, gaps aside. */
function longestIncreasing(values: readonly (number | undefined)[]): number[] {
  const ends: number[] = [];
  const earlier: (number | undefined)[] = new Array(values.length);
  const byValue = bisector((index: number) => values[index]);
  values.forEach((value, index) => {
    if (value === undefined) return;
    const length = byValue.left(ends, value);
    earlier[index] = ends[length - 1];
    ends[length] = index;
  });
  const indices: number[] = [];
  for (let index = ends.at(-1); index !== undefined; index = earlier[index]) indices.push(index);
  return indices.reverse();
}

function deedOf(recording: Recording, index: number): string {
  const event = recording.events[index];
  if (!event) return 'the trace ends';
  return `${recording.nameOf(event.step.pid)} does "${eventText(recording.model, event)}" on line ${event.span.line}`;
}

function partingRemark(left: Recording, right: Recording, shared: number): Remark {
  const agreement = shared === 0 ? 'At the first step' : `After ${counted(shared, 'step')} in common`;
  const text = `${agreement}, here ${deedOf(left, shared)}, while there ${deedOf(right, shared)}.`;
  return shared < left.events.length ? remark(left.events[shared], text) : { text, event: null, span: null };
}

export function compareTraces(left: Recording, right: Recording): Comparison {
  const places = new Map(keysOf(right).map((key, index) => [key, index]));
  const twins = keysOf(left).map((key) => places.get(key));
  const isSame = twins.map(
    (twin, index) =>
      twin !== undefined && eventText(left.model, left.events[index]) === eventText(right.model, right.events[twin]),
  );
  const rows: ComparisonRow[] = [];
  let [l, r] = [0, 0];
  const catchUp = (leftEnd: number, rightEnd: number): void => {
    while (l < leftEnd) rows.push({ left: l++, right: null, same: false });
    while (r < rightEnd) rows.push({ left: null, right: r++, same: false });
  };
  for (const index of longestIncreasing(twins)) {
    catchUp(index, twins[index]!);
    rows.push({ left: l++, right: r++, same: isSame[index] });
  }
  catchUp(left.events.length, right.events.length);

  const firstDifference = rows.findIndex(({ same }) => !same);
  if (firstDifference < 0) return { rows, firstDifference: null, remarks: [] };
  const remarks = [partingRemark(left, right, firstDifference)];
  const seen = twins.findIndex((twin, index) => twin !== undefined && !isSame[index]);
  if (seen >= 0 && (seen !== firstDifference || twins[seen] !== seen)) {
    const there = eventText(right.model, right.events[twins[seen]!]);
    remarks.push(
      remark(left.events[seen], `The first step to go differently: here ${deedOf(left, seen)}, and there "${there}".`),
    );
  }
  return { rows, firstDifference, remarks };
}
