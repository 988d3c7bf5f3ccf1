#include <assert.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct node { int key; struct node *next; };
struct versioned { struct node *top; uintptr_t version; };

static void marks(void) {
  struct node *node = calloc(2, sizeof *node), *marked = (struct node *)((uintptr_t)&node[1] | 1);
  assert(marked != &node[1] && ((uintptr_t)marked & 1) && !((uintptr_t)node & 7) && (uintptr_t)marked % 8 == 1);
  ((struct node *)((uintptr_t)marked & ~(uintptr_t)3))->key = 5;
  assert(node[1].key == 5 && (struct node *)((uintptr_t)marked ^ 1) == node + 1);
  _Atomic uintptr_t link = (uintptr_t)node;
  assert(atomic_fetch_or(&link, 2) == (uintptr_t)node && link - 2 == (uintptr_t)node);
  assert(*(struct node **)((uintptr_t)node + (size_t)&((struct node *)0)->next) == NULL);
  free(node);
}

static void ring_of_any_type(void) {
  char *slots = malloc(3 * sizeof(struct node));
  struct node in = {7, NULL}, out;
  memcpy(slots + 2 * sizeof in, &in, sizeof in);
  memcpy(&out, slots + 2 * sizeof in, sizeof in);
  struct node *last = (struct node *)(slots + 2 * sizeof in);
  assert(out.key == 7 && last->key == 7 && (char *)last - slots == 32 && (char *)last == slots + 32 && slots + 1 < (char *)last);
  free(slots);
}

static void double_width(void) {
  static _Atomic struct versioned stack;
  struct node node;
  struct versioned seen = atomic_load(&stack), stale = seen, next = {&node, seen.version + 1};
  assert(atomic_compare_exchange_strong(&stack, &seen, next));
  assert(!atomic_compare_exchange_strong(&stack, &stale, seen) && stale.top == &node && stale.version == 1);
}

struct link { struct link *next; };
struct entry { char name[20]; struct link link; };

#define entry_of(at) ((struct entry *)((char *)(at) - (size_t)&((struct entry *)0)->link))

static int length_of(struct link *head) {
  int length = 0;
  for (struct entry *at = entry_of(head->next); &at->link != head; at = entry_of(at->link.next)) length += at->name[0];
  return length;
}

static void circular_lists(void) {
  static struct link alone;
  struct { long sizes[4]; struct link head; } within;
  struct entry only = {{1}, {&alone}};
  alone.next = &only.link;
  within.head.next = &within.head;
  assert(length_of(&alone) == 1 && length_of(&within.head) == 0);
}

int main(void) {
  circular_lists();
  marks();
  ring_of_any_type();
  double_width();
}
