#include <errno.h>
#include <time.h>

typedef struct { volatile int $destroyed; volatile $semaphore $permits; } sem_t;

int sem_init(sem_t *semaphore, int sharing, unsigned permits) {
  $atomic {
    semaphore->$destroyed = 0;
    semaphore->$permits = permits;
  }
  return 0;
}

/* A thread that is blocked on it fails when it next looks. */
int sem_destroy(sem_t *semaphore) {
  $atomic {
    $usable(&semaphore->$destroyed);
    semaphore->$destroyed = 1;
  }
  return 0;
}

int sem_wait(sem_t *semaphore) {
  $acquire(semaphore->$permits);
  return 0;
}

int sem_post(sem_t *semaphore) {
  $release(semaphore->$permits);
  return 0;
}

int $try_semaphore(sem_t *semaphore, int error) {
  $atomic {
    $usable(&semaphore->$destroyed);
    int permits = semaphore->$permits;
    if (permits > 0) {
      semaphore->$permits = permits - 1;
      return 0;
    }
  }
  errno = error;
  return -1;
}

int sem_trywait(sem_t *semaphore) { return $try_semaphore(semaphore, EAGAIN); }

/* Any time may run out, so it is a try. */
int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) { return $try_semaphore(semaphore, ETIMEDOUT); }

int sem_getvalue(sem_t *semaphore, int *permits) {
  int seen;
  $atomic {
    $usable(&semaphore->$destroyed);
    seen = semaphore->$permits;
  }
  *permits = seen;
  return 0;
}
