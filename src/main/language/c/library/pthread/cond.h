/*
 * A timed waiter can always go on, so it never blocks on the condition variable. It is only counted, so that a signal
 * can be spent on it and it can tell that from a timeout.
 */
typedef struct { volatile int $timed_waiters, $timed_signals, $destroyed; $cond $waiters; } pthread_cond_t;
typedef struct { volatile int $unused; } pthread_condattr_t;

#define PTHREAD_COND_INITIALIZER {0}
#define $WAITS_ARE_TIMED ($mentions(pthread_cond_timedwait) || $mentions(cnd_timedwait))

#define $wake_one(cond) ({ if ($CANCELS) $wake(cond, 0); else $notify(cond->$waiters); })
#define $wake_all(cond) ({ if ($CANCELS) $wake(cond, 1); else $notifyAll(cond->$waiters); })

void $require_no_waiter(pthread_cond_t *cond, const char *fate) {
  _Bool timed = $WAITS_ARE_TIMED && cond->$timed_waiters > cond->$timed_signals;
  _Bool untimed = $has_waiters(&cond->$waiters);
  if ($CANCELS) untimed = $length($waiters_on(cond)) > 0;
  if (timed || untimed) $fail("lock-misuse", "%p is %s while a thread waits on it", cond, fate);
}

int pthread_cond_init(pthread_cond_t *cond, const pthread_condattr_t *attributes) {
  $atomic {
    cond->$destroyed = 0;
    if ($WAITS_ARE_TIMED) cond->$timed_waiters = cond->$timed_signals = 0;
    $require_no_waiter(cond, "initialized");
  }
  return 0;
}

int pthread_cond_destroy(pthread_cond_t *cond) {
  $atomic {
    $usable(&cond->$destroyed);
    $require_no_waiter(cond, "destroyed");
    cond->$destroyed = 1;
  }
  return 0;
}

int pthread_cond_wait(pthread_cond_t *cond, pthread_mutex_t *mutex) {
  if ($MUTEXES_HAVE_KINDS && $kind_of_mutex(mutex) != PTHREAD_MUTEX_NORMAL) {
    if ($times_held(mutex) == 0) return EPERM;
    if ($times_held(mutex) > 1) $fail("lock-misuse", "waits on a recursive mutex that it holds more than once");
  }
  if ($CANCELS) pthread_testcancel(), $wait_or_be_cancelled(cond, mutex);
  else $wait(cond->$waiters, mutex->$lock_itself);
  return 0;
}

int pthread_cond_timedwait(pthread_cond_t *cond, pthread_mutex_t *mutex, const struct timespec *deadline) {
  if ($CANCELS) pthread_testcancel();
  int signalled;
  $atomic {
    int error = pthread_mutex_unlock(mutex);
    if (error) return error;
    $usable(&cond->$destroyed);
    cond->$timed_waiters++;
  }
  $atomic {
    signalled = cond->$timed_signals > 0;
    cond->$timed_signals -= signalled;
    cond->$timed_waiters--;
  }
  pthread_mutex_lock(mutex);
  return signalled ? 0 : ETIMEDOUT;
}

int pthread_cond_signal(pthread_cond_t *cond) {
  if (!$WAITS_ARE_TIMED) $wake_one(cond);
  else $atomic {
    $usable(&cond->$destroyed);
    if (cond->$timed_waiters > cond->$timed_signals && $choose(2)) cond->$timed_signals++;
    else $wake_one(cond);
  }
  return 0;
}

int pthread_cond_broadcast(pthread_cond_t *cond) {
  if (!$WAITS_ARE_TIMED) $wake_all(cond);
  else $atomic {
    $wake_all(cond);
    cond->$timed_signals = cond->$timed_waiters;
  }
  return 0;
}

int pthread_condattr_init(pthread_condattr_t *attributes) { return 0; }

int pthread_condattr_destroy(pthread_condattr_t *attributes) { return 0; }

int pthread_condattr_setclock(pthread_condattr_t *attributes, int clock) { return 0; }

int pthread_condattr_setpshared(pthread_condattr_t *attributes, int sharing) { return 0; }
