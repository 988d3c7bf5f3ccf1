// GCC's functions on the bits of an integer. They need no header.
int __builtin_popcountl(unsigned long bits) {
  int count = 0;
  for (; bits; bits >>= 1) count += bits & 1;
  return count;
}

int __builtin_ffsl(long bits) { return bits ? __builtin_ctzl(bits) + 1 : 0; }

int __builtin_ctzl(unsigned long bits) {
  if (bits == 0) $fail("overflow", "the trailing zeros of 0 are counted");
  return __builtin_popcountl(~bits & (bits - 1));
}

int __builtin_clzl(unsigned long bits) {
  if (bits == 0) $fail("overflow", "the leading zeros of 0 are counted");
  int count = 64;
  for (; bits; bits >>= 1) count--;
  return count;
}

int __builtin_popcount(unsigned bits) { return __builtin_popcountl(bits); }
int __builtin_ffs(int bits) { return __builtin_ffsl(bits); }
int __builtin_ctz(unsigned bits) { return __builtin_ctzl(bits); }
int __builtin_clz(unsigned bits) { return __builtin_clzl(bits) - 32; }
int __builtin_popcountll(unsigned long bits) { return __builtin_popcountl(bits); }
int __builtin_ffsll(long bits) { return __builtin_ffsl(bits); }
int __builtin_ctzll(unsigned long bits) { return __builtin_ctzl(bits); }
int __builtin_clzll(unsigned long bits) { return __builtin_clzl(bits); }
int ffs(int bits) { return __builtin_ffsl(bits); }
