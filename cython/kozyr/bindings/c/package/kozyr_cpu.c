/* Chooses, at each call, among the builds of a library's loops. KOZYR_PART is that library's name,
 * and CMakeLists.txt defines KOZYR_HAS_... for each build that the compiler could make. */

typedef void (*kozyr_function)(void);

#define KOZYR_JOINED(part, name) part##_##name
#define KOZYR_OF(part, name) KOZYR_JOINED(part, name)
#define KOZYR_OWN(name) KOZYR_OF(KOZYR_PART, name)
#define KOZYR_RUNS __builtin_cpu_supports

extern const kozyr_function KOZYR_OWN(baseline)[], KOZYR_OWN(bmi2)[];
extern const kozyr_function KOZYR_OWN(avx2)[], KOZYR_OWN(avx512)[], KOZYR_OWN(neon)[];

#if defined(KOZYR_HAS_bmi2)
static int runs_bmi2(void) {
    __builtin_cpu_init();
    return KOZYR_RUNS("popcnt") && KOZYR_RUNS("bmi") && KOZYR_RUNS("bmi2");
}
#endif

kozyr_function *KOZYR_OWN(kernels)(void) {
#if defined(KOZYR_HAS_bmi2)
    /* AMD before Zen 3 runs PDEP more slowly than the portable loop. */
    if (runs_bmi2() && !__builtin_cpu_is("amdfam15h") && !__builtin_cpu_is("amdfam17h"))
        return (kozyr_function *)KOZYR_OWN(bmi2);
#endif
    return (kozyr_function *)KOZYR_OWN(baseline);
}

kozyr_function KOZYR_OWN(widest)(void) {
#if defined(KOZYR_HAS_avx512)
    if (runs_bmi2() && KOZYR_RUNS("avx512dq") && KOZYR_RUNS("avx512bw") && KOZYR_RUNS("avx512vl") &&
        KOZYR_RUNS("avx512bitalg") && KOZYR_RUNS("avx512vpopcntdq") && KOZYR_RUNS("avx512vnni"))
        return KOZYR_OWN(avx512)[0];
#endif
#if defined(KOZYR_HAS_avx2)
    if (runs_bmi2() && KOZYR_RUNS("avx") && KOZYR_RUNS("avx2")) return KOZYR_OWN(avx2)[0];
#endif
#if defined(KOZYR_HAS_neon)
    return KOZYR_OWN(neon)[0];
#else
    return 0;
#endif
}
