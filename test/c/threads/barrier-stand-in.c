// expect: deadlock
// The barrier lets two through, and main can take the writer's place.
#include <assert.h>
#include <pthread.h>
#include <stdatomic.h>

pthread_barrier_t barrier;
atomic_int ready;

void *writer(void *unused) {
  ready = 1;
  pthread_barrier_wait(&barrier);
  return NULL;
}

void *reader(void *unused) {
  pthread_barrier_wait(&barrier);
  assert(ready); // fails: assertion
  return NULL;
}

int main(void) {
  pthread_t threads[2];
  pthread_barrier_init(&barrier, NULL, 2);
  pthread_create(&threads[0], NULL, writer, NULL);
  pthread_create(&threads[1], NULL, reader, NULL);
  pthread_barrier_wait(&barrier);
  return 0;
}
