import { describe, expect, test } from 'vitest';
import { checkProgram, withHeaders } from './front-end';

const kinds = [
  ['pthread_mutex', 'pthread_mutex_init(o, NULL)', 'pthread_mutex_lock(o); pthread_mutex_unlock(o)'],
  ['pthread_cond', 'pthread_cond_init(o, NULL)', 'pthread_cond_signal(o)'],
  ['pthread_rwlock', 'pthread_rwlock_init(o, NULL)', 'pthread_rwlock_rdlock(o); pthread_rwlock_unlock(o)'],
  ['pthread_barrier', 'pthread_barrier_init(o, NULL, 1)', 'pthread_barrier_wait(o)'],
  ['sem', 'sem_init(o, 0, 1)', 'sem_wait(o); sem_post(o)'],
];

describe.each(['mcr', 'states'] as const)('under %s', (strategy) => {
  const said = async (text: string) =>
    (await checkProgram(withHeaders(`#include <semaphore.h>\n${text}`), {}, { strategy })).said;

  test.each(kinds)('a %s may be used only between its init and its destroy', async (kind, init, use) => {
    const lived = (...calls: string[]) => said(`int main(void) { ${kind}_t it, *o = &it;\n${calls.join(';\n')}; }`);
    const destroy = `${kind}_destroy(o)`;
    expect(await lived(init, use, destroy, init, use, destroy)).toBe('verified');
    expect(await lived(use)).toBe('uninitialized 11');
    expect(await lived(init, destroy, use)).toBe('lock-misuse 13');
    expect(await lived(init, destroy, destroy)).toBe('lock-misuse 13');
  });

  test.each([
    ['static pthread_mutex_t m;', 'verified'],
    ['pthread_mutex_t m = PTHREAD_MUTEX_INITIALIZER;', 'verified'],
    ['pthread_mutex_t m; memset(&m, 0, sizeof m);', 'verified'],
    ['pthread_mutex_t m; m = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;', 'verified'],
    [
      'pthread_mutex_t m; static pthread_rwlock_t l; pthread_rwlock_rdlock(&l); pthread_rwlock_init(&l, 0);',
      'lock-misuse 10',
    ],
    ['static pthread_barrier_t b; static pthread_mutex_t m; pthread_barrier_wait(&b);', 'uninitialized 10'],
  ])('%s gives %s', async (declared, verdict) => {
    expect(await said(`int main(void) { ${declared} pthread_mutex_lock(&m); }`)).toBe(verdict);
  });

  const [lock, unlock] = ['pthread_mutex_lock(&m);', 'pthread_mutex_unlock(&m);'];
  const waits = `${lock} sem_post(&s); while (!go) pthread_cond_wait(&c, &m); ${unlock}`;

  test.each([
    [`${lock} sem_post(&s); ${unlock}`, 'sem_wait(&s); pthread_mutex_destroy(&m);', 'lock-misuse 12'],
    [`${lock} sem_post(&s); ${unlock}`, 'sem_wait(&s); pthread_mutex_init(&m, NULL);', 'lock-misuse 12'],
    [waits, `sem_wait(&s); ${lock} pthread_cond_destroy(&c);`, 'lock-misuse 12'],
    [waits, `${lock} go = 1; pthread_cond_broadcast(&c); pthread_cond_destroy(&c); ${unlock}`, 'verified'],
    ['sem_wait(&s);', 'sem_destroy(&s);', 'lock-misuse 11'],
  ])('%s beside %s gives %s', async (other, own, verdict) => {
    const text = `pthread_mutex_t m; pthread_cond_t c; sem_t s; int go;
      void *run(void *_) { ${other} return NULL; }
      int main(void) { pthread_t t; pthread_create(&t, NULL, run, NULL); ${own} pthread_join(t, NULL); }`;
    expect(await said(text)).toBe(verdict);
  });
});
