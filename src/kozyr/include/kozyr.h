/* kozyr's C API: the rules of Pisti, Durak and Dost Kazigi.
 *
 * Link libkozyr.a and call the functions, or, inside Python, call the same functions through
 * the table that kozyr_import() returns.
 *
 * The caller owns all memory. No function allocates, blocks, keeps state or needs the GIL, so
 * threads need only keep off a position that another is changing. Every function returns a
 * negative kozyr_error on failure, and has then written nothing.
 *
 * A card is rank * 4 + suit: ranks from 0 (two) to 12 (ace), suits in the order clubs, diamonds,
 * hearts, spades. A set of cards has those bits set. A move is its action id, as in Python.
 */

#ifndef KOZYR_H
#define KOZYR_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Declarations begin. Up to their end there is no preprocessor line, so cffi can read them. */

enum {
    KOZYR_API_VERSION = 1, /* Later versions only add. */
    KOZYR_MAX_SEATS = 6,
    KOZYR_MAX_MOVES = 704,
    KOZYR_NONE = 255 /* No seat, card or limit. As an argument: the default, or a spectator. */
};

enum kozyr_game { KOZYR_PISTI = 1, KOZYR_DURAK, KOZYR_DOST_KAZIGI };

enum kozyr_error {
    KOZYR_OK = 0,
    KOZYR_BAD_ARGUMENT = -1, /* A null pointer, an unknown game, or too many playouts. */
    KOZYR_BAD_SEAT = -2,
    KOZYR_BAD_DECK = -3,     /* Not each card once, or in Pisti a deck that must be reshuffled. */
    KOZYR_NO_POSITION = -4,  /* Nothing was ever dealt or copied into this position. */
    KOZYR_NOT_A_GAME = -5,   /* A view cannot answer this. */
    KOZYR_NOT_A_VIEW = -6,

    KOZYR_BAD_OPTION = -20, /* Out of its range, or unknown to this version. */
    KOZYR_BAD_TEAMS = -21,  /* Teams need four players, or in Durak four or six. */
    KOZYR_DECK_TOO_SMALL = -22,
    KOZYR_SHOW_NEEDS_TRANSFER = -23,
    KOZYR_FIRST_LIMIT_TOO_HIGH = -24,

    /* Refused moves, named as IllegalMoveError.reason is in Python. */
    KOZYR_UNKNOWN_MOVE = -101,
    KOZYR_GAME_OVER = -102,
    KOZYR_NOT_YOUR_TURN = -103,
    KOZYR_NOT_IN_HAND = -104,
    KOZYR_MUST_LEAD = -105,
    KOZYR_MUST_ANSWER = -106,
    KOZYR_NOT_DEFENDER = -107,
    KOZYR_NOT_THROWER = -108,
    KOZYR_ALREADY_PASSED = -109,
    KOZYR_CARDS_OPEN = -110,
    KOZYR_ONE_CARD_ONLY = -111,
    KOZYR_OVER_LIMIT = -112,
    KOZYR_RANK_NOT_ON_TABLE = -113,
    KOZYR_DOES_NOT_BEAT = -114,
    KOZYR_TARGET_NEEDED = -115,
    KOZYR_TARGET_NOT_ALLOWED = -116,
    KOZYR_TARGET_NOT_OPEN = -117,
    KOZYR_TRANSFER_OFF = -118,
    KOZYR_TRANSFER_IN_FIRST_BOUT = -119,
    KOZYR_TRANSFER_AFTER_BEAT = -120,
    KOZYR_TRANSFER_WRONG_RANK = -121,
    KOZYR_TRANSFER_OVER_LIMIT = -122,
    KOZYR_SHOW_OFF = -123,
    KOZYR_SHOW_USED = -124,
    KOZYR_SHOW_NOT_TRUMP = -125,
    KOZYR_NO_SUCH_SEAT = -126,
    KOZYR_TO_OWN_PILE = -127,
    KOZYR_NO_TABLE_MATCH = -128,
    KOZYR_NO_PILE_MATCH = -129,
    KOZYR_BACK_TO_GIVER = -130
};

enum kozyr_throwers {
    KOZYR_THROWERS_ALL,
    KOZYR_THROWERS_NEIGHBOURS,
    KOZYR_THROWERS_ATTACKER,
    KOZYR_THROWERS_NOBODY
};

