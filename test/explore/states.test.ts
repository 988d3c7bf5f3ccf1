import { describe, expect, test } from 'vitest';
import type { Schedule } from '../../src/common/schedule';
import { replaySchedule } from '../../src/main/explore/concrete';
import { checkText } from '../support/check';

const states = (text: string, options = {}) => checkText(text, { strategy: 'states', ...options });

const clock = 'shared volatile int tick; process clock { while (true) tick = 1 - tick; }';

async function stuckIn(text: string) {
  const { model, traces, found } = await states(text);
  expect(found).toEqual(['stuck']);
  const { schedule, finding } = traces.find(({ role }) => role === 'violation')!;
  return { model, schedule, message: finding!.message };
}

describe('stuck', () => {
  test('names a process that is blocked for ever', async () => {
    const { message } = await stuckIn(`${clock}\nshared int go; process late { await go == 1; }`);
    expect(message).toBe('late is blocked in await on line 2 for ever');
  });

  test('names the outermost loop that is never left', async () => {
    const { message } = await stuckIn(`shared mutex m; shared int go;
      process poller {
        while (true)
          for (int seen = 0; seen == 0; )
            for (int i = 0; i < 2; i++) { lock(m); seen = go; unlock(m); }
      }`);
    expect(message).toBe('poller never leaves the loop on line 4');
  });

  test('tells a private loop with a way out from one without', async () => {
    expect((await states(`${clock} process idle { while (true) { } }`)).verdict).toBe('verified');
    const { message } = await stuckIn(`${clock}\nprocess idle { int i = 0; while (i < 1) { } }`);
    expect(message).toBe('idle spins on line 2');
  });

  test('follows the members of a symmetric family round their loop', async () => {
    const { message } = await stuckIn(`shared mutex m; shared int owner = -1;
      process member[id : 3] { while (owner != 7) { lock(m); owner = id; unlock(m); } }`);
    expect(message.match(/member\[\d\] never leaves/g)).toHaveLength(3);
  });

  test('shows the steps of a process that only reads', async () => {
    const { message } = await stuckIn(`${clock}\nprocess watcher { while (tick < 2 && tick < 3) { } }`);
    expect(message).toBe('watcher never leaves the loop on line 2');
  });

  test('finds a trap that only an early read leads into', async () => {
    const { message } = await stuckIn(`${clock}\nprocess watcher { if (tick + tick == 1) await tick == 2; }`);
    expect(message).toBe('watcher is blocked in await on line 2 for ever');
  });

  test('waits for a thread that blocks as soon as it starts', async () => {
    const { message } = await stuckIn(`shared int x; shared semaphore s; thread t { acquire(s); }
      process p { spawn t; while (true) x = 1 - x; }`);
    expect(message).toBe('t is blocked in acquire on line 1 for ever');
  });

  test('goes round its cycle once', async () => {
    const { schedule } = await stuckIn('shared int f; process a { while (f != 3) f = (f + 1) % 3; }');
    expect(schedule.steps.slice(schedule.loopStart)).toHaveLength(9);
  });

  test('replays a loop that allocates and frees', async () => {
    const { model, schedule } = await stuckIn(`shared int *last; shared int go;
      process keeper { while (go == 0) { int *old = last; last = allocate(int, 1); deallocate(old); } }`);
    expect(schedule.steps.slice(schedule.loopStart).map(({ kind }) => kind)).toContain('allocate');
    const unclosed = { ...schedule, steps: schedule.steps.slice(0, -1) };
    expect(replaySchedule(model, unclosed).findings).toEqual([]);
  });
});

