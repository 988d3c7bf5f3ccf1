/** A step in a few words, short enough for a lane: "read counter = 0", "send 3 to sink". */
import type { StepKind } from '../../../common/schedule';
import { blockName, cellName, placeName } from '../../machine/memory/block';
import type { Model } from '../../model/model';
import { inputsOf, type NoopStatement, targetsOf } from '../../model/statement';
import { namesOf, sourceText } from '../words';
import { type Deed, namedInText, netText, plainText, quoteOf } from './deed';
import { libraryText } from './library-text';
import { valueText } from './value-text';

/** These say enough in a call of the C library too, as does any step on a mutex, condition variable or semaphore. */
const selfEvident: readonly StepKind[] = ['join', 'arrive', 'depart', 'resume'];

function named(verb: string, name: string | undefined): string {
  return name ? `${verb} ${name}` : verb;
}

/** What the step's statement works on, as it is written. */
function operandText(model: Model, { step, at }: Deed): string | undefined {
  const [statement] = at!.location.outgoing;
  const [operand] = step.kind === 'write' ? targetsOf(statement) : inputsOf(statement);
  return operand && sourceText(model, operand.span);
}

/** For a step that failed before it did anything. */
function attemptText(model: Model, deed: Deed): string {
  return named(`try to ${deed.step.kind}`, operandText(model, deed));
}

function branchText(model: Model, { step, at }: Deed): string {
  const choice = at!.owner.locations.find(({ kind, index }) => kind === 'choice' && index >= at!.location.index)!;
  const { guard } = choice.outgoing[step.choices.at(-1)!] as NoopStatement;
  return guard ? `select when (${sourceText(model, guard.span)})` : 'select else';
}

function transferText(model: Model, { step, transfer }: Deed): string {
  if (!transfer) return `try to ${step.kind}`;
  const { from, to, message } = transfer;
  if (step.kind === 'flush') return `flush ${placeName(message.target!)} = ${valueText(message)}`;
  const peer = step.kind === 'send' ? `to ${namesOf(model, [to])}` : `from ${namesOf(model, [from])}`;
  const tag = message.tag === 0 ? '' : `, tag ${message.tag}`;
  const waits = step.kind === 'send' && step.choices[0] === 1 ? ', and wait' : '';
  return `${step.kind} ${valueText(message)} ${peer}${tag}${waits}`;
}

function lifeText(model: Model, deed: Deed): string {
  const block = deed.writes[0]?.cell.block;
  if (!block) return deed.step.kind === 'allocate' ? 'allocate' : named('deallocate', operandText(model, deed));
  const ofVariable = deed.step.kind === 'allocate' ? 'declare' : 'end scope of';
  return `${block.variable ? ofVariable : deed.step.kind} ${blockName(block)}`;
}

export function eventText(model: Model, deed: Deed): string {
  const { step, call, accesses, objects, peers, writes } = deed;
  const { kind, choices } = step;
  if (call && objects.length === 0 && !selfEvident.includes(kind)) return libraryText(model, deed, call);
  const object = objects[0] && cellName(objects[0]);
  switch (kind) {
    case 'read':
    case 'write':
      return accesses.length > 0 ? plainText(accesses[0]) : attemptText(model, deed);
    case 'atomic':
    case 'await':
    case 'select': {
      const head = kind === 'select' ? branchText(model, deed) : kind + choices.map((n) => ` chose ${n}`).join('');
      const done = netText(accesses) || objects.slice(0, namedInText).map(cellName).join(', ');
      return done ? `${head}: ${done}` : head === 'atomic' ? quoteOf(model, deed) : head;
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
      return `${operandText(model, deed)}${deed.told === undefined ? '' : ` is ${deed.told !== 0}`}`;
    case 'allocate':
    case 'deallocate':
      return lifeText(model, deed);
    default:
      return named(kind, object);
  }
}
