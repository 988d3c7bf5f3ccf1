#include <errno.h>
#include <sched.h>
#include <stddef.h>
#include <time.h>

/* Of a field that may have no value yet. */
#define $is_set(field) ({ $cell $held = *($cell *)&(field); $has_value($held) && !$same($held, 0); })

#include <pthread/threads.h>
#include <pthread/specific.h>
#include <pthread/holdings.h>
#include <pthread/mutex.h>
#include <pthread/cond.h>
#include <pthread/cancel.h>
#include <pthread/rwlock.h>
#include <pthread/barrier.h>
