#include <sys/types.h>

#define CLOCKS_PER_SEC 1000000L
#define CLOCK_REALTIME 0
#define CLOCK_MONOTONIC 1
#define CLOCK_PROCESS_CPUTIME_ID 2
#define CLOCK_THREAD_CPUTIME_ID 3
#define TIME_UTC 1

struct timespec {
  time_t tv_sec;
  long tv_nsec;
};

// Each process has a clock that goes on by a second whenever it is read, so that waiting for a time ends.
_Thread_local long $seconds;

time_t time(time_t *now) {
  if (now) *now = $seconds + 1;
  return ++$seconds;
}

clock_t clock(void) { return time(NULL) * CLOCKS_PER_SEC; }
double difftime(time_t later, time_t earlier) { return later - earlier; }

int clock_gettime(clockid_t clock, struct timespec *now) {
  *now = (struct timespec){time(NULL), 0};
  return 0;
}

int timespec_get(struct timespec *now, int base) { return clock_gettime(CLOCK_REALTIME, now) + base; }

int nanosleep(const struct timespec *length, struct timespec *left) {
  if ($CANCELS) pthread_testcancel();
  return 0;
}
