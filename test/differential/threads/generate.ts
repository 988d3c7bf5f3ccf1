/**
 * Small C programs whose threads are alike, or nearly so. Each statement has a line of its own, so that findings tell
 * them apart, and a variable's last value shows in which lines are reached.
 */
import { Random } from '../generator/random';

const declarations = `#include <assert.h>
#include <errno.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
pthread_t threads[4];
_Atomic pthread_t owner;
pthread_mutex_t m, other;
pthread_cond_t changed;
pthread_rwlock_t rw;
pthread_barrier_t barrier;
pthread_once_t once;
sem_t permits;
atomic_int tickets, flag, leaders, finished;
int plain, guarded, *kept;
_Thread_local int own;
void count(void) { guarded++; }`;

const locked = (...lines: string[]) => ['pthread_mutex_lock(&m);', ...lines, 'pthread_mutex_unlock(&m);'];

/** What any thread may do, `main` too. */
function common(random: Random): string[] {
  const small = random.below(3);
  return random.pick([
    ['plain++;'],
    [`assert(plain != ${small + 1});`],
    [`flag = ${small};`],
    ['flag = 1;'],
    ['assert(!flag);'],
    [`assert(finished != ${small + 1});`],
    ['while (!flag);'],
    ['sem_post(&permits);'],
    ['sem_wait(&permits);'],
    ['if (sem_trywait(&permits)) own = errno;'],
    ['pthread_once(&once, count);'],
    locked('guarded++;'),
    locked('guarded++;', `pthread_cond_${random.pick(['signal', 'broadcast'])}(&changed);`),
    locked(`${random.pick(['if', 'while'])} (guarded < ${small}) pthread_cond_wait(&changed, &m);`),
    locked('guarded++;', 'if (guarded < 3) pthread_cond_wait(&changed, &m);', 'pthread_cond_signal(&changed);'),
  ]);
}

/** What leaves a thread's name out of it. `ticket` makes one differ from the next all the same. */
function anonymous(random: Random): string[] {
  const small = random.below(3);
  return random.pick([
    [`if (ticket == ${small}) {`, ...common(random), '} else {', ...common(random), '}'],
    [`if (ticket == ${small}) {`, ...common(random), '}'],
    ['own += ticket;', 'plain = own;'],
    [`if (ticket == ${small}) ${random.pick(['exit(0)', 'pthread_exit(NULL)', 'return NULL'])};`],
    [`while (ticket == ${small} && ${random.pick(['1', '!flag', 'finished < 2'])}) leaders = !leaders;`],
    ['for (;;) {', ...locked('guarded = !guarded;'), '}'],
    ['if (pthread_barrier_wait(&barrier)) leaders++;'],
    ['if (!pthread_mutex_trylock(&other)) {', ...common(random), 'pthread_mutex_unlock(&other);', '}'],
    ['pthread_mutex_lock(ticket ? &other : &m);', 'pthread_mutex_lock(ticket ? &m : &other);', ...unlockBoth],
    ['pthread_rwlock_rdlock(&rw);', 'own = plain;', 'pthread_rwlock_unlock(&rw);'],
    ['pthread_rwlock_wrlock(&rw);', 'plain++;', 'pthread_rwlock_unlock(&rw);'],
    locked('if (ticket) pthread_cond_wait(&changed, &m);', 'else pthread_cond_timedwait(&changed, &m, NULL);'),
    ['{', 'int seen = 0;', 'if (atomic_compare_exchange_weak(&flag, &seen, ticket)) leaders++;', '}'],
    ['flag = ticket;', 'printf("%ld %d", (long)argument, ticket);'],
  ]);
}

const unlockBoth = ['pthread_mutex_unlock(&m);', 'pthread_mutex_unlock(&other);'];

/** What tells threads apart, or is named after one. */
function personal(random: Random): string[] {
  return random.pick([
    ['owner = pthread_self();', 'assert(pthread_equal(owner, pthread_self()) || tickets > 1);'],
    ['if (ticket == 0) owner = pthread_self();', 'flag = 1;', 'if (ticket == 0) assert(owner == pthread_self());'],
    ['if (pthread_equal(pthread_self(), threads[0])) leaders += ticket;'],
    ['if (ticket == 1) pthread_join(threads[0], NULL);'],
    ['if (ticket == 0) pthread_detach(pthread_self());'],
    ['if (ticket == 0) pthread_exit((void *)1);'],
    ['if (argument) leaders += ticket;'],
    ['{', 'int local = ticket;', 'kept = &local;', 'plain = *kept;', '}'],
    ['{', 'int *block = malloc(sizeof(int));', '*block = ticket;', 'if (*block) free(block);', '}'],
  ]);
}

function threadFunction(random: Random, name: string, parts: number): string[] {
  const part = () => (random.chance(10) ? personal : random.pick([common, anonymous]))(random);
  return [
    `void *${name}(void *argument) {`,
    `int ticket = ${random.chance(80) ? 'tickets++' : '0'};`,
    ...Array.from({ length: parts }, part).flat(),
    ...random.pick([[], ['finished++;'], ['if (ticket == 0) leaders++;']]),
    'return NULL;',
    '}',
  ];
}

/** Then it matters which thread is which, since the first one has the first ticket. */
const awaitTicket = ['while (tickets <= i && !finished);'];

function creation(random: Random, count: number): string[] {
  const start = random.pick(['first', 'first', 'first', 'i % 2 ? second : first', 'i < 2 ? first : second']);
  const between = random.pick([[], [], awaitTicket, awaitTicket, common(random)]);
  return [
    `for (long i = 0; i < ${count}; i++) {`,
    `pthread_create(&threads[i], NULL, ${start}, ${random.pick(['NULL', '(void *)i'])});`,
    ...between,
    '}',
  ];
}

function joining(random: Random, count: number): string[] {
  const index = random.pick(['i', 'i', 'i', `${count - 1} - i`, `(i + flag) % ${count}`]);
  const quiet = random.pick([[], ['printf("%d\\n", i);'], ['assert(result == NULL);'], ['own++;']]);
  const loud = random.pick([common(random), ['assert(leaders > 0);'], ['free(block);', 'block = NULL;']]);
  return [
    `for (int i = 0; i < ${random.chance(90) ? count : count - 1}; i++) {`,
    `pthread_join(threads[${index}], ${random.pick(['NULL', 'NULL', '&result'])});`,
    ...(random.chance(30) ? loud : quiet),
    '}',
  ];
}

function lastValues(variable: string): string[] {
  return [0, 1, 2, 3].flatMap((value) => [`if (${variable} == ${value})`, '  own++;']);
}

export function generateThreads(seed: number): string {
  const random = new Random(`threads/${seed}`);
  const count = random.pick([2, 3, 3, 3, 4]);
  const joins = random.chance(85);
  return [
    declarations,
    ...threadFunction(random, 'first', count === 4 ? 1 : random.between(1, 2)),
    ...threadFunction(random, 'second', 1),
    'int main(void) {',
    `void *result = NULL, *block = ${random.chance(20) ? 'malloc(1)' : 'NULL'};`,
    `sem_init(&permits, 0, ${random.below(3)});`,
    `pthread_barrier_init(&barrier, NULL, ${random.between(2, count)});`,
    ...creation(random, count),
    ...(random.chance(35) ? common(random) : []),
    ...(joins ? [...joining(random, count), ...['plain', 'guarded', 'leaders'].flatMap(lastValues)] : []),
    ...(random.chance(15) ? ['pthread_exit(NULL);'] : []),
    'return 0;',
    '}\n',
  ].join('\n');
}
