# What the CPU can do.

cdef extern from *:
    """
    #if defined(_M_X64) && !defined(_M_ARM64EC) && defined(_MSC_VER)
    #include <intrin.h>
    #define kozyr_cpuid(leaf, registers) __cpuidex((int*)(registers), leaf, 0)
    #elif defined(__x86_64__)
    #include <cpuid.h>
    #define kozyr_cpuid(leaf, r) __cpuid_count(leaf, 0, (r)[0], (r)[1], (r)[2], (r)[3])
    #else
    #define kozyr_cpuid(leaf, registers) memset(registers, 0, 4 * sizeof(unsigned))
    #endif

    static unsigned kozyr_xcr0(void) {
        unsigned low = 0;
    #if defined(__x86_64__) && defined(__GNUC__)
        __asm__ volatile("xgetbv" : "=a"(low) : "c"(0) : "edx");
    #endif
        return low;
    }
    """
    unsigned read_xcr0 "kozyr_xcr0" ()
    void read_cpuid "kozyr_cpuid" (unsigned leaf, unsigned* registers)


def cpuid(unsigned leaf):
    """The x86-64 CPUID registers A to D, or zeros on any other machine."""
    cdef unsigned registers[4]
    read_cpuid(leaf, registers)
    return registers[0], registers[1], registers[2], registers[3]


def saved_registers():
    """XCR0: a bit for each kind of register that the operating system saves."""
    cdef unsigned registers[4]
    read_cpuid(1, registers)
    return read_xcr0() if registers[2] >> 27 & 1 else 0
