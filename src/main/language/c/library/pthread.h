#include <errno.h>
#include <sched.h>
#include <stddef.h>
#include <time.h>

#include <pthread/threads.h>
#include <pthread/specific.h>
#include <pthread/holdings.h>
#include <pthread/mutex.h>
#include <pthread/cond.h>
#include <pthread/cancel.h>
#include <pthread/rwlock.h>
#include <pthread/barrier.h>
