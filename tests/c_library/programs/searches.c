/* The expert plays each game against itself, while the greedy player and the solver comment. */

#include <stdio.h>

#include "kozyr_search.h"

static double third_look(void *looks) { return ++*(int *)looks / 3.0; }

static void play(int kind) {
    kozyr_rules rules;
    kozyr_position game, view;
    kozyr_solution found;
    kozyr_facts facts;

    kozyr_default_rules(&rules, kind);
    kozyr_deal(&game, &rules, 3, KOZYR_NONE, KOZYR_NONE);
    while (kozyr_turn(&game) != KOZYR_NONE) {
        int move, best;
        kozyr_view(&view, &game, kozyr_turn(&game));
        move = kozyr_expert_move(&view, 5, 40, 5, NULL);
        printf("%d %d", kozyr_greedy_move(&view), move);
        kozyr_read(&game, &facts);
        if (!facts.stock_size && (best = kozyr_solve(&game, 1 << 20, 5000, NULL, &found)) >= 0)
            printf(" %d %d %d", best, (int)found.nodes, found.lower == found.upper);
        printf("\n");
        if (kozyr_play(&game, KOZYR_NONE, move) < 0) return;
    }
    if (kozyr_greedy_move(&view) < 0 || kozyr_greedy_move(&game) != KOZYR_NOT_A_VIEW ||
        kozyr_solve(&game, 0, 1, NULL, &found) != KOZYR_NO_MOVE)
        printf("wrong error\n");
}

int main(void) {
    kozyr_rules rules;
    kozyr_position game;
    kozyr_solution found;
    int looks = 0;
    kozyr_stop stop = {third_look, NULL};

    play(KOZYR_PISTI);
    play(KOZYR_DURAK);
    play(KOZYR_DOST_KAZIGI);

    stop.state = &looks;
    kozyr_default_rules(&rules, KOZYR_DURAK);
    kozyr_deal(&game, &rules, 1, KOZYR_NONE, KOZYR_NONE);
    kozyr_solve(&game, 1 << 20, UINT64_MAX, &stop, &found);
    if (looks == 3 && found.lower < found.upper) printf("stopped at the third look\n");
    return 0;
}
