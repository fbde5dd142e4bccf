#include <stddef.h>
void *malloc(size_t size);
void *realloc(void *block, size_t size);
#define free(block) ((void)(block))
