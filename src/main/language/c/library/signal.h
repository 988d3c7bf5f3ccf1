// Nothing can send a signal, so a handler never runs.
#include <sys/types.h>

#define SIG_DFL ((void (*)(int))0)
#define SIG_IGN ((void (*)(int))1)
#define SIG_ERR ((void (*)(int))-1)

enum { SIGHUP = 1, SIGINT, SIGQUIT, SIGABRT = 6, SIGKILL = 9, SIGUSR1, SIGSEGV, SIGUSR2, SIGPIPE, SIGALRM, SIGTERM };

typedef int sig_atomic_t;

void *signal(int number, void (*handler)(int)) { return SIG_DFL; }
