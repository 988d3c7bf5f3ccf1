#include <getopt.h>
#include <sys/types.h>

#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define _SC_PAGESIZE 30
#define _SC_NPROCESSORS_CONF 83
#define _SC_NPROCESSORS_ONLN 84

// Every schedule is explored anyway, and no sleep rules one out.
unsigned sleep(unsigned seconds) {
  if ($CANCELS) pthread_testcancel();
  return 0;
}

int usleep(useconds_t microseconds) { return sleep(0); }

void _exit(int status) { _Exit(status); }
pid_t getpid(void) { return 1000 + ($RANKED ? $PID : 0); }

long sysconf(int name) {
  if (name == _SC_PAGESIZE) return 4096;
  if (name != _SC_NPROCESSORS_CONF && name != _SC_NPROCESSORS_ONLN) $unsupported("sysconf(%d) is not supported", name);
  return 2;
}

int gethostname(char *name, size_t size) {
  strncpy(name, "localhost", size < 10 ? size : 10);
  return 0;
}

ssize_t write(int descriptor, const void *bytes, size_t count) {
  if ($CANCELS) pthread_testcancel();
  if (descriptor != STDOUT_FILENO && descriptor != STDERR_FILENO) $unsupported("writing to a file is not supported");
  return fwrite(bytes, 1, count, NULL);
}
