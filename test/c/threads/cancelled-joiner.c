// A thread that is cancelled while it waits in pthread_join leaves its target joinable.
#include <pthread.h>
#include <semaphore.h>

sem_t go;
pthread_t worker;

void *work(void *argument) {
  sem_wait(&go);
  return NULL;
}

void *await_worker(void *argument) {
  pthread_join(worker, NULL);
  return NULL;
}

int main(void) {
  pthread_t joiner;
  sem_init(&go, 0, 0);
  pthread_create(&worker, NULL, work, NULL);
  pthread_create(&joiner, NULL, await_worker, NULL);
  pthread_cancel(joiner);
  pthread_join(joiner, NULL);
  sem_post(&go);
  pthread_join(worker, NULL);
}
