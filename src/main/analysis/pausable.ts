/** A long computation. It yields wherever its caller may attend to something else, or give it up. */
export type Pausable<T> = Generator<void, T, void>;

export function withoutPause<T>(work: Pausable<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
