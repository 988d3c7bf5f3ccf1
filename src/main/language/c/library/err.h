#include <stdio.h>

void $warn(const char *format, __builtin_va_list arguments) {
  if (format) vprintf(format, arguments);
}

void warn(const char *format, ...) { $warn(format, $rest); }
void warnx(const char *format, ...) { $warn(format, $rest); }
void err(int status, const char *format, ...) { $warn(format, $rest), exit(status); }
void errx(int status, const char *format, ...) { $warn(format, $rest), exit(status); }
