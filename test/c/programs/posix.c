#include <assert.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

static void options(void) {
  char *words[] = {"prog", "-vn", "3", "-t4", "-x", "--", "-v", NULL};
  assert(getopt(7, words, ":vn:t:") == 'v');
  assert(getopt(7, words, ":vn:t:") == 'n' && atoi(optarg) == 3);
  assert(getopt(7, words, ":vn:t:") == 't' && atoi(optarg) == 4);
  assert(getopt(7, words, ":vn:t:") == '?' && optopt == 'x');
  assert(getopt(7, words, ":vn:t:") == -1 && optind == 6);
}

static void named_semaphores(void) {
  assert(sem_open("/slots", 0) == SEM_FAILED && errno == ENOENT);
  sem_t *slots = sem_open("/slots", O_CREAT | O_EXCL, 0600, 1);
  assert(sem_open("/slots", O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED);
  assert(sem_wait(sem_open("/slots", O_CREAT, 0600, 5)) == 0 && sem_trywait(slots) == -1);
  assert(sem_close(slots) == 0 && sem_unlink("/slots") == 0 && sem_unlink("/slots") == -1);
}

int main(void) {
  assert(signal(SIGINT, SIG_IGN) != SIG_ERR);
  options();
  named_semaphores();
  assert(__builtin_popcount(-1) == 32 && __builtin_ctz(40) == 3 && __builtin_clz(1) == 31 && ffs(6) == 2);
  assert(rint(2.5) == 2 && rint(3.5) == 4 && *strpbrk("a,b", ";,") == ',');
  struct timeval later = {3, 1}, earlier = {1, 2}, taken;
  timersub(&later, &earlier, &taken);
  assert(taken.tv_sec == 1 && taken.tv_usec == 999999);
  errx(0, "done with %d", 1);
  assert(0);
}
