import { describe, expect, test } from 'vitest';
import { checkProgram, withHeaders } from './front-end';

const helpers = `#include <stdatomic.h>
int n, log_; struct cell { int value; struct cell *next; } first = {1}, second = {2}, *head = &first;
int next(void) { return ++n; } int pair(int a, int b) { return 10 * a + b; } int square(int a) { return a * a; }
int note(int digit) { log_ = 10 * log_ + digit; return digit; } int advance(void) { head = &second; first.value = 3; return 0; }
int get(int *to) { *to = 1; return 0; } int checked(void *p) { if (!p) exit(1); return 0; }
struct cell *cons(struct cell *a, struct cell *b) { struct cell *c = malloc(sizeof *c); c->next = a; return c; }
`;

describe.each(['mcr', 'states'] as const)('under %s', (strategy) => {
  const check = (text: string) => checkProgram(withHeaders(helpers + text), {}, { strategy });

  test.each([
    ['pair(next(), next())', [12, 21]],
    ['n + next()', [1, 2]],
    ['next() * 10 + n', [10, 11]],
    ['square(n) + next()', [1, 2]],
    ['(note(1) + note(2) + note(3), log_)', [123, 132, 213, 231, 312, 321]],
    ['(note(note(1) + 1) + note(3), log_)', [123, 132, 312]],
    ['((note(1) && note(2)) + (n ? note(4) : note(3)), log_)', [123, 132, 312]],
    ['head->value + advance()', [1, 2, 3]],
    ['(n += next(), n)', [2]],
    ['({ int a[2] = {0}; a[n] = next(); a[0]; })', [0, 1]],
    ['({ int i = 1; pair(i++, i); })', [11, 12]],
    ['({ int a[] = {next(), next()}; a[0]; })', [1, 2]],
    ['({ int *p; (p = (int[]){n}, 0) + next(); *p; })', [0, 1]],
    ['({ int (*f)(void) = next; f() - n; })', [0, 1]],
    ['(&first < &second) + 2 * (&first >= &second)', [1, 2]],
    ['({ uintptr_t a = (uintptr_t)&first, b = (uintptr_t)&second; a > b; })', [0, 1]],
    ['({ void *a = &n, *b = &log_, *c = &head; a < b && b < c && c < a; })', [0]],
  ])('%s is one of %j', async (expression, values) => {
    const cases = values.map((value) => `if (value == ${value}) assert(0);\n`).join('');
    const text = withHeaders(`${helpers}int main(void) { int value = ${expression};\n${cases}assert(0); }`);
    const { result } = await checkProgram(text, {}, { strategy, all: true });
    const lines = result!.violations.map(({ line }) => line!).sort((a, b) => a - b);
    expect(lines).toEqual(values.map((_, i) => 16 + i));
  });

  test.each([
    ['int v; return get(&v) + v;', 'uninitialized 15'],
    ['return pair(checked(first.next), first.next->value);', 'invalid-pointer 15'],
    ['size_t a = (size_t)&first, b = (size_t)&second; return a < b;', 'incomplete'],
  ])('%s gives %s', async (body, said) => {
    expect((await check(`int main(void) { ${body} }`)).said).toBe(said);
  });

  test.each([
    ['atomic_load(&low) <= atomic_load(&high)', 'assertion 17'],
    ['low <= high', 'assertion 17'],
    ['low <= 1 && high >= 0', 'verified'],
    ['(joined(t), seen == 1)', 'verified'],
    ['joined(t) + seen == 1', 'assertion 17'],
  ])('beside another thread, asserting %s gives %s', async (holds, said) => {
    const text = `atomic_int low, high; int seen; int joined(pthread_t t) { return pthread_join(t, NULL); }
      void *run(void *_) { high++; low++; seen = 1; return NULL; }
      int main(void) { pthread_t t; pthread_create(&t, NULL, run, NULL); assert(${holds}); }`;
    expect((await check(text)).said).toContain(said);
  });
});

test.each([
  'square(n) + square(log_)',
  'head->value + get(&log_)',
  'cons(cons(NULL, NULL), cons(NULL, NULL)) != NULL',
  'atoi(argv[0]) + atoi(argv[0])',
  '&head->value < &head->value + 1',
])('%s has one execution', async (expression) => {
  const text = `${helpers}int main(int argc, char **argv) { return ${expression}; }`;
  const { result } = await checkProgram(withHeaders(text), {}, { strategy: 'mcr' });
  expect([result!.verdict, result!.stats.executions]).toEqual(['verified', 1]);
});
