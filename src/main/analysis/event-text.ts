import type { Step } from '../../common/schedule';
import type { AccessView, TraceEvent } from '../../common/trace-source';
import type { Access } from '../machine/effects';
import type { Execution } from '../machine/execution';
import { blockName, type Cell, cellName, placeName } from '../machine/memory/block';
import type { Model } from '../model/model';
import { isMpiCall, mpiTransferText } from './mpi-text';
import { type RecordedEvent, spanOf } from './recording';
import { accessText, isOfProgram, namesOf, valueText } from './words';

/** What a step did, whether it was recorded or only previewed. */
interface Deed extends Pick<RecordedEvent, 'step' | 'accesses' | 'objects' | 'peers' | 'transfer' | 'call'> {
  readonly writes: readonly { readonly cell: Cell }[];
}

const accessesInText = 4;
const accessesInView = 64;

function plainText({ step, accesses: [access] }: Deed): string {
  if (!access) return `try to ${step.kind}`;
  const buffer = access.write ? ' (buffered)' : ' (own buffer)';
  return `${step.kind} ${accessText(access)}${access.buffered ? buffer : ''}`;
}

/** What many accesses come to, changes first: "x 0 → 1, y → 2, z = 3". */
function netText(accesses: readonly Access[]): string {
  const cells = new Map<Cell, { first: Access; written: Access | null }>();
  for (const access of accesses) {
    const { first = access, written = null } = cells.get(access.cell) ?? {};
    cells.set(access.cell, { first, written: access.write ? access : written });
  }
  const ordered = [...cells.values()].sort((a, b) => Number(!a.written) - Number(!b.written));
  const texts = ordered.slice(0, accessesInText).map(({ first, written }) => {
    if (!written) return accessText(first);
    return `${cellName(first.cell)} ${first.write ? '' : `${valueText(first)} `}→ ${valueText(written)}`;
  });
  return texts.join(', ') + (cells.size > accessesInText ? ', …' : '');
}

function transferText(model: Model, { step, transfer }: Deed): string {
  if (!transfer) return step.kind;
  const { from, to, message } = transfer;
  if (step.kind === 'flush') return `flush ${placeName(message.target!)} = ${valueText(message)}`;
  const peer = step.kind === 'send' ? `to ${namesOf(model, [to])}` : `from ${namesOf(model, [from])}`;
  const tag = message.tag === 0 ? '' : `, tag ${message.tag}`;
  const waits = step.kind === 'send' && step.choices[0] === 1 ? ', and wait' : '';
  return `${step.kind} ${valueText(message)} ${peer}${tag}${waits}`;
}

/** A step of the C library is named after the call, unless its kind says enough, as `lock` does. */
export function eventText(model: Model, deed: Deed): string {
  const { call, step, peers, objects, writes } = deed;
  if (!call || objects.length > 0 || ['join', 'arrive', 'depart', 'resume'].includes(step.kind))
    return deedText(model, deed);
  if (isMpiCall(call) && deed.transfer)
    return `${call}: ${mpiTransferText(model, step.kind === 'send', deed.transfer)}`;
  if (isMpiCall(call) && step.kind === 'choose') return `${call}: choose ${step.choices[0] ? 'to' : 'not to'} wait`;
  const accesses = deed.accesses.filter(({ cell }) => isOfProgram(cell));
  const block = writes.find(({ cell }) => cell.role === 'life')?.cell.block;
  const verb = { send: 'to ', receive: 'from ' }[step.kind as 'send'] ?? '';
  const details = [
    peers.length > 0 && verb + namesOf(model, peers),
    step.kind === 'read' || step.kind === 'write' ? accesses.length > 0 && plainText(deed) : netText(accesses),
    block && !block.internal && blockName(block),
  ].filter(Boolean);
  return details.length > 0 ? `${call}: ${details.join(', ')}` : call;
}

function deedText(model: Model, deed: Deed): string {
  const { step, accesses, objects, peers, writes } = deed;
  const { kind, choices } = step;
  const named = (verb: string, name: string | undefined): string => (name ? `${verb} ${name}` : verb);
  const object = objects[0] && cellName(objects[0]);
  switch (kind) {
    case 'read':
    case 'write':
      return plainText(deed);
    case 'atomic':
    case 'await':
    case 'select': {
      const chosen = kind === 'select' ? ` branch ${choices.at(-1)! + 1}` : choices.map((n) => ` chose ${n}`).join('');
      const done = netText(accesses) || objects.slice(0, accessesInText).map(cellName).join(', ');
      return `${kind}${chosen}${done && `: ${done}`}`;
    }
    case 'choose':
      return named(kind, choices.join());
    case 'trylock':
      return `${named(kind, object)}: ${writes.length > 0 ? 'taken' : 'refused'}`;
    case 'wait':
      return named('wait on', object) + (choices[0] === 1 ? ', to wake spuriously' : '');
    case 'wake':
      return objects[1] ? `wake on ${object}, lock ${cellName(objects[1])}` : kind;
    case 'notify':
    case 'notifyAll':
      return `${named(kind, object)}: wakes ${namesOf(model, peers) || 'no one'}`;
    case 'spawn':
    case 'join':
      return named(kind, namesOf(model, peers));
    case 'arrive':
      return 'arrive at barrier';
    case 'depart':
      return 'leave barrier';
    case 'send':
    case 'receive':
    case 'flush':
      return transferText(model, deed);
    case 'resume':
      return `resume: ${namesOf(model, peers)} has received`;
    case 'probe':
      return 'test a channel';
    case 'allocate':
    case 'deallocate': {
      const block = writes[0]?.cell.block;
      const verb = block?.variable ? (kind === 'allocate' ? 'declare' : 'end scope of') : kind;
      return named(verb, block ? blockName(block) : undefined);
    }
    default:
      return named(kind, object);
  }
}

/** The event that a possible step would give. */
export function previewOf(execution: Execution, step: Step): Pick<TraceEvent, 'text' | 'span'> {
  const effects = execution.preview(step);
  const writes = [...effects.writes.keys()].map((cell) => ({ cell }));
  return { text: eventText(execution.model, { ...effects, step, writes }), span: spanOf(effects) };
}

export function printedText(lines: readonly string[]): string {
  return lines.join('\n');
}

function accessView(access: Access): AccessView {
  const { write, cell, buffered } = access;
  return { kind: write ? 'write' : 'read', name: cellName(cell), value: valueText(access), buffered };
}

export function eventView(model: Model, event: RecordedEvent, effects: TraceEvent['effects']): TraceEvent {
  const { index, strand, step, span, causes, preempts } = event;
  return {
    index,
    pid: step.pid,
    strand,
    kind: step.kind,
    text: eventText(model, event),
    span,
    accesses: event.accesses
      .slice(0, accessesInView)
      .filter(({ cell }) => isOfProgram(cell))
      .map(accessView),
    causes,
    effects,
    printed: printedText(event.printed),
    preempts,
    fails: event.fails,
  };
}
