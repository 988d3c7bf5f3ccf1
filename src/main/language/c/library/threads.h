/* C11's threads, as POSIX's. */
#include <pthread.h>

#define thread_local _Thread_local
#define ONCE_FLAG_INIT PTHREAD_ONCE_INIT
#define TSS_DTOR_ITERATIONS PTHREAD_DESTRUCTOR_ITERATIONS

typedef pthread_t thrd_t;
typedef pthread_mutex_t mtx_t;
typedef pthread_cond_t cnd_t;
typedef pthread_key_t tss_t;
typedef pthread_once_t once_flag;
typedef int $start_function(void *);
typedef void $destructor_function(void *);
typedef $start_function *thrd_start_t;
typedef $destructor_function *tss_dtor_t;

enum { thrd_success, thrd_busy, thrd_error, thrd_nomem, thrd_timedout };
enum { mtx_plain, mtx_recursive, mtx_timed };

int $outcome(int error) {
  return !error ? thrd_success : error == EBUSY ? thrd_busy : error == ETIMEDOUT ? thrd_timedout : thrd_error;
}

int thrd_create(thrd_t *thread, $cell start, $cell argument) { return pthread_create(thread, NULL, start, argument); }
int thrd_join(thrd_t thread, int *result) { return pthread_join(thread, (void *)result); }
int thrd_detach(thrd_t thread) { return pthread_detach(thread); }
thrd_t thrd_current(void) { return pthread_self(); }
int thrd_equal(thrd_t a, thrd_t b) { return a == b; }
void thrd_exit(int result) { pthread_exit((void *)(long)result); }
int thrd_sleep(const struct timespec *length, struct timespec *left) { return 0; }
void thrd_yield(void) {}
void call_once(once_flag *once, void (*initialize)(void)) { pthread_once(once, initialize); }

int mtx_init(mtx_t *mutex, int kind) {
  $atomic {
    pthread_mutex_init(mutex, NULL);
    if (kind & mtx_recursive) mutex->$kind = PTHREAD_MUTEX_RECURSIVE;
  }
  return thrd_success;
}

void mtx_destroy(mtx_t *mutex) { pthread_mutex_destroy(mutex); }
int mtx_lock(mtx_t *mutex) { return $outcome(pthread_mutex_lock(mutex)); }
int mtx_trylock(mtx_t *mutex) { return $outcome(pthread_mutex_trylock(mutex)); }
int mtx_timedlock(mtx_t *mutex, const struct timespec *end) { return $outcome(pthread_mutex_timedlock(mutex, end)); }
int mtx_unlock(mtx_t *mutex) { return $outcome(pthread_mutex_unlock(mutex)); }

int cnd_init(cnd_t *cond) { return pthread_cond_init(cond, NULL); }
void cnd_destroy(cnd_t *cond) { pthread_cond_destroy(cond); }
int cnd_signal(cnd_t *cond) { return pthread_cond_signal(cond); }
int cnd_broadcast(cnd_t *cond) { return pthread_cond_broadcast(cond); }
int cnd_wait(cnd_t *cond, mtx_t *mutex) { return $outcome(pthread_cond_wait(cond, mutex)); }

int cnd_timedwait(cnd_t *cond, mtx_t *mutex, const struct timespec *end) {
  return $outcome(pthread_cond_timedwait(cond, mutex, end));
}

int tss_create(tss_t *key, $cell destructor) { return pthread_key_create(key, destructor); }
void tss_delete(tss_t key) { pthread_key_delete(key); }
void *tss_get(tss_t key) { return pthread_getspecific(key); }
int tss_set(tss_t key, void *value) { return pthread_setspecific(key, value); }
