#include <assert.h>
#include <stdalign.h>
#include <stddef.h>
#include <stdlib.h>

struct __attribute__((packed)) header { char kind; int length; short sum; };
typedef struct { char kind; long body; } __attribute__((packed, aligned(4))) packet;
struct ring { alignas(64) unsigned head; _Alignas(2 * 32) unsigned tail; char *slots; };
struct padded { char flag; int *count __attribute__((aligned(32))); char last; };
struct partly { char a; int b __attribute__((__packed__)); alignas(double) char c; };
struct line { int value; } __attribute__((aligned(64)));
typedef int wide __attribute__((aligned));
struct bits { char a; unsigned b : 30; unsigned c : 10; } __attribute__((packed));
struct outer { char a; wide w; struct line lines[2]; };

static int counter __attribute__((aligned(64))), other;

int main(void) {
  assert(sizeof(struct header) == 7 && offsetof(struct header, sum) == 5 && alignof(struct header) == 1);
  assert(sizeof(packet) == 12 && offsetof(packet, body) == 1);
  assert(sizeof(struct ring) == 128 && offsetof(struct ring, slots) == 72);
  assert(sizeof(struct padded) == 64 && offsetof(struct padded, last) == 40);
  assert(sizeof(struct partly) == 16 && offsetof(struct partly, b) == 1);
  assert(sizeof(struct line[3]) == 192 && sizeof(wide) == 4 && sizeof(struct bits) == 6);
  assert(offsetof(struct outer, w) == 16 && sizeof(struct outer) == 192);

  alignas(16) struct header *headers = malloc(14);
  headers[1].sum = 3;
  assert(*(short *)((char *)headers + 12) == 3 + counter + other);
  free(headers);
}