describe('reductions', () => {
  test.each([
    ['a family without ids', 'process p[12] { lock(m); x++; unlock(m); }'],
    ['ids as tokens', 'process p[id : 12] { lock(m); x = id + 1; assert x == id + 1; x = 0; unlock(m); }'],
    [
      'workers behind channels',
      `process p[12] { int task; send(0, boss); recv(task, boss); }
       process boss { for (int i = 0; i < 12; i++) { int v, from; recv(v, any from); send(i, from); } }`,
    ],
    [
      'processes that read much and write little',
      `shared volatile int a[3];
       process p[id : 3] { a[id] = 1; for (int i = 0; i < 20; i++) assert a[i % 3] < 3; a[id] = 2; }`,
    ],
    ['independent pairs', 'shared volatile int a[5]; process p[id : 10] { a[id / 2]++; a[id / 2]++; }'],
    [
      'phases that hand an array round',
      `shared int a[8][8];
       process p[id : 8] {
         for (int k = 0; k < 4; k++) {
           for (int i = 0; i < 8; i++) a[id][i] = k;
           barrier();
           for (int i = 0; i < 8; i++) assert a[i][id] == k;
           barrier();
         }
       }`,
    ],
    ['long critical sections', 'process p[id : 6] { lock(m); for (int i = 0; i < 50; i++) x += id; unlock(m); }'],
    ['fifty processes that seldom meet', 'shared int a[45]; process p[id : 50] { atomic { a[id % 45] = id; } }'],
    [
      'a ring between barriers',
      'shared int a[20]; process p[id : 20] { int v = a[(id + 1) % 20]; barrier(); a[id] = v + id; }',
    ],
  ])('leave few states of %s', async (_, text) => {
    const { verdict, stats } = await states(`shared mutex m; shared int x; ${text}`);
    expect(verdict).toBe('verified');
    expect(stats.states).toBeLessThan(2000);
  });

  test.each([
    [
      'two processes that share a bit of an agent set',
      'process p[id : 40] { if (id == 2 || id == 33) x++; } finally x == 2;',
      ['finally 1'],
    ],
    [
      'a join that is made on one path only',
      `process w { x = 1; } process r { if (choose(2) == 0) join w; fence(); assert x == 1; }`,
      ['assertion 1'],
    ],
    [
      'a member that is named after the others have moved',
      'process p[3] { acquire(s); } process r { release(s); join p[0]; x = 1; } reachable x == 1;',
      ['deadlock'],
    ],
    [
      'a sender that is told apart',
      'process p[3] { send(0, r); } process r { int v, from; recv(v, any from); assert from != 2; }',
      ['assertion 1'],
    ],
    [
      'a dangling pointer after another allocation',
      'int *make() { return allocate(int, 1); } process p { int *a = make(); deallocate(a); make(); *a = 1; }',
      ['invalid-pointer 1'],
    ],
    [
      'two blocks from one statement apart',
      'process p { int *a[2]; for (int i = 0; i < 2; i++) { a[i] = allocate(int, 1); *a[i] = i; } assert *a[0] == 1; }',
      ['assertion 1'],
    ],
    [
      'a failure beside a process that counts for ever',
      'shared int n; process a { while (true) n++; } process b[id : 2] { x = id; assert x == id; }',
      ['assertion 1'],
    ],
  ])('keep %s', async (_, text, found) => {
    const result = await states(`shared volatile int x; shared semaphore s; ${text}`, { all: false });
    expect(result.found).toEqual(found);
  });
});

test('the phases between the barriers of C threads leave few states', async () => {
  const text = `#include <assert.h>
    #include <pthread.h>
    pthread_barrier_t barrier; int a[5][5];
    void *work(void *id) {
      for (int i = 0; i < 5; i++) a[(long)id][i] = 1;
      pthread_barrier_wait(&barrier);
      for (int i = 0; i < 5; i++) assert(a[i][(long)id] == 1);
      return 0;
    }
    int main(void) {
      pthread_t thread; pthread_barrier_init(&barrier, 0, 5);
      for (long id = 0; id < 5; id++) pthread_create(&thread, 0, work, (void *)id);
    }`;
  const { verdict, stats } = await checkText({ name: 'phases.c', text }, { strategy: 'states' }, { threads: 5 });
  expect(verdict).toBe('verified');
  expect(stats.states).toBeLessThan(500);
});

test('a livelock is found whose cycle shows only once a state is reopened', async () => {
  const { found } = await states(`shared int x, y;
    process a {
      int r;
      bool both = choose(2);
      do { if (both) r = choose(2); both = true; r = choose(4); } while (x == 0);
    }
    process b { int r; do r = choose(3); while (y == 0); }`);
  expect(found).toEqual(['livelock']);
});

