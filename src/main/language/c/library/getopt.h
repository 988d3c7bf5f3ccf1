// Options end at the first argument that is none, as POSIX says.
#include <stddef.h>

char *optarg;
int optind = 1, opterr = 1, optopt, $next_letter = 1;

int getopt(int count, char *const *words, const char *letters) {
  char *word = optind < count ? words[optind] : NULL;
  if (!word || word[0] != '-' || word[1] == 0) return -1;
  if (word[1] == '-' && word[2] == 0) return optind++, -1;
  optopt = word[$next_letter++];
  const char *known = optopt == ':' ? NULL : strchr(letters, optopt);
  char *rest = word + $next_letter;
  _Bool takes_value = known && known[1] == ':';
  if (takes_value || *rest == 0) optind++, $next_letter = 1;
  if (!takes_value) return known ? optopt : '?';
  if (*rest == 0 && optind == count) return letters[0] == ':' ? ':' : '?';
  optarg = *rest ? rest : words[optind++];
  return optopt;
}
