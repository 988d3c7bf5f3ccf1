import { expect, test } from 'vitest';
import type { Schedule } from '../../src/common/schedule';
import { Trace } from '../../src/main/analysis/trace';
import { replaySchedule } from '../../src/main/explore/concrete';
import type { Model } from '../../src/main/model/model';
import { judgeReplay } from '../../src/main/workbench/judge-replay';
import { corpusModel, modelOf, scheduleOf } from './helpers';

function summaryOf(model: Model, steps: string, more: Partial<Schedule> = {}) {
  const schedule = { ...scheduleOf(model, steps), ...more };
  const [finding] = replaySchedule(model, schedule, 'end').findings;
  return new Trace(model, { role: finding ? 'violation' : 'explored', schedule, finding }).summary();
}

function told(name: string, steps: string) {
  const { headline, details } = summaryOf(corpusModel(name), steps).explanation;
  return [headline, ...details.map(({ text }) => text)];
}

test('a failed assertion gives its values, and the update that was lost', () => {
  expect(told('core/lost-update', '0 1 1 1 0 0 2 2')).toMatchInlineSnapshot(`
    [
      "audit fails the assertion counter == 2 on line 11, with counter = 1: an increment was lost.",
      "worker[1] preempts worker[0] after "read counter = 0" on line 6.",
      "worker[0] writes counter = 1 on line 6, going by the 0 that it read at step 1, although worker[1] has written 1 since (step 3).",
      "audit reads counter = 1, which worker[0] wrote on line 6 (step 5) over a 1 that no process had read.",
    ]
  `);
});

test('a failure names private values and those of a short-circuit condition', () => {
  const model = modelOf('shared int x = 1, y; process p { int a[2] = {4, 5}, i = 1; assert x > 0 && y == a[i]; }');
  expect(summaryOf(model, '0 0').explanation.headline).toMatchInlineSnapshot(
    `"p fails the assertion x > 0 && y == a[i] on line 1, with x = 1, y = 0, a[i] = 5 and i = 1."`,
  );
});

test('a race shows both accesses', () => {
  expect(summaryOf(corpusModel('core/lost-update'), '0').explanation.racing).toMatchObject([
    { pid: 0, text: 'write counter = 1', on: [1] },
    { pid: 1, text: 'read counter = 0', on: [0] },
  ]);
  expect(told('core/lost-update', '0')).toMatchInlineSnapshot(`
    [
      "Data race: worker[0] writes counter on line 6 while worker[1] reads it on line 6, and nothing orders the two.",
      "worker[0] is about to write counter = 1 on line 6.",
      "worker[1] is about to read counter = 0 on line 6.",
    ]
  `);
});

test('a deadlock shows who waits for whom', () => {
  const { headline, waits, culprits } = summaryOf(corpusModel('core/lock-order'), '0 1').explanation;
  expect(headline).toBe(
    'Deadlock: left waits for mutex b, which right holds; right waits for mutex a, which left holds.',
  );
  expect([waits.map(({ pid, on }) => [pid, on]), culprits]).toEqual([
    [
      [0, [1]],
      [1, [0]],
    ],
    [0, 1],
  ]);
});

test.each([
  ['process p[3] { if (PID < 2) barrier(); }', '0 1 2', 'waits at the barrier for p[2]'],
  ['process p { join t; } thread t { }', '', 'waits for t to finish'],
  ['shared semaphore s; process p { acquire(s); }', '', 'waits for a release of semaphore s'],
  ['shared mutex m; process p { lock(m); lock(m); }', '0', 'waits for mutex m, which it holds itself'],
  ['process p { int v; recv(v, any, 3); }', '', 'waits for a message with tag 3 from any process'],
  [
    '#pragma minimp buffer=1\nprocess p { send(1, q); send(2, q); } process q { }',
    '0 1',
    'waits for room in its channel to q',
  ],
  [
    'shared int x, y; process p { select { when (x) ; when (y) ; } }',
    '',
    'waits for a guard of its select while x = 0 and y = 0',
  ],
  ['process p { while (true); }', '', 'spins in a loop that changes nothing shared'],
])('the wait in %s', (text, steps, reason) => {
  expect(summaryOf(modelOf(text), steps).explanation.waits[0].text).toBe(reason);
});

test('a lost wake-up names the notify that came too early', () => {
  expect(told('core/lost-wakeup', '0 1 1 1 1 1 0 0')).toContain(
    'producer last notifies changed on line 18, before consumer waits on it.',
  );
});

test('a livelock names the spinner, whose repeated turns are folded', () => {
  const { explanation, folds } = summaryOf(corpusModel('core/spin-forever'), '0 0 1 1 1 1 1 1 1');
  expect(explanation.headline).toBe('Livelock: parent spins while x = 0.');
  expect(folds).toEqual([{ from: 5, to: 8, reason: 'spin', text: '3 steps of parent spinning' }]);
});

