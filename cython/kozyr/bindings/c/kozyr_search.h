/* kozyr's solver and bots, for programs without Python. Link libkozyr_search, libkozyr and
 * the maths library.
 *
 * Unlike the rules, these use malloc, and up to 128 KB of stack. Each call frees what it took, and
 * keeps no state. A negative result is a kozyr_error or a kozyr_search_error.
 */

#ifndef KOZYR_SEARCH_H
#define KOZYR_SEARCH_H

#include "kozyr.h"

#ifdef __cplusplus
extern "C" {
#endif

enum kozyr_search_error {
    KOZYR_OUT_OF_MEMORY = -10,
    KOZYR_NOT_TWO_SIDES = -11, /* The solver needs two players, or teams. */
    KOZYR_NO_MOVE = -12,       /* The game is over, or the view's seat may not move. */
    KOZYR_NO_SUCH_LEVEL = -13, /* The expert's levels are 1 to 5. */
    KOZYR_NOT_A_NETWORK = -14,
    KOZYR_DAMAGED_NETWORK = -15,
    KOZYR_WRONG_NETWORK = -16 /* It is for another game, or a table with other inputs. */
};

/* A search calls `spent` every few thousand moves, to learn what share of its time has gone. It
 * stops at 1, so return that to cancel it. Pass NULL for a search that runs to its budget. */
typedef struct kozyr_stop {
    double (*spent)(void *state);
    void *state;
} kozyr_stop;

/* What is proven of the return of the seat on turn. The bounds are equal once it is solved. */
typedef struct kozyr_solution {
    uint64_t nodes;
    int32_t lower;
    int32_t upper;
} kozyr_solution;

/* Searches a game with all cards open, and returns the best move found. */
int kozyr_solve(const kozyr_position *game, uint64_t table_bytes, uint64_t max_nodes,
                const kozyr_stop *stop, kozyr_solution *solution);

/* Each returns the move that Python's GreedyBot or ExpertBot makes with that view. The expert
 * brings a megabyte of weights into a program that calls it. */
int kozyr_greedy_move(const kozyr_position *view);
int kozyr_expert_move(const kozyr_position *view, int level, uint32_t iterations, uint64_t seed,
                      const kozyr_stop *stop);

/* A game that fits all that the tracker's seat has seen, as Python's tracker.sample() draws it. */
int kozyr_tracker_sample(kozyr_position *game, const kozyr_tracker *tracker, uint64_t seed);

/* How the expert is to think. Zeros are the defaults. */
typedef struct kozyr_expert {
    int32_t level;       /* By default 5. The coach has none. */
    uint32_t iterations; /* By default 10,000. */
    uint64_t seed;
    const kozyr_stop *stop;
    const kozyr_match *match; /* To play for, as it stood before this deal. */
    const void *network;      /* The bytes of a file from kozyr's trainer, in place of its own. */
    size_t network_size;
} kozyr_expert;

/* The next two take a seat's `count` trackers, one after each move, with the present one last. The
 * earlier ones tell how the other seats have played, and may be left out. With them all, the results
 * are those of Python's ExpertBot and analyse(). */
int kozyr_tracker_move(const kozyr_tracker *trackers, int count, const kozyr_expert *expert);

typedef struct kozyr_advice {
    int32_t move;
    double expected_return;
    double uncertainty; /* A standard error, or 0 where the return is exact. */
    double match_chance; /* -1 for a single deal. Otherwise the order and the error are by this. */
} kozyr_advice;

/* The coach's word on each legal move, the best first. `size` is as in kozyr.h. */
int kozyr_analyse(const kozyr_tracker *trackers, int count, const kozyr_expert *expert,
                  kozyr_advice *advice, size_t *size);

#ifdef __cplusplus
}
#endif

#endif
