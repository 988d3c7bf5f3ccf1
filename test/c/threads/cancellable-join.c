// Joining one of two threads that are alike says nothing of the other, even where a join can be cancelled.
#include <assert.h>
#include <pthread.h>
_Atomic int done;
void *work(void *a) { done++; return 0; }
int main(void) {
  pthread_t s, t;
  pthread_create(&s, 0, work, 0);
  pthread_create(&t, 0, work, 0);
  pthread_join(t, 0);
  assert(done == 2); // fails: assertion
  pthread_cancel(s);
  pthread_join(s, 0);
}
