/* Calls every function of the capsule's table, and writes the results as hexadecimal words.
 * test_c_library.py works out the same words in Python. It needs nothing but `say`. */

#include <string.h>

#include "kozyr.h"

void say(const char *text);

/* Static, so that the stack that is measured is the library's. */
static kozyr_rules rules;
static kozyr_position game, view;
static kozyr_totals totals;
static kozyr_facts facts;
static kozyr_move parts;
static uint16_t moves[KOZYR_MAX_MOVES];
static int32_t scores[KOZYR_MAX_SEATS];
static double returns[KOZYR_MAX_SEATS];
static uint8_t deck[52];
static int failures;

static void say_word(uint64_t word) {
    char text[18] = {0};
    for (int digit = 0; digit < 16; digit++)
        text[digit] = "0123456789abcdef"[word >> (60 - 4 * digit) & 15];
    text[16] = '\n';
    say(text);
}

static void say_double(double number) {
    uint64_t word;
    memcpy(&word, &number, sizeof word);
    say_word(word);
}

static int checked(int result) {
    failures += result < 0;
    return result;
}

static void say_totals(void) {
    say_word(totals.moves);
    for (int seat = 0; seat < rules.players; seat++)
        say_double(totals.mean_returns[seat]);
}

static void say_key(void) {
    uint64_t key = 0;
    checked(kozyr_key(&game, &key));
    say_word(key);
}

static void try_rules(void) {
    int size = rules.game == KOZYR_DURAK ? rules.deck_size : 52;
    uint64_t cards = 0;
    checked(kozyr_fresh_playouts(&rules, 300, 1, &totals));
    say_totals();
    for (int index = 0; index < size; index++)
        deck[index] = (uint8_t)(52 - size + index);
    checked(kozyr_deal_deck(&game, &rules, deck, size, 0, KOZYR_NONE));
    say_key();

    checked(kozyr_deal(&game, &rules, 2, KOZYR_NONE, KOZYR_NONE));
    checked(kozyr_view(&view, &game, 1));
    checked(kozyr_read(&view, &facts));
    say_word(facts.unseen);
    checked(kozyr_playouts(&view, 100, 3, &totals));
    say_totals();
    checked(kozyr_sample(&game, &view, 4));
    say_key();

    for (unsigned ply = 0; !failures && checked(kozyr_turn(&game)) != KOZYR_NONE; ply++) {
        int move = moves[ply * 7 % (unsigned)checked(kozyr_legal_moves(&game, KOZYR_NONE, moves))];
        checked(kozyr_describe(rules.game, move, &parts));
        checked(kozyr_play(&game, KOZYR_NONE, move));
        cards += parts.cards;
    }
    say_word(cards);
    checked(kozyr_scores(&game, scores));
    checked(kozyr_returns(&game, returns));
    say_word((uint64_t)scores[0]);
    say_double(returns[0]);
    say_word((uint64_t)checked(kozyr_pile(&game, KOZYR_NONE, deck)));
}

int trial(void) {
    failures = kozyr_version() != KOZYR_API_VERSION;
    for (int kind = KOZYR_PISTI; kind <= KOZYR_DOST_KAZIGI; kind++) {
        checked(kozyr_default_rules(&rules, kind));
        try_rules();
        rules.players = 3;
        rules.teams = 0;
        rules.transfer = rules.show_transfer = rules.free_order = 1;
        rules.came_from = KOZYR_CAME_FROM_GIVER;
        try_rules();
        rules.bluff = rules.trump_exchange = rules.stack_lays = 1;
        rules.hand_size = 5;
        rules.protected_suit = KOZYR_PROTECTED_SUIT_SPADES;
        rules.came_from = KOZYR_CAME_FROM_OWNER;
        rules.carry = KOZYR_CARRY_RUN;
        rules.deliver = KOZYR_DELIVER_NEXT;
        try_rules();
    }
    return failures;
}
