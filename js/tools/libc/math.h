#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define cos __builtin_cos
#define log __builtin_log
#define pow __builtin_pow
#define sqrt __builtin_sqrt
#define sqrtf __builtin_sqrtf
