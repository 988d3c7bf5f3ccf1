// A thread that is cancelled in a wait takes the mutex back before it ends.
// expect: deadlock
#include <pthread.h>

pthread_mutex_t mutex;
pthread_cond_t never;

void *run(void *unused) {
  pthread_mutex_lock(&mutex);
  for (;;) pthread_cond_wait(&never, &mutex);
}

int main(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, run, NULL);
  pthread_cancel(thread);
  pthread_join(thread, NULL);
  pthread_mutex_lock(&mutex);
}
