/** Programs that are large in one way each. All lose an update of `total`, so each has a failing and a passing trace. */
import type { SourceFile } from '../../src/common/source';

export interface Shape {
  readonly name: string;
  /** The usual size. */
  readonly size: number;
  program(size: number): SourceFile;
}

const repeat = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index)).join('\n');

function losingAnUpdate(declarations: string, work: string): SourceFile {
  const text = `output int total;
shared int count;
shared mutex m;
${declarations}
process adder[id : 2] {
  total++;
  ${work}
}
finally total == 2;
`;
  return { name: 'program.mmp', text };
}

/** Five lines each, valid in both languages. */
const functions = (lines: number) =>
  repeat(lines / 5, (i) => `int f${i}(int x) {\n  if (x > ${i})\n    x--;\n  return x + 1;\n}`);
const calls = (lines: number) => `int x = 0; ${repeat(lines / 5, (i) => `x = f${i}(x);`).replaceAll('\n', ' ')}`;

const inC = (lines: number) => `#include <assert.h>
#include <pthread.h>
int total;
${functions(lines)}
void *adder(void *unused) {
  total++;
  ${calls(lines)}
  return 0;
}
int main(void) {
  pthread_t threads[2];
  for (int i = 0; i < 2; i++) pthread_create(&threads[i], 0, adder, 0);
  for (int i = 0; i < 2; i++) pthread_join(threads[i], 0);
  assert(total == 2);
}
`;

const countOnce = 'lock(m); count++; unlock(m);';

export const shapes: readonly Shape[] = [
  { name: 'lines', size: 2000, program: (lines) => losingAnUpdate(functions(lines), calls(lines)) },
  { name: 'lines of C', size: 2000, program: (lines) => ({ name: 'program.c', text: inC(lines) }) },
  {
    name: 'steps',
    size: 1600,
    program: (steps) => losingAnUpdate('', `for (int i = 0; i < ${steps / 8}; i++) { ${countOnce} }`),
  },
  {
    name: 'processes',
    size: 30,
    program: (processes) => losingAnUpdate(`process other[${processes - 2}] { ${countOnce} }`, ''),
  },
  {
    name: 'messages',
    size: 800,
    program: (messages) =>
      losingAnUpdate(
        '',
        `if (id == 0) for (int i = 0; i < ${messages}; i++) send(i, adder[1]);
  barrier();
  if (id == 1) for (int i = 0; i < ${messages}; i++) { int item; recv(item, adder[0]); }`,
      ),
  },
  {
    name: 'elements',
    size: 5000,
    program: (elements) =>
      losingAnUpdate(
        `shared int cells[${elements}];`,
        `int mine[${elements}];
  for (int i = 0; i < ${elements}; i++) mine[i] = i;
  atomic { for (int i = 0; i < ${elements}; i++) cells[i] += mine[i]; }`,
      ),
  },
];
