/** Says in plain words what a trace shows. Everything is read off its last state, and then traced back. */
import type { Finding } from '../../../common/result';
import type { TraceLabel } from '../../../common/runs';
import type { Schedule } from '../../../common/schedule';
import type { Explanation, Remark, Wait } from '../../../common/trace-source';
import { counted, formatValues } from '../../../common/verdict';
import { raceLine, racesOf } from '../../machine/conclusion';
import { limitOf } from '../limit';
import type { Recording } from '../recording';
import { accessText } from '../text/value-text';
import type { Account } from './account';
import { explainFailure } from './failure';
import { spoiledWakes } from './notifies';
import { explainProperty } from './property';
import { type Bearing, lostUpdates, preemptions, threadRoles, unsharedMutex, wildcards } from './remarks';
import { explainStandstill, explainStuck } from './standstill';
import { overtakenWrites } from './store-buffers';

/** The trace ends with both accesses pending, so they are no events; the culprits are the steps that lead to them. */
function explainRace(recording: Recording, { line, message }: Finding): Account {
  const race = racesOf(recording.machine, recording.end.state).find(([a, b]) => raceLine(a.access, b.access) === line);
  const racing = (race ?? []).map(({ pid, access }, side): Wait => {
    const text = `${access.write ? 'write' : 'read'} ${accessText(access)}`;
    return { pid, text, on: [race![1 - side].pid], span: access.span };
  });
  const details = racing.map(({ pid, text, span }) => ({
    text: `${recording.nameOf(pid)} is about to ${text} on line ${span!.line}.`,
    event: recording.lastEventOf(pid)?.index ?? null,
    span,
  }));
  return {
    headline: `Data race: ${message}, and nothing orders the two`,
    racing,
    details,
    culprits: eventsOf(details),
  };
}

function explainLeftover(recording: Recording, { kind, line, message }: Finding): Account {
  const { end, events, machine } = recording;
  const culprit = events.find(
    ({ span, writes }) =>
      span.line === line &&
      writes.some(({ cell }) =>
        kind === 'leak'
          ? cell.role === 'life' && end.read(cell) !== 0
          : cell.role === 'message' && end.read(machine.map.control('taken', cell.pid, cell.peer, cell.number)) === 0,
      ),
  );
  return { headline: `All processes have finished, but ${message}`, culprits: culprit ? [culprit.index] : [] };
}

function explainFinding(recording: Recording, finding: Finding, { loopStart, expected }: Schedule): Account {
  switch (finding.kind) {
    case 'deadlock':
      return explainStandstill(recording, 'Deadlock');
    case 'livelock':
      return explainStandstill(recording, 'Livelock');
    case 'stuck':
      return explainStuck(recording, finding, loopStart ?? recording.events.length);
    case 'data-race':
      return explainRace(recording, finding);
    case 'leak':
    case 'unreceived-message':
      return explainLeftover(recording, finding);
    case 'invariant':
    case 'finally':
      return explainProperty(recording, finding);
    case 'not-equivalent':
      return {
        headline: `The outputs differ: ${finding.message}`,
        details: [{ text: `The spec gives ${formatValues(expected ?? {})}.`, event: null, span: null }],
      };
    default:
      return explainFailure(recording, finding);
  }
}

function explainPlain(recording: Recording, label: TraceLabel): Account {
  const { role, note, outcome } = label;
  const outputs = outcome && formatValues(outcome);
  const steps = counted(recording.events.length, 'step');
  if (role === 'reachable') return { headline: `This schedule reaches its goal in ${steps}${note ? `: ${note}` : ''}` };
  const limit = limitOf(recording.end, label);
  if (limit) return { headline: `This execution was cut short: ${limit}` };
  if (outcome) return { headline: `All processes finish and nothing fails${outputs ? `, with ${outputs}` : ''}` };
  return { headline: recording.events.length === 0 ? 'No step has been taken yet' : `Nothing has failed in ${steps}` };
}

/** A failure's causal past, by event. Where the program has come to rest or loops, every event has had its part. */
function pastOf(recording: Recording, account: Account, more: readonly Remark[]): Uint8Array | null {
  const { culprits = [], details = [], waits } = account;
  if (culprits.length === 0 || waits) return null;
  return recording.graph.pastOf([...culprits, ...eventsOf([...details, ...more])]);
}

export function eventsOf(remarks: readonly Remark[]): number[] {
  return remarks.flatMap(({ event }) => event ?? []);
}

function patternsOf(recording: Recording, past: Uint8Array | null): Remark[] {
  const bears: Bearing = ({ index }) => past?.[index] !== 0;
  return [lostUpdates, wildcards, preemptions, spoiledWakes].flatMap((pattern) => pattern(recording, bears));
}

export function explain(
  recording: Recording,
  label: TraceLabel,
  schedule: Schedule,
): { explanation: Explanation; past: Uint8Array | null } {
  const { finding, outcome, role, note } = label;
  const account = finding ? explainFinding(recording, finding, schedule) : explainPlain(recording, label);
  const overtaken = finding ? overtakenWrites(recording) : [];
  const past = outcome ? null : pastOf(recording, account, overtaken);
  const story = [...(account.details ?? []), ...(finding ? patternsOf(recording, past) : [])];
  const byEvent = (a: Remark, b: Remark): number => (a.event ?? Number.MAX_VALUE) - (b.event ?? Number.MAX_VALUE);
  const background = [
    role === 'branch' && note,
    finding && threadRoles(recording),
    finding && unsharedMutex(recording),
    finding && outcome && Object.keys(outcome).length > 0 && `This execution gives ${formatValues(outcome)}.`,
  ].flatMap((text) => (text ? [{ text, event: null, span: null }] : []));
  const explanation = {
    headline: account.headline.replace(/(?<![.!?])$/, '.'),
    details: [...background, ...overtaken, ...story.sort(byEvent)],
    waits: account.waits ?? [],
    racing: account.racing ?? [],
    culprits: [...new Set([...(account.culprits ?? []), ...eventsOf(overtaken)])],
  };
  return { explanation, past };
}
