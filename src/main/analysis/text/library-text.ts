/** Words for the steps inside the C library, which say only what the program itself could notice. */
import { blockName } from '../../machine/memory/block';
import type { Model } from '../../model/model';
import { isOfProgram } from '../cells';
import { startFunctionOf } from '../threads';
import { namesOf } from '../words';
import { type Deed, netText, plainText, quoteOf } from './deed';
import { isMpiCall, mpiTransferText } from './mpi-text';

function detailsOf(model: Model, { step, peers, accesses, writes }: Deed): string[] {
  const seen = accesses.filter(({ cell }) => isOfProgram(cell));
  const block = writes.find(({ cell }) => cell.role === 'life')?.cell.block;
  return [
    namesOf(model, peers),
    step.kind === 'read' || step.kind === 'write' ? seen.map(plainText).join() : netText(seen),
    block && !block.internal ? blockName(block) : '',
  ].filter(Boolean);
}

export function libraryText(model: Model, deed: Deed, call: string): string {
  const { step, transfer, peers } = deed;
  if (isMpiCall(call) && transfer) return `${call}: ${mpiTransferText(model, step.kind === 'send', transfer)}`;
  if (isMpiCall(call) && step.kind === 'choose') return `${call}: choose ${step.choices[0] ? 'to' : 'not to'} wait`;
  const start = startFunctionOf(deed);
  if (start) return peers.length > 0 ? `${call}: ${namesOf(model, peers)} runs ${start.name}` : `enter ${start.name}`;
  const details = detailsOf(model, deed);
  if (details.length > 0) return `${call}: ${details.join(', ')}`;
  const quote = quoteOf(model, deed);
  return quote.startsWith(call) ? quote : call;
}
