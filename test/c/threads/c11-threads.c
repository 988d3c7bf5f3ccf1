#include <assert.h>
#include <threads.h>

static mtx_t mutex;
static cnd_t changed;
static tss_t key;
static int ready, destroyed;

static void destroy(void *value) { destroyed++; }

static int work(void *given) {
  tss_set(key, given);
  mtx_lock(&mutex);
  assert(mtx_trylock(&mutex) == thrd_success);
  ready = 1;
  cnd_signal(&changed);
  mtx_unlock(&mutex);
  mtx_unlock(&mutex);
  return -7;
}

int main(void) {
  thrd_t thread;
  int result;
  struct timespec deadline = {0};
  mtx_init(&mutex, mtx_plain | mtx_recursive);
  cnd_init(&changed);
  tss_create(&key, destroy);
  thrd_create(&thread, work, &result);
  mtx_lock(&mutex);
  if (!ready && cnd_timedwait(&changed, &mutex, &deadline) == thrd_success) assert(ready);
  mtx_unlock(&mutex);
  thrd_join(thread, &result);
  assert(result == -7 && destroyed == 1);
  cnd_destroy(&changed);
  mtx_destroy(&mutex);
}
