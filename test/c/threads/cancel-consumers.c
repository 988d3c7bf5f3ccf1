#include <assert.h>
#include <pthread.h>
#include <semaphore.h>
#include <unistd.h>

pthread_mutex_t mutex;
pthread_cond_t filled;
sem_t never;
int items, taken;

void unlock(void *held) { pthread_mutex_unlock(held); }

void *consume(void *unused) {
  pthread_mutex_lock(&mutex);
  pthread_cleanup_push(unlock, &mutex);
  for (;; items--, taken++) {
    while (items == 0) pthread_cond_wait(&filled, &mutex);
  }
  pthread_cleanup_pop(1);
}

void *idle(void *unused) {
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
  sleep(1);
  sem_post(&never);
  pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
  for (;;) sem_wait(&never);
}

int main(void) {
  pthread_t threads[3];
  for (int i = 0; i < 3; i++) pthread_create(&threads[i], NULL, i < 2 ? consume : idle, NULL);
  pthread_mutex_lock(&mutex);
  items++;
  pthread_cond_signal(&filled);
  pthread_mutex_unlock(&mutex);
  for (int i = 0; i < 3; i++) {
    void *result;
    pthread_cancel(threads[i]);
    pthread_join(threads[i], &result);
    assert(result == PTHREAD_CANCELED);
  }
  assert(items + taken == 1);
  pthread_cond_destroy(&filled);
  pthread_mutex_destroy(&mutex);
}
