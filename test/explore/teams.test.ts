import { expect, test } from 'vitest';
import { checkText } from '../support/check';

const threads = 8;
/** Unsorted, that many threads with three places to rest have over 6,000 states. */
const fewStates = 3000;

const add = 'pthread_mutex_lock(&m); counter++; pthread_mutex_unlock(&m);';
const createAll = 'EACH pthread_create(&t[i], NULL, run, (void *)i);';
const joinAll = 'EACH pthread_join(t[i], NULL);';

function check(body: string, main: string, opening = '') {
  const text = `#include <assert.h>
    #include <pthread.h>
    #include <stdio.h>
    #define EACH for (long i = 0; i < ${threads}; i++)
    pthread_t t[${threads}]; pthread_mutex_t m; pthread_cond_t c; pthread_rwlock_t rw; int counter, go, ids[${threads}]; _Thread_local int own;
    void say(long id) { fprintf(stderr, "%s %ld", "thread", id); }
    void *run(void *arg) { ${opening} for (int k = 0; k < 2; k++) { ${body} } return NULL; }
    void *other(void *arg) { ${add} return NULL; }
    int main(void) { ${main} }`;
  return checkText({ name: 'test.c', text }, { strategy: 'states' }, { threads });
}

test.for([
  ['joined in a loop', add, `${createAll} ${joinAll} assert(counter == 16);`],
  ['joined backwards', add, `${createAll} EACH pthread_join(t[7 - i], NULL);`],
  ['never joined', add, createAll],
  ['detached', add, `EACH { pthread_t one; pthread_create(&one, NULL, run, &go); pthread_detach(one); }`],
  ['whose results are checked', add, `${createAll} EACH { void *r; assert(!pthread_join(t[i], &r) && !r); }`],
  ['on two functions by turns', add, `EACH pthread_create(&t[i], NULL, i % 2 ? run : other, NULL); ${joinAll}`],
  [
    'that write under a read-write lock',
    'pthread_rwlock_wrlock(&rw); counter++; pthread_rwlock_unlock(&rw);',
    `${createAll} ${joinAll}`,
  ],
  [
    'that share a recursive mutex',
    `pthread_mutex_lock(&m); ${add} pthread_mutex_unlock(&m);`,
    `pthread_mutexattr_t kind; pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_RECURSIVE); pthread_mutex_init(&m, &kind); ${createAll}`,
  ],
  ['with thread-locals', `${add} assert(own++ == k);`, `${createAll} ${joinAll}`],
  [
    'that wait for main',
    'pthread_mutex_lock(&m); while (!go) pthread_cond_wait(&c, &m); counter++; pthread_mutex_unlock(&m);',
    `${createAll} pthread_mutex_lock(&m); go = 1; pthread_cond_broadcast(&c); pthread_mutex_unlock(&m); ${joinAll}`,
  ],
])('threads %s are sorted', async ([, body, main]) => {
  const { verdict, stats } = await check(body, main);
  expect(verdict).toBe('verified');
  expect(stats.states).toBeLessThan(fewStates);
});

test.for([
  ['as an argument', 'int id = (long)arg;', '(void *)i'],
  ['through a pointer', 'int id = *(int *)arg;', '(ids[i] = i, &ids[i])'],
])('threads that only print an id that they get %s are sorted', async ([, opening, argument]) => {
  const main = `EACH pthread_create(&t[i], NULL, run, ${argument}); ${joinAll}`;
  const { verdict, stats } = await check(`${add} printf("%d\\n", id); say(id);`, main, opening);
  expect(verdict).toBe('verified');
  expect(stats.states).toBeLessThan(fewStates);
});

test.for([
  ['assert(printf("%ld", id) == 1);', 'assertion'],
  ['printf("%ld", id + 0x7fffffffffffffff);', 'overflow'],
  ['printf("%.*s", (int)id, (char *)NULL);', 'invalid-pointer'],
  ['say(id); assert(id == 0);', 'assertion'],
])('a number is not forgotten in %s', async ([use, kind]) => {
  const { violations } = await check('', `long id = 10; go = 1; ${use}`);
  expect(violations).toMatchObject([{ kind }]);
});

test('the first thread is the one that main joins, though another finishes first', async () => {
  const { found, reasons } = await check(
    `pthread_mutex_lock(&m); if (!counter++) while (!go) pthread_cond_wait(&c, &m); pthread_mutex_unlock(&m);`,
    `${createAll} pthread_join(t[0], NULL); pthread_mutex_lock(&m); go = 1; pthread_cond_signal(&c); pthread_mutex_unlock(&m);`,
  );
  expect([found, reasons]).toEqual([['deadlock'], []]);
});
