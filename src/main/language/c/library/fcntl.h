// What sem_open takes. There are no files.
#include <sys/types.h>

#define O_RDWR 02
#define O_CREAT 0100
#define O_EXCL 0200
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IRWXU 0700
