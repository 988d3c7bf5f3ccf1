import { expect, test } from 'vitest';
import type { Breakpoint, Motion, TraceDebugger } from '../../src/common/debugger';
import type { Position } from '../../src/common/trace-source';
import { api, debug, modelOf, randomCases, scheduleBy } from './helpers';

const program = modelOf(`shared int x;
int twice(int n) {
  int result = n + n;
  return result;
}
process first {
  int a = 1;
  x = twice(a);
  a = twice(x);
  print("a=", a);
  x = a;
}
process second {
  x++;
  atomic {
    x = 7;
    x = 8;
  }
}`);
const trace = debug(program, '0 1 0 1 0 1 0 1');
const start = { step: 0, statements: 0 };
const line = (number: number, condition?: string): Breakpoint => ({
  kind: 'line',
  file: 'test.mmp',
  line: number,
  condition,
});

async function stopsOf(source: TraceDebugger, from: Position, motion: Motion, breakpoints: Breakpoint[] = []) {
  const stops = [];
  for (let at = await source.travel(from, motion, breakpoints); at.reason === 'step' || at.reason === 'breakpoint';) {
    stops.push(at);
    at = await source.travel(at.position, motion, breakpoints);
  }
  return stops;
}

async function linesOf(
  from: Position,
  kind: Motion['kind'],
  direction: Motion['direction'],
  pid: number,
  breakpoints: Breakpoint[] = [],
) {
  const stops = await stopsOf(trace, from, { kind, direction, pid }, breakpoints);
  const states = await Promise.all(stops.map(({ position }) => trace.state(position)));
  return states.map(({ processes }, i) => processes[stops[i].pid!].span?.line ?? null);
}

test('into visits each source statement of a process, and over skips calls', async () => {
  expect(await linesOf(start, 'into', 'forward', 0)).toMatchInlineSnapshot(`
    [
      8,
      3,
      4,
      9,
      3,
      4,
      10,
      11,
      12,
      null,
    ]
  `);
  expect(await linesOf(start, 'over', 'forward', 0)).toMatchInlineSnapshot(`
    [
      8,
      9,
      10,
      11,
      12,
      null,
    ]
  `);
  expect(await linesOf(start, 'into', 'forward', 1)).toMatchInlineSnapshot(`
    [
      14,
      15,
      16,
      17,
      19,
      null,
    ]
  `);
  expect(await linesOf({ step: 8 }, 'over', 'backward', 0)).toMatchInlineSnapshot(`
    [
      null,
      12,
      11,
      10,
      9,
      8,
      7,
    ]
  `);
});

test('out goes to the caller, either way', async () => {
  const [, inCall] = await stopsOf(trace, start, { kind: 'continue', direction: 'forward', pid: null }, [line(4)]);
  expect((await linesOf(inCall.position, 'out', 'forward', 0))[0]).toBe(10);
  expect((await linesOf(inCall.position, 'out', 'backward', 0))[0]).toBe(9);
});

test('over stops at a breakpoint inside the call, and only once at one on its own way', async () => {
  const over = { kind: 'over', direction: 'forward', pid: 0 } as const;
  expect((await linesOf(start, 'over', 'forward', 0, [line(4)])).slice(0, 2)).toEqual([8, 4]);
  expect((await stopsOf(trace, start, over, [line(11)])).map(({ position }) => position)).toEqual(
    (await stopsOf(trace, start, over)).map(({ position }) => position),
  );
});

test('a condition sees locals and shared variables as the statement is about to run', async () => {
  const hits = async (breakpoint: Breakpoint) =>
    (await stopsOf(trace, start, { kind: 'continue', direction: 'forward', pid: null }, [breakpoint])).map(
      ({ position }) => position.step,
    );
  expect(await hits(line(4))).toEqual([0, 3]);
  expect(await hits(line(4, 'result == 4'))).toEqual([3]);
  expect(await hits(line(11, 'x == 3'))).toEqual([4]);
});

test('a watchpoint stops after each change, inside atomic too, and on locals', async () => {
  const texts = async (breakpoint: Breakpoint) =>
    (await stopsOf(trace, start, { kind: 'continue', direction: 'forward', pid: null }, [breakpoint])).map(
      ({ text }) => text,
    );
  expect(await texts({ kind: 'watch', expression: 'x' })).toEqual(
    ['0 to 2', '2 to 3', '3 to 4', '4 to 7', '7 to 8'].map((change) => `x changed from ${change}`),
  );
  expect(await texts({ kind: 'watch', expression: 'a', pid: 0 })).toEqual(['a is now 1', 'a changed from 1 to 4']);
});

test('an expression that does not compile is reported and moves nothing', async () => {
  const motion = { kind: 'continue', direction: 'forward', pid: null } as const;
  for (const broken of [line(4, 'resalt > 0'), { kind: 'watch', expression: 'x +' } as const]) {
    expect(await trace.travel(start, motion, [line(3), broken])).toMatchObject({
      reason: 'error',
      breakpoint: 1,
      position: start,
    });
  }
});

test('output shows from the statement after the print', async () => {
  const [{ position }] = await stopsOf(trace, start, { kind: 'continue', direction: 'forward', pid: null }, [line(10)]);
  expect((await trace.state(position)).output).toEqual([]);
  expect((await trace.state({ step: position.step })).output).toEqual([{ pid: 0, step: 3, text: 'a=4' }]);
});

test('on random programs, going backward visits the stops of going forward', async () => {
  for (const { model, schedule, label } of randomCases(1, 14)) {
    const source = debug(model, schedule);
    const [first, last] = [(await source.state(start)).position, { step: schedule.steps.length }];
    const lines = model.sources[0].text.split('\n').flatMap((_, index) => (index % 3 === 0 ? [line(index + 1)] : []));
    const watches = model.sharedVariables
      .filter(({ type }) => type.kind === 'int')
      .map(({ name }) => ({ kind: 'watch', expression: name }) as const);
    for (const [kind, breakpoints] of [
      ['into', []],
      ['continue', [...lines, ...watches]],
    ] as const) {
      const inner = async (from: Position, direction: Motion['direction']) =>
        (await stopsOf(source, from, { kind, direction, pid: null }, [...breakpoints]))
          .map(({ position, text }) => [JSON.stringify(position), text])
          .filter(([position]) => position !== JSON.stringify(first) && position !== JSON.stringify(last));
      expect((await inner(last, 'backward')).reverse(), label).toEqual(await inner(first, 'forward'));
    }
  }
});

test('a long motion lets other questions go first, and can be cancelled', async () => {
  const model = modelOf('shared int x; process p { for (;;) { for (int i = 0; i < 100; i++); x = 1 - x; } }');
  const steps = scheduleBy(model, ([move], index) => (index < 5000 ? move : undefined));
  const long = debug(model, steps);
  const motion = { kind: 'continue', direction: 'forward', pid: null } as const;
  const travelling = api.ask(long.id, 'travel', [start, motion, [line(1, 'x == 2')]], 7);
  expect((await long.state({ step: 2 })).shared[0].text).toBe('1');
  await api.cancelQuestion(7);
  await expect(travelling).rejects.toThrow('cancelled');
});
