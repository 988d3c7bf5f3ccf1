/*
 * The read-write locks, and recursive or error-checking mutexes, that this thread holds, once for each time. So no lock
 * names its owner, and threads that are alike can take each other's places in a search.
 */
_Thread_local $cell $holdings;

int $times_held($cell lock) {
  int times = 0;
  for (int i = 0; i < $length($holdings); i++) times += $same($item($holdings, i), lock);
  return times;
}

void $hold($cell lock) { $holdings = $with($holdings, $length($holdings), lock); }

void $let_go($cell lock) {
  int last = $length($holdings) - 1, i = last;
  while (!$same($item($holdings, i), lock)) i--;
  $holdings = $slice($with($holdings, i, $item($holdings, last)), 0, last);
}
