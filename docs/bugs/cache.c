#include <pthread.h>
#include <stdio.h>

struct cache { pthread_mutex_t lock; int entries; };
struct journal { pthread_mutex_t lock; int records; };

static struct cache cache = { PTHREAD_MUTEX_INITIALIZER, 1 };
static struct journal journal = { PTHREAD_MUTEX_INITIALIZER, 0 };

static void append_record(void) {
  pthread_mutex_lock(&journal.lock);
  journal.records++;
  pthread_mutex_unlock(&journal.lock);
}

static int count_entries(void) {
  pthread_mutex_lock(&cache.lock);
  int entries = cache.entries;
  pthread_mutex_unlock(&cache.lock);
  return entries;
}

static void *evict(void *unused) {
  pthread_mutex_lock(&cache.lock);
  cache.entries--;
  append_record();
  pthread_mutex_unlock(&cache.lock);
  return NULL;
}

static void *checkpoint(void *unused) {
  pthread_mutex_lock(&journal.lock);
  printf("checkpoint at record %d\n", journal.records);
  journal.records = count_entries();
  pthread_mutex_unlock(&journal.lock);
  return NULL;
}

int main(void) {
  pthread_t evictor, checkpointer;
  pthread_create(&evictor, NULL, evict, NULL);
  pthread_create(&checkpointer, NULL, checkpoint, NULL);
  pthread_join(evictor, NULL);
  pthread_join(checkpointer, NULL);
  return 0;
}
