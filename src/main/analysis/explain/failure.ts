/** A failed statement or property: the values that it saw, and who wrote them. */
import type { OriginLink } from '../../../common/debugger';
import type { Finding } from '../../../common/result';
import type { Span } from '../../../common/source';
import type { Remark } from '../../../common/trace-source';
import type { Access } from '../../machine/effects';
import type { Cell } from '../../machine/memory/block';
import { type Frame, programFrames } from '../../machine/process-state';
import { Stop } from '../../machine/stop';
import type { Value } from '../../machine/values/value';
import { type Expression, isLhs, isShared, type LhsExpression, operandsOf, rootOf } from '../../model/expression';
import { inputsOf, targetsOf } from '../../model/statement';
import { isAggregate } from '../../model/type';
import { eventText } from '../event-text';
import { originOf } from '../inspect/origin';
import { idOf, isTemporary, placeOf } from '../inspect/place';
import { withoutPause } from '../pausable';
import type { RecordedEvent, Recording } from '../recording';
import { accessText, isOfProgram, listed, sourceText, stepName, valueText } from '../words';
import type { Account } from './explain';
import { finalText, lastWrites, remark } from './remarks';

const tracedValues = 3;
const tracedLinks = 6;
/** Beyond this many statements in one step, tracing a private value would hold up the explanation. */
const longestStepToTrace = 2000;

function contains(outer: Span, inner: Span): boolean {
  return outer.file === inner.file && outer.from <= inner.from && inner.to <= outer.to;
}

/** The shared reads that the process made in its last run of the statement, the last one of each operand. */
function readsIn(recording: Recording, pid: number, statement: Span): [RecordedEvent, Access][] {
  const reads = new Map<number, [RecordedEvent, Access]>();
  for (let event = recording.lastEventOf(pid); event; event = recording.events[event.previous ?? -1]) {
    const inside = event.accesses.filter(
      ({ write, span, cell }) => !write && isOfProgram(cell) && contains(statement, span),
    );
    if (inside.some(({ span }) => reads.has(span.from))) break;
    for (const access of inside) reads.set(access.span.from, [event, access]);
    if (!contains(statement, event.span)) break;
  }
  return [...reads].sort(([a], [b]) => a - b).map(([, read]) => read);
}

function isQuantified(expression: Expression): boolean {
  return expression.kind === 'variable'
    ? expression.variable.scope === 'bound'
    : operandsOf(expression).some(isQuantified);
}

/** The scalars that an expression reads without taking a step. */
function privateOperands(expression: Expression): LhsExpression[] {
  const inner = operandsOf(expression).flatMap(privateOperands);
  if (!isLhs(expression) || isShared(expression as Expression) || isAggregate(expression.type)) return inner;
  const root = rootOf(expression);
  const hidden = (root.kind === 'variable' && isTemporary(root.variable)) || isQuantified(expression);
  return hidden ? inner : [expression, ...inner];
}

/** Lowering may have spread the source statement over several locations. */
function operandsAt(frame: Frame): LhsExpression[] {
  const { owner, location: failed } = frame.at;
  const expressions = owner.locations
    .filter(({ span, index }) => index <= failed.index && contains(failed.span, span))
    .flatMap(({ condition, outgoing }) => [
      ...(condition ? [condition] : []),
      ...outgoing.flatMap((statement) => [...targetsOf(statement).flatMap(operandsOf), ...inputsOf(statement)]),
    ]);
  return expressions.flatMap(privateOperands);
}

function privateValues({ end, model }: Recording, pid: number, frame: Frame): string[] {
  return operandsAt(frame).flatMap((operand) => {
    const value = end.evaluate(operand, pid, frame);
    return value instanceof Stop ? [] : [`${sourceText(model, operand.span)} = ${valueText({ ...operand, value })}`];
  });
}

function withValues(values: readonly string[]): string {
  return values.length > 0 ? `, with ${listed([...new Set(values)])}` : '';
}

/** ", over a 1 that no process had read", where that is so. */
function overwritten(recording: Recording, writer: RecordedEvent, cell: Cell): string {
  const earlier = recording.findBefore(writer.index + 1, ({ index, accesses }) =>
    accesses.some((access) => access.cell === cell && (index < writer.index || !access.write)),
  );
  const last = earlier === writer ? undefined : earlier?.accesses.findLast((access) => access.cell === cell);
  return last?.write ? ` over a ${valueText(last)} that no process had read` : '';
}

