#include <stddef.h>

void *$copy_upwards(void *to, const void *from, size_t bytes) {
  long count = $alike(to, from, bytes);
  for (long i = 0; i < count; i++) (($cell *)to)[i] = ((const $cell *)from)[i];
  return to;
}

void *memcpy(void *to, const void *from, size_t bytes) {
  if (bytes > 0 && to && from && !$apart(to, from) && to != from && (to < from ? from - to : to - from) < bytes) {
    $fail("invalid-pointer", "memcpy copies between places that overlap, which only memmove may do");
  }
  return $copy_upwards(to, from, bytes);
}

void *memmove(void *to, const void *from, size_t bytes) {
  if ($apart(to, from) || to <= from) return $copy_upwards(to, from, bytes);
  for (long i = $alike(to, from, bytes) - 1; i >= 0; i--) (($cell *)to)[i] = ((const $cell *)from)[i];
  return to;
}

void *memset(void *to, int byte, size_t bytes) {
  if (byte == 0 && $is_whole(to) && bytes == $bytes_left(to)) {
    $clear(to);
    return to;
  }
  long count = $scalars(to, bytes);
  for (long i = 0; i < count; i++) (($cell *)to)[i] = $filled(($cell *)to + i, (unsigned char)byte);
  return to;
}

void bzero(void *to, size_t bytes) { memset(to, 0, bytes); }

int memcmp(const void *a, const void *b, size_t bytes) {
  long count = $alike(a, b, bytes);
  for (long i = 0; i < count; i++) {
    $cell mine = ((const $cell *)a)[i], theirs = ((const $cell *)b)[i];
    if (!$has_value(mine) || !$has_value(theirs)) $fail("uninitialized", "memcmp reads memory that has no value");
    if ($same(mine, theirs)) continue;
    if ($scalar_kind(($cell *)a + i) == 3) return (double)mine < (double)theirs ? -1 : 1;
    if ($scalar_kind(($cell *)a + i) == 4) return $is_below(mine, theirs) ? -1 : 1;
    // The lowest byte comes first.
    unsigned long x = mine, y = theirs;
    while (x % 256 == y % 256) x /= 256, y /= 256;
    return (int)(x % 256) - (int)(y % 256);
  }
  return 0;
}

void *memchr(const void *bytes, int wanted, size_t count) {
  for (const char *at = bytes; count > 0; at++, count--) {
    if (*at == (char)wanted) return (void *)at;
  }
  return NULL;
}

size_t strnlen(const char *text, size_t most) {
  size_t length = 0;
  while (length < most && text[length]) length++;
  return length;
}

size_t strlen(const char *text) { return strnlen(text, -1); }

char *strcpy(char *to, const char *from) {
  for (size_t i = 0; (to[i] = from[i]); i++) {}
  return to;
}

char *strncpy(char *to, const char *from, size_t count) {
  char last = 1;
  for (size_t i = 0; i < count; i++) to[i] = last = last ? from[i] : 0;
  return to;
}

char *strncat(char *to, const char *from, size_t most) {
  char *end = to + strlen(to);
  for (char next; most > 0 && (next = *from++); most--) *end++ = next;
  *end = 0;
  return to;
}

char *strcat(char *to, const char *from) { return strncat(to, from, -1); }

int $compare_text(const char *a, const char *b, size_t most, _Bool ignores_case) {
  for (size_t i = 0; i < most; i++) {
    int x = (unsigned char)a[i], y = (unsigned char)b[i];
    if (ignores_case) x = tolower(x), y = tolower(y);
    if (x != y || x == 0) return x - y;
  }
  return 0;
}

int strcmp(const char *a, const char *b) { return $compare_text(a, b, -1, 0); }
int strncmp(const char *a, const char *b, size_t most) { return $compare_text(a, b, most, 0); }
int strcasecmp(const char *a, const char *b) { return $compare_text(a, b, -1, 1); }
int strncasecmp(const char *a, const char *b, size_t most) { return $compare_text(a, b, most, 1); }

char *strchr(const char *text, int wanted) {
  for (;; text++) {
    char next = *text;
    if (next == (char)wanted) return (char *)text;
    if (next == 0) return NULL;
  }
}

char *strrchr(const char *text, int wanted) {
  for (long i = strlen(text); i >= 0; i--) {
    if (text[i] == (char)wanted) return (char *)text + i;
  }
  return NULL;
}

char *strstr(const char *text, const char *part) {
  for (size_t length = strlen(part); strncmp(text, part, length) != 0; text++) {
    if (*text == 0) return NULL;
  }
  return (char *)text;
}

size_t $span(const char *text, const char *set, _Bool within) {
  size_t length = 0;
  for (char next; (next = text[length]) && (strchr(set, next) != NULL) == within;) length++;
  return length;
}

size_t strspn(const char *text, const char *set) { return $span(text, set, 1); }
size_t strcspn(const char *text, const char *set) { return $span(text, set, 0); }

char *strpbrk(const char *text, const char *set) {
  text += strcspn(text, set);
  return *text ? (char *)text : NULL;
}

char *strtok_r(char *text, const char *separators, char **rest) {
  if (!text) text = *rest;
  text += strspn(text, separators);
  char *end = text + strcspn(text, separators);
  _Bool found = end != text;
  if (*end) *end++ = 0;
  *rest = end;
  return found ? text : NULL;
}

char *strtok(char *text, const char *separators) {
  static char *rest;
  return strtok_r(text, separators, &rest);
}

char *strndup(const char *text, size_t most) {
  size_t length = strnlen(text, most);
  char *copy = memcpy(malloc(length + 1), text, length);
  copy[length] = 0;
  return copy;
}

char *strdup(const char *text) { return strndup(text, -1); }
char *strerror(int number) { return number == 0 ? "Success" : "Error"; }
