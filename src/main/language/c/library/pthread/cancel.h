/*
 * Deferred cancellation. A program that never cancels pays nothing for it. In one that does, a wait must also end
 * when its thread is cancelled, so the waiters on a condition variable are kept here and not by the machine.
 */
#define PTHREAD_CANCELED ((void *)-1)
#define PTHREAD_CANCEL_ENABLE 0
#define PTHREAD_CANCEL_DISABLE 1
#define PTHREAD_CANCEL_DEFERRED 0
#define PTHREAD_CANCEL_ASYNCHRONOUS 1

#define pthread_cleanup_push(handler, argument) { $push_cleanup(handler, argument);
#define pthread_cleanup_pop(runs) ; $pop_cleanup(runs); }

_Bool $cancelled[$RANKS + $THREADS];
pthread_cond_t *$awaited[$RANKS + $THREADS];
_Thread_local int $cancel_state;
/* Each handler is followed by its argument. */
_Thread_local $cell $cleanups;

void $push_cleanup($cell handler, $cell argument) {
  $cleanups = $with($with($cleanups, $length($cleanups), handler), $length($cleanups) + 1, argument);
}

void $pop_cleanup(int runs) {
  $cell all = $cleanups;
  $cleanups = $slice(all, 0, $length(all) - 2);
  if (runs) $call($item(all, $length(all) - 2), $item(all, $length(all) - 1));
}

int pthread_cancel(pthread_t thread) {
  if (thread < 1 || thread > $RANKS + $THREADS) $fail("spawn-misuse", "the pthread_t names no thread");
  $atomic { $cancelled[thread - 1] = 1; }
  return 0;
}

int pthread_setcancelstate(int state, int *old) {
  if (state != PTHREAD_CANCEL_ENABLE && state != PTHREAD_CANCEL_DISABLE) return EINVAL;
  if (old) *old = $cancel_state;
  $cancel_state = state;
  return 0;
}

int pthread_setcanceltype(int type, int *old) {
  if (type != PTHREAD_CANCEL_DEFERRED) $unsupported("asynchronous cancellation is not supported");
  if (old) *old = PTHREAD_CANCEL_DEFERRED;
  return 0;
}

_Bool $is_cancelled(void) { return $cancel_state == PTHREAD_CANCEL_ENABLE && $cancelled[$PID]; }

void pthread_testcancel(void) {
  if ($CANCELS && $is_cancelled()) pthread_exit(PTHREAD_CANCELED);
}

void $wait_or_be_cancelled(pthread_cond_t *cond, pthread_mutex_t *mutex) {
  $atomic {
    $usable(&cond->$destroyed);
    $unlock(mutex->$lock_itself);
    if (!$SPURIOUS || !$choose(2)) $awaited[$PID] = cond;
  }
  _Bool unwoken;
  $atomic {
    unwoken = $awaited[$PID] != NULL;
    $await(!unwoken || $is_cancelled());
    $awaited[$PID] = NULL;
  }
  $lock(mutex->$lock_itself);
  if (unwoken) pthread_exit(PTHREAD_CANCELED);
}

$cell $waiters_on(pthread_cond_t *cond) {
  $cell pids = 0;
  for (int pid = 0; pid < $RANKS + $THREADS; pid++) {
    if ($awaited[pid] == cond) pids = $with(pids, $length(pids), pid);
  }
  return pids;
}

void $wake(pthread_cond_t *cond, _Bool all) {
  $atomic {
    $usable(&cond->$destroyed);
    $cell pids = $waiters_on(cond);
    if (!all && $length(pids) > 1) pids = $with(0, 0, $item(pids, $choose($length(pids))));
    for (int i = 0; i < $length(pids); i++) $awaited[(int)$item(pids, i)] = NULL;
  }
}
