const advice: readonly (readonly [names: readonly string[], advice: string])[] = [
  [['id'], "to number the members of a family, write 'process worker[id : N]'"],
  [['any'], "it belongs in the source or tag of 'recv' and 'nempty'"],
  [['malloc', 'calloc'], "write 'allocate(T, n)'"],
  [['free'], "write 'deallocate(p)'"],
  [['signal', 'post', 'V'], "write 'notify(c)' for a condition variable, or 'release(s)' for a semaphore"],
  [['broadcast', 'signalAll'], "write 'notifyAll(c)'"],
  [
    ['cas', 'CAS', 'compareAndSwap', 'testAndSet', 'fetchAndAdd'],
    "define it as a function whose body is 'atomic { ... }'",
  ],
  [['sleep', 'yield'], 'leave it out, since a process may pause before any step'],
  [['rand', 'random', 'nondet'], "write 'choose(n)'"],
  [['min', 'max', 'abs'], 'there is no library, so define it yourself'],
];

/** What to write for a name that people bring along from elsewhere. */
export const foreignNames = new Map(advice.flatMap(([names, text]) => names.map((name) => [name, text])));