enum kozyr_came_from { KOZYR_CAME_FROM_OWNER, KOZYR_CAME_FROM_GIVER };

enum kozyr_move_kind {
    KOZYR_MOVE_PLAY, /* Pisti */
    KOZYR_MOVE_ATTACK, /* Durak */
    KOZYR_MOVE_BEAT,
    KOZYR_MOVE_TAKE,
    KOZYR_MOVE_PASS,
    KOZYR_MOVE_TRANSFER,
    KOZYR_MOVE_SHOW,
    KOZYR_MOVE_LAY, /* Dost Kazigi */
    KOZYR_MOVE_STAKE,
    KOZYR_MOVE_HAND_ON
};

/* The options of one deal, named as in Python. Start from kozyr_default_rules(), which also fills
 * the room kept for later options. Any value but 0 turns a switch on. */
typedef struct kozyr_rules {
    int32_t game;
    int32_t players;
    int32_t teams; /* On by default in Pisti: turn it off for fewer than four. */
    /* Pisti */
    int32_t last_card_pisti;
    int32_t show_bottom_card;
    int32_t pisti_points;
    int32_t jack_pisti_points;
    int32_t majority_points;
    /* Durak */
    int32_t deck_size;
    int32_t transfer;
    int32_t first_bout_transfer;
    int32_t show_transfer;
    int32_t attack_limit;        /* Or KOZYR_NONE. */
    int32_t first_discard_limit; /* Or KOZYR_NONE. */
    int32_t multi_card;
    int32_t throwers;
    int32_t throw_in_after_take;
    int32_t draws;
    int32_t free_order;
    int32_t stalemate_bouts;
    /* Dost Kazigi */
    int32_t came_from;
    uint8_t points[52]; /* By card: Pisti's card_points, or Dost Kazigi's penalties. */
    int32_t reserved[14];
} kozyr_rules;

/* A game, or one seat's view of it. It holds no pointer: copy it to undo a move. Its bytes mean
 * something only to the build that wrote them, so never store them or take them from a stranger. */
typedef union kozyr_position {
    unsigned char bytes[272];
    uint64_t alignment;
} kozyr_position;

/* What can be seen of a position. A view's sets leave out the cards that its seat cannot place.
 * What a game does not have is empty, 0 or KOZYR_NONE. */
typedef struct kozyr_facts {
    uint64_t hands[6];
    uint64_t table;    /* Pisti's pile, Durak's bout, or the cards on Dost Kazigi's table. */
    uint64_t piles[6]; /* By seat: what its side captured in Pisti, or its penalty pile. */
    uint64_t discard;
    uint64_t unseen;   /* In a view, the cards that its seat cannot place. */
    uint32_t ply;
    uint8_t game;
    uint8_t players;
    uint8_t dealer;
    uint8_t turn;
    uint8_t awaited; /* A bit for each seat that may move now. */
    uint8_t is_view;
    uint8_t viewer;
    uint8_t stock_size;
    uint8_t table_size;
    uint8_t hand_sizes[6];
    uint8_t pile_sizes[6];
    uint8_t pile_tops[6]; /* Dost Kazigi */
    uint8_t top_card;     /* Pisti */
    uint8_t bottom_card;  /* Pisti's shown last card, or Durak's trump card while it is undrawn. */
    /* Durak */
    uint8_t trump;
    uint8_t attacker;
    uint8_t defender;
    uint8_t limit;
    uint8_t taking;
    uint8_t attack_count;
    uint8_t attacks[26]; /* In the order played. */
    uint8_t defences[26];
    uint8_t reserved[45];
} kozyr_facts;

typedef struct kozyr_move {
    uint64_t cards; /* Played or shown from the hand. */
    uint8_t kind;
    uint8_t target; /* The card that a beat names, in free order. */
    uint8_t source; /* In Dost Kazigi, seats. KOZYR_NONE is the table. */
    uint8_t destination;
    uint8_t reserved[4];
} kozyr_move;

typedef struct kozyr_totals {
    uint64_t games;
    uint64_t moves;
    double mean_returns[6];
} kozyr_totals;

/* The KOZYR_API_VERSION of the library. */
int kozyr_version(void);

int kozyr_default_rules(kozyr_rules *rules, int game);

/* The same deal as Python gives for that seed. KOZYR_NONE is the usual dealer, the last seat, and
 * the usual leader. Only Durak takes a leader. */
