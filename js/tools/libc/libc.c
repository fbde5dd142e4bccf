/* The little of the C library that the core calls. zig's own takes 40 seconds to compile.
 *
 * Nothing outlives a call from JavaScript, so the heap only grows, and each call empties it. */
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE = 65536, HEADER = 16 }; /* A header holds its block's size, and keeps it aligned. */

extern char __heap_base;
static uint64_t used;

void wasm_empty_heap(void) { used = 0; }

void *malloc(size_t size) {
    uint64_t start = (uintptr_t)&__heap_base + used + HEADER;
    uint64_t end = (start + size + HEADER - 1) / HEADER * HEADER;
    uint64_t pages = end / PAGE + 1, held = __builtin_wasm_memory_size(0);
    if (pages > held && __builtin_wasm_memory_grow(0, pages - held) == SIZE_MAX) return NULL;
    used = end - (uintptr_t)&__heap_base;
    size_t *block = (size_t *)(uintptr_t)start;
    block[-1] = size;
    return block;
}

void *realloc(void *block, size_t size) {
    size_t old = block ? ((size_t *)block)[-1] : 0;
    void *moved = malloc(size);
    if (moved && block) memcpy(moved, block, old < size ? old : size);
    return moved;
}

int memcmp(const void *first, const void *second, size_t size) {
    const unsigned char *a = first, *b = second;
    for (; size; size--, a++, b++)
        if (*a != *b) return *a - *b;
    return 0;
}

int strcmp(const char *first, const char *second) {
    while (*first && *first == *second) first++, second++;
    return (unsigned char)*first - (unsigned char)*second;
}
