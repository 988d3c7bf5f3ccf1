/** Words for what MPI's ranks post to each other. The tags and layouts are those of the C library's mpi/ folder. */
import { itemsOf } from '../../machine/c/format';
import type { Transfer } from '../../machine/effects';
import { formatValue } from '../../machine/values/json';
import type { Message, Value } from '../../machine/values/value';
import type { Model } from '../../model/model';
import { namesOf } from '../words';
import type { Deed } from './deed';

const [noticeTag, partTag] = [1, 2];
const valuesInText = 4;

/** Where a message holds the first of its values: in the list that follows its label. */
export const firstDatum = { offset: 1, items: [0] };

export function isMpiCall(call: string | null): boolean {
  return call?.startsWith('MPI_') ?? false;
}

/** Whether a step posts or takes a notice, which tells a sender that a receive is ready for it. */
export function carriesNotice({ call, transfer }: Pick<Deed, 'call' | 'transfer'>): boolean {
  return isMpiCall(call) && transfer?.message.tag === noticeTag;
}

function dataText(values: Value): string {
  const items = itemsOf(values);
  const texts = items.slice(0, valuesInText).map((value) => formatValue(value, { kind: 'cell' }));
  if (items.length <= 1) return texts[0] ?? 'no data';
  return `[${texts.join(', ')}${items.length > valuesInText ? ', …' : ''}]`;
}

export function mpiMessageText({ tag, value }: Message): string {
  const [label, values] = itemsOf(value);
  if (tag === noticeTag) return `readiness for ${(label as number) < 0 ? 'any tag' : `tag ${label as number}`}`;
  return tag === partTag ? dataText(values) : `${dataText(values)} with tag ${label as number}`;
}

export function mpiTransferText(model: Model, sends: boolean, { from, to, message }: Transfer): string {
  const text = mpiMessageText(message);
  return sends ? `send ${text} to ${namesOf(model, [to])}` : `receive ${text} from ${namesOf(model, [from])}`;
}

/** What a rank waits for, when it listens to a peer on that tag. */
export function mpiWaitText(call: string, tag: number, peer: string): string {
  const deed = tag === noticeTag ? 'receive' : tag === partTag ? 'take part' : 'send';
  return `waits in ${call} for ${peer} to ${deed}`;
}