test('steps outside the causal past of a failure are folded', () => {
  const model = modelOf('shared int x, y; process a { x = 1; } process b { y = 1; y = 2; } process c { assert !x; }');
  expect(summaryOf(model, '0 0 1 1 1 2').folds).toMatchObject([{ from: 1, to: 5, reason: 'unrelated' }]);
});

test('stuck shows its loop, and who is left behind', () => {
  const model = corpusModel('endless/stuck-behind-a-loop');
  const schedule = { ...scheduleOf(model, '0 1 2 2 2 2'), loopStart: 2 };
  const finding = { kind: 'stuck', file: 'test.mmp', line: null, message: 'two processes never move again' } as const;
  const { details, waits } = new Trace(model, { role: 'violation', schedule, finding }).summary().explanation;
  expect(details.at(-1)).toMatchObject({ text: 'From step 3 on, the last 4 steps can repeat for ever.', event: 2 });
  expect(waits.map(({ pid }) => pid)).toEqual([0, 1]);
});

test('under weak memory it names the write that was overtaken', () => {
  expect(told('weak/publish-pso', '0 0 0f:1 1 1')[1]).toMatchInlineSnapshot(
    `"writer's write data = 42 on line 5 stays in its store buffer and is overtaken by its later write ready = 1 on line 6, so reader still reads data = 0."`,
  );
  const model = modelOf(`#pragma minimp memory=tso
    shared volatile int x, y, inside;
    process a { x = 1; if (!y) atomic { inside++; } }
    process b { y = 1; fence(); if (!x) atomic { assert !inside; } }`);
  const { details, culprits } = summaryOf(model, '0 0 1 1f 1 1 0f 0 1').explanation;
  expect(details[0].text).toMatchInlineSnapshot(
    `"a's write x = 1 on line 3 stays in its store buffer and is overtaken by its later read y = 0 on line 3, so b still reads x = 0."`,
  );
  expect(culprits).toEqual([8, 0]);
});

test('a comparison gives both outputs, and a passing trace its outcome', () => {
  const model = modelOf('output int total; process p { total = 1; }');
  expect(summaryOf(model, '0 0').explanation.headline).toBe('All processes finish and nothing fails, with total = 1.');
  expect(summaryOf(model, '0 0', { expected: { total: 2 } })).toMatchObject({
    explanation: { headline: 'The outputs differ: total is 1, but the spec gives 2.' },
    outcome: { total: 1 },
    expected: { total: 2 },
  });
});

test('a private value is traced to its read, and to a write that hid another', () => {
  const model = modelOf(`shared int slot;
    process producer { slot = 1; slot = 3; }
    process consumer { int item = slot; assert item == 1; }`);
  expect(summaryOf(model, '0 0 0 1').explanation.details.map(({ text }) => text)).toEqual([
    'item comes from step 4: consumer reads slot = 3, which producer wrote on line 2 (step 2) over a 1 that no process had read.',
  ]);
});

test('a wait is traced to the last write of what it watches', () => {
  expect(told('core/await-may-miss-its-value', '2 2 1 1 3 3')[1]).toMatch(/is the last to write x = 0, on line/);
});

test('a ring of waits is told once', () => {
  expect(told('core/philosophers', '0 1 2 3 4')[0]).toBe(
    'Deadlock: 5 processes wait for each other in a cycle: ' +
      'philosopher[0] waits for mutex fork[1], which philosopher[1] holds, and so on round.',
  );
});

test.each([
  ['assert forall {int i | 0 <= i && i < 3} b[i] <= top;', '', 'for i = 2, with b[i] = 3 and top = 2.'],
  ['assert forall {int i | 0 <= i && i < 3} a[i] == 1;', '0 0', 'for i = 1, with a[1] = 0.'],
  [
    'assert forall {int i, j | 0 <= i && i < j && j < 3} b[j] < b[i] + 2;',
    '',
    'for i = 0 and j = 2, with b[j] = 3 and b[i] = 1.',
  ],
  ['assert exists {int i | 0 <= i && i < 3} b[i] > 5 * top;', '', 'with top = 2.'],
  [
    'assert (forall {int i | 0 <= i && i < 1} exists {int j | 0 <= j && j < 3} a[j]) && !top;',
    '0',
    'with a[0] = 1 and top = 2.',
  ],
])('%s names the value that decides it, if one does', (statement, steps, ending) => {
  const model = modelOf(`shared int a[3] = {1, 0, 1}; process p { int b[3] = {1, 2, 3}, top = 2; ${statement} }`);
  expect(summaryOf(model, steps).explanation.headline.split('on line 1, ')[1]).toBe(ending);
});

