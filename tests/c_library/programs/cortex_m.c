/* All that a bare Cortex-M needs to run the trial: a vector table, and output by semihosting. */

#include <stdint.h>
#include <string.h>

enum { WRITE_TEXT = 0x04, EXIT = 0x18, EXIT_WELL = 0x20026, EXIT_BADLY = 0x20023 };

extern char zeroed_start[], zeroed_end[], stack_top[];
int trial(void);

static void ask_host(uintptr_t operation, uintptr_t argument) {
    register uintptr_t r0 __asm__("r0") = operation;
    register uintptr_t r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xAB" : "+r"(r0) : "r"(r1) : "memory");
}

void say(const char *text) { ask_host(WRITE_TEXT, (uintptr_t)text); }

static void fault(void) { ask_host(EXIT, EXIT_BADLY); }

void reset(void) {
    memset(zeroed_start, 0, (size_t)(zeroed_end - zeroed_start));
    ask_host(EXIT, trial() ? EXIT_BADLY : EXIT_WELL);
}

__attribute__((section(".vectors"), used)) static const void *const vectors[] = {
    stack_top, (void *)reset, (void *)fault, (void *)fault};
