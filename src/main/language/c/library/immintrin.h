void _mm_pause(void) {}
void _mm_mfence(void) { $fence(); }