function readingText(recording: Recording, reader: RecordedEvent, access: Access): string {
  const writer = recording.writerOf(reader, access);
  const reading = `${recording.nameOf(reader.step.pid)} reads ${accessText(access)}`;
  if (!writer) return `${reading}, which no process had written yet`;
  const name = writer.strand === reader.strand ? 'it' : recording.nameOf(writer.step.pid);
  const where = `on line ${writer.span.line} (${stepName(writer.index)})`;
  return `${reading}, which ${name} wrote ${where}${overwritten(recording, writer, access.cell)}`;
}

/** The reads and receives that the failed statement's private operands go back to. */
function privateSources(recording: Recording, pid: number, frame: Frame): Remark[] {
  if (recording.longestStep > longestStepToTrace) return [];
  const { end, events, model } = recording;
  const traced = { recording, concrete: recording, example: (value: Value) => value };
  const isObservation = ({ kind }: OriginLink): boolean => kind === 'read' || kind === 'receive';
  const remarks = new Map<number, Remark>();
  for (const operand of operandsAt(frame).slice(0, tracedValues)) {
    const place = placeOf(end, operand, pid, frame);
    const subject = place && { position: { step: events.length }, id: idOf(place) };
    const link = subject && withoutPause(originOf(traced, subject, tracedLinks)).links.find(isObservation);
    if (!link || remarks.has(link.event!)) continue;
    const event = events[link.event!];
    const access = event.accesses.find(({ span }) => span === link.span);
    const text = access ? readingText(recording, event, access) : link.text;
    remarks.set(
      event.index,
      remark(event, `${sourceText(model, operand.span)} comes from ${stepName(event.index)}: ${text}.`),
    );
  }
  return [...remarks.values()];
}

/** Where a block that is used too late came to its end. */
function freeingRemarks(recording: Recording, { block }: Stop): Remark[] {
  const event = block && recording.events.findLast(({ writes }) => writes.some(({ cell }) => cell === block.life));
  if (!event) return [];
  const text = `${recording.nameOf(event.step.pid)} ends the block's life on line ${event.span.line}`;
  return [remark(event, `${text}: ${eventText(recording.model, event)}.`)];
}

export function explainFailure(recording: Recording, { kind, line, message }: Finding): Account {
  const pid = recording.end.processes.findIndex(({ stop }) => stop?.kind === kind && stop.span.line === line);
  const process = recording.end.processes[pid];
  const frame = programFrames(process?.frame ?? null).next().value;
  if (!frame) return { headline: line === null ? message : `Line ${line} fails: ${message}` };
  const { span, outgoing } = frame.at.location;
  const reads = readsIn(recording, pid, span);
  const values = [...reads.map(([, access]) => accessText(access)), ...privateValues(recording, pid, frame)];
  const [name, where, statement] = [recording.nameOf(pid), `on line ${line}${withValues(values)}`, outgoing[0]];
  const last = recording.lastEventOf(pid);
  return {
    headline:
      kind === 'assertion' && statement.kind === 'assertion'
        ? `${name} fails the assertion ${statement.text} ${where}${statement.message ? `: ${statement.message}` : ''}`
        : `${name} fails ${where}: ${message}`,
    details: [
      ...reads
        .slice(0, tracedValues)
        .map(([event, access]) => remark(event, `${readingText(recording, event, access)}.`)),
      ...privateSources(recording, pid, frame),
      ...freeingRemarks(recording, process.stop!),
    ],
    culprits: last ? [last.index] : [],
  };
}

export function explainProperty(recording: Recording, { kind, line, message }: Finding): Account {
  const { machine, model, end } = recording;
  const index = model.properties.findIndex((property) => property.kind === kind && property.span.line === line);
  const [test] = machine.leaves(machine.propertyRoot(index, end.memory), end.memory);
  // A trace may go on past a broken invariant, and mend it.
  const cells = test.next.status === 'failed' ? test.reads.cells.filter(({ role }) => role === 'data') : [];
  const writes = lastWrites(recording, cells);
  const subject = kind === 'invariant' ? 'The invariant' : 'The final condition';
  return {
    headline: `${subject} ${message}${withValues(cells.map((cell) => finalText(recording, cell)))}`,
    details: writes,
    culprits: writes.slice(0, 1).map(({ event }) => event!),
  };
}
