import { expect, test } from 'vitest';
import { checkText } from '../support/check';

const program = (body: string) => ({
  name: 'blocks.c',
  text: `#include <assert.h>\n#include <stdlib.h>\n#include <string.h>\nint main(void) { ${body} }`,
});

test.each(['mcr', 'states'] as const)(
  '%s keeps what one execution does to an untyped block from the others',
  async (strategy) => {
    const verdictOf = async (body: string) => (await checkText(program(body), { strategy })).verdict;
    const cleared = (condition: string) =>
      `void *p = malloc(8); if (${condition}) memset(p, 0, 8); int *q = p; assert(q[1] == 0); free(p);`;
    expect(await verdictOf(cleared('1'))).toBe('verified');
    expect(await verdictOf(cleared('!__VERIFIER_nondet_bool()'))).not.toBe('verified');
    expect(await verdictOf(cleared('__VERIFIER_nondet_bool()'))).not.toBe('verified');
    // The first round frees the block untyped or written, and the second may read a new one.
    const reread = `int wrote = __VERIFIER_nondet_bool();
    for (int round = 0, seen = 0; round < 2; round++) {
      void *p = malloc(4);
      if (round == 0 && wrote) *(int *)p = 1;
      if (round == 1 && wrote) seen += *(int *)p;
      free(p);
    }`;
    expect(await verdictOf(reread)).toBe('violation');
  },
);
