/* Plays one game of Perevodnoy for three, then asks who a thousand random games favour.
 *
 *     python tools/libkozyr.py build/libkozyr
 *     cc -Ibuild/libkozyr examples/c/random_game.c build/libkozyr/libkozyr.a -o build/random_game
 */

#include <stdio.h>
#include <stdlib.h>

#include "kozyr.h"

static int checked(int result) {
    if (result < 0) {
        fprintf(stderr, "kozyr error %d\n", result);
        exit(1);
    }
    return result;
}

int main(void) {
    kozyr_rules rules;
    kozyr_position game, view;
    kozyr_totals totals;
    uint16_t moves[KOZYR_MAX_MOVES];
    double returns[KOZYR_MAX_SEATS];

    checked(kozyr_default_rules(&rules, KOZYR_DURAK));
    rules.players = 3;
    rules.transfer = 1;
    checked(kozyr_deal(&game, &rules, 7, KOZYR_NONE, KOZYR_NONE));

    checked(kozyr_view(&view, &game, 0));
    checked(kozyr_playouts(&view, 1000, 1, &totals));
    printf("seat 0 expects %+.4f\n", totals.mean_returns[0]);

    while (checked(kozyr_turn(&game)) != KOZYR_NONE) {
        int count = checked(kozyr_legal_moves(&game, KOZYR_NONE, moves));
        checked(kozyr_play(&game, KOZYR_NONE, moves[rand() % count]));
    }
    checked(kozyr_returns(&game, returns));
    printf("seat 0 gets %+.1f\n", returns[0]);
    return 0;
}