int kozyr_deal(kozyr_position *game, const kozyr_rules *rules, uint64_t seed, int dealer,
               int leader);

/* Deals `size` cards, listed from the top down. Where the stakes are real, shuffle them yourself
 * with a secure generator: a 64-bit seed can be searched for. */
int kozyr_deal_deck(kozyr_position *game, const kozyr_rules *rules, const uint8_t *deck, int size,
                    int dealer, int leader);

/* The seat to move, or KOZYR_NONE at the end. */
int kozyr_turn(const kozyr_position *position);

/* Writes a seat's moves in ascending order and returns their number. `moves` must have room for
 * KOZYR_MAX_MOVES. KOZYR_NONE is the seat on turn, or a view's own seat, the only one it knows. */
int kozyr_legal_moves(const kozyr_position *position, int seat, uint16_t *moves);

/* Plays a move, or returns the reason against it. KOZYR_NONE is the seat on turn. */
int kozyr_play(kozyr_position *game, int seat, int move);

/* Each writes a figure for every seat, and returns the number of seats. Scores are in the game's
 * own unit. Returns are 0 until the end; then higher is better, and their sum is 0. */
int kozyr_scores(const kozyr_position *position, int32_t *scores);
int kozyr_returns(const kozyr_position *position, double *returns);

/* Python's key(): a stable hash of all that decides further play and the score. */
int kozyr_key(const kozyr_position *game, uint64_t *key);

int kozyr_read(const kozyr_position *position, kozyr_facts *facts);

/* What a move of that game does, whether or not it is legal anywhere. */
int kozyr_describe(int game, int move, kozyr_move *parts);

/* What a seat may know. None of a view's bytes depends on a hidden card. */
int kozyr_view(kozyr_position *view, const kozyr_position *game, int seat);

/* A game in which the view's unseen cards are dealt uniformly into the unknown places. */
int kozyr_sample(kozyr_position *game, const kozyr_position *view, uint64_t seed);

/* Plays up to 10^14 uniformly random games: on from a game, each from a fresh sample of a view, or
 * each from a fresh deal. The totals are those of Python's playouts() with that seed. */
int kozyr_playouts(const kozyr_position *start, uint64_t games, uint64_t seed,
                   kozyr_totals *totals);
int kozyr_fresh_playouts(const kozyr_rules *rules, uint64_t games, uint64_t seed,
                         kozyr_totals *totals);

/* What the capsule kozyr.C_API points to. Later versions add members at the end. */
typedef struct kozyr_api {
    int (*version)(void);
    int (*default_rules)(kozyr_rules *, int);
    int (*deal)(kozyr_position *, const kozyr_rules *, uint64_t, int, int);
    int (*deal_deck)(kozyr_position *, const kozyr_rules *, const uint8_t *, int, int, int);
    int (*turn)(const kozyr_position *);
    int (*legal_moves)(const kozyr_position *, int, uint16_t *);
    int (*play)(kozyr_position *, int, int);
    int (*scores)(const kozyr_position *, int32_t *);
    int (*returns)(const kozyr_position *, double *);
    int (*key)(const kozyr_position *, uint64_t *);
    int (*read)(const kozyr_position *, kozyr_facts *);
    int (*describe)(int, int, kozyr_move *);
    int (*view)(kozyr_position *, const kozyr_position *, int);
    int (*sample)(kozyr_position *, const kozyr_position *, uint64_t);
    int (*playouts)(const kozyr_position *, uint64_t, uint64_t, kozyr_totals *);
    int (*fresh_playouts)(const kozyr_rules *, uint64_t, uint64_t, kozyr_totals *);
} kozyr_api;

/* Declarations end. */

#ifdef Py_PYTHON_H
/* For extension modules, which include Python.h first. Returns NULL with an exception set if
 * kozyr is missing or older than this header. */
static inline const kozyr_api *kozyr_import(void) {
    const kozyr_api *api = (const kozyr_api *)PyCapsule_Import("kozyr.C_API", 0);
    if (api && api->version() < KOZYR_API_VERSION) {
        PyErr_Format(PyExc_ImportError, "kozyr's C API is version %d, but %d is needed",
                     api->version(), KOZYR_API_VERSION);
        return NULL;
    }
    return api;
}
#endif

#ifdef __cplusplus
}
#endif

#endif