test('a quantified property names its witness, and only the cells that bear on it', () => {
  const model = modelOf(`shared int a[3] = {1, 1, 1}, on = 1; process p { a[2] = 0; }
    invariant !on || forall {int i | 0 <= i && i < 3} a[i] == 1;`);
  expect(summaryOf(model, '0').explanation.headline).toMatch(/does not hold, for i = 2, with on = 1 and a\[2\] = 0\.$/);
});

test('a preemption that has no bearing on the failure is not told, and is folded', () => {
  const model = modelOf(
    'shared int x, y; process a { x = 1; } process b { y = 1; y = 2; y = 3; } process c { assert !x; }',
  );
  const { folds, explanation } = summaryOf(model, '1 1 1 0 0 2');
  expect(folds).toMatchObject([{ from: 0, to: 3, reason: 'unrelated' }]);
  expect(explanation.details.map(({ text }) => text)).toEqual(['c reads x = 1, which a wrote on line 1 (step 4).']);
});

test('a deadlock is told by its cycle and the steps that took the mutexes, not by who queues behind it', () => {
  const model = modelOf(`shared mutex a, b; shared int x;
    process boss { join left; }
    process left { lock(a); x = 1; lock(b); }
    process right { lock(b); x = 2; lock(a); }`);
  const { headline, details, culprits } = summaryOf(model, '1 1 2 2').explanation;
  expect(headline).toBe(
    'Deadlock: left waits for mutex b, which right holds; right waits for mutex a, which left holds.',
  );
  expect([details[0].text, culprits]).toEqual(['left takes a on line 3, and keeps it.', [0, 2]]);
});

test('processes that wait alike are told together, and a spin gives its private values', () => {
  const headline = (text: string) => summaryOf(modelOf(text), '').explanation.headline;
  expect(headline('shared semaphore s; process p[3] { acquire(s); }')).toBe(
    'Deadlock: each of p[0], p[1] and p[2] waits for a release of semaphore s.',
  );
  expect(headline('shared int serving; process p { int ticket = 1; while (serving != ticket); }')).toBe(
    'Livelock: p spins while serving = 0 and ticket = 1.',
  );
});

test('a condition that changes between a notify and the wake-up is told', () => {
  const model = modelOf(`shared mutex m; shared cond c; shared int items;
    process waiter { lock(m); if (!items) wait(c, m); assert items; }
    process giver { lock(m); notify(c); items = 1; unlock(m); }
    process thief { lock(m); items = 0; unlock(m); }`);
  expect(summaryOf(model, '0 0 0 1 1 1 1 2 2 2 0 0').explanation.details.map(({ text }) => text)).toContain(
    'waiter is notified at step 5, but before it wakes on line 2, thief writes items = 0 (step 9).',
  );
});

test('of several buffered writes to a cell, the one is named that a reader misses', () => {
  const model = modelOf(`#pragma minimp memory=tso
    shared volatile int x, y;
    process a { x = 2;
      x = 1; int seen = y; }
    process b { assert x != 2; }`);
  expect(summaryOf(model, '0 0 0 0f 1').explanation.details[0].text).toMatch(
    /^a's write x = 1 on line 4 .* b still reads x = 2\.$/,
  );
});

test('a use after free names the free, and the change to the block that was missed', () => {
  const model = modelOf(`shared int *count = allocate(int, 1);
    process a { int *p = count; *p = 1; *p = 3; }
    process b { int *p = count; *p = 2; deallocate(p); }`);
  const { headline, details } = summaryOf(model, '0 0 1 1 1 0').explanation;
  expect([headline, ...details.slice(-3, -1).map(({ text }) => text)]).toEqual([
    'a fails on line 2: count#a, allocated on line 1, is used after it was freed on line 3 (with p = &count#a).',
    'b does "write count#a = 2" on line 3, after a last looked at the block.',
    'b frees count#a on line 3.',
  ]);
});

test('a trace that a limit cut short names the limit', () => {
  const model = modelOf('process p { int n = 1 << 70000; }');
  expect(summaryOf(model, '').explanation.headline).toMatch(/^This execution was cut short: line 1: .* 65536 bits/);
});

test('a replay names the limit too, even one of the search that left no mark on the trace', () => {
  const model = modelOf('shared int x; process p { for (;;) x++; }');
  const { sources, options } = model;
  const stored = {
    sources,
    options,
    role: 'incomplete',
    note: 'too many steps',
    schedule: scheduleOf(model, '0 0'),
  } as const;
  expect(judgeReplay(stored, model, false).result.reasons).toEqual(['too many steps']);
});

test('a mutex that lacks its `shared` is pointed out', () => {
  const model = modelOf('mutex m; shared int c; process w[2] { lock(m); c++; unlock(m); } finally c == 2;');
  expect(summaryOf(model, '0 0 1 1 1 1 1 0 0 0').explanation.details[0].text).toBe(
    'm is not shared, so w[0] and w[1] each lock their own.',
  );
});