test('a search from any point of a schedule allows for main having stood in at a barrier', async () => {
  const text = `#include <assert.h>
    #include <pthread.h>
    pthread_barrier_t barrier; int x;
    void *first(void *unused) { pthread_barrier_wait(&barrier); x++; return 0; }
    void *second(void *unused) { x++; return 0; }
    int main(void) {
      pthread_t one, other; pthread_barrier_init(&barrier, 0, 2);
      pthread_create(&one, 0, first, 0); pthread_barrier_wait(&barrier); pthread_create(&other, 0, second, 0);
      pthread_join(one, 0); pthread_join(other, 0);
      assert(x == 2);
    }`;
  const check = (from?: Schedule) =>
    checkText({ name: 'stand-in.c', text }, { strategy: 'states' }, { threads: 2 }, from);
  const { schedule } = (await check()).traces.find(({ role }) => role === 'violation')!;
  for (let length = 1; length < schedule.steps.length; length++) {
    expect((await check({ ...schedule, steps: schedule.steps.slice(0, length) })).found).toEqual(['assertion 10']);
  }
});

describe('limits', () => {
  const counting = 'shared int n; process counter { while (true) n++; }';

  test('an execution longer than the step limit makes the verdict incomplete', async () => {
    const { verdict, reasons, traces } = await states(counting, { maxSteps: 50 });
    expect([verdict, reasons]).toEqual(['incomplete', ['an execution is longer than 50 steps']]);
    expect(traces.find(({ role }) => role === 'incomplete')!.schedule.steps).toHaveLength(50);
  });

  test('a violation within the step limit is found', async () => {
    const text = `${counting} shared volatile int x; process b[id : 2] { x = id; assert x == id; }`;
    expect((await states(text, { maxSteps: 3 })).found).toEqual(['assertion 1']);
  });

  test.each(['states', 'auto'] as const)('%s ends at the memory limit with its figures', async (strategy) => {
    const maxMemory = Math.round(process.memoryUsage.rss() / 2 ** 20) + 20;
    const { verdict, reasons, stats } = await checkText(counting, { strategy, maxMemory });
    expect([verdict, reasons]).toEqual(['incomplete', [`the search reached its memory limit of ${maxMemory} MB`]]);
    expect(stats.states).toBeGreaterThan(0);
  });
});

test('the search goes on from the end of a schedule', async () => {
  const text = 'output int x; process p[2] { x++; }';
  const steps = [0, 1].map((pid) => ({ pid, kind: 'read' as const, choices: [] }));
  expect((await checkText(text, { strategy: 'states' }, {}, { steps, inputs: {} })).outcomes).toEqual([{ x: 1 }]);
});

describe('what a process does before it spawns a thread', () => {
  test('costs no states', async () => {
    const { stats } = await states(`shared int a[8];
      thread t[id : 8] { a[id]++; a[id]++; }
      process p { for (int i = 0; i < 8; i++) { for (int k = 0; k < 50; k++) a[i] = k; spawn t[i]; } join t; }`);
    expect(stats.states).toBeLessThan(20);
  });

  test.each([
    ['another process spawns it', 'process p { x = 1; if (never) spawn t; } process q { y = 1; spawn t; }'],
    ['a thread spawns it', 'process p { spawn q; x = 1; if (never) spawn t; } thread q { y = 1; spawn t; }'],
    ['it is done afterwards too', 'process p { for (int i = 0; i < 2; i++) { x = i; if (i == 0) spawn t; } }'],
    ['the spawn is only possible', 'process p { if (choose(2) == 1) spawn t; x = 1; }'],
  ])('still counts if %s', async (_, processes) => {
    const text = `shared volatile int x, y, never; output int seen; thread t { seen = x + 1; } ${processes}`;
    expect((await states(text)).outcomes).toEqual(expect.arrayContaining([{ seen: 1 }, { seen: 2 }]));
  });
});
