# The parts of kozyr.h that the implementation uses.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "kozyr.h" nogil:
    enum:
        KOZYR_API_VERSION
        KOZYR_MAX_MOVES
        KOZYR_NONE
        KOZYR_OK
        KOZYR_BAD_ARGUMENT
        KOZYR_BAD_SEAT
        KOZYR_BAD_DECK
        KOZYR_NO_POSITION
        KOZYR_NOT_A_GAME
        KOZYR_NOT_A_VIEW
        KOZYR_BAD_OPTION
        KOZYR_BAD_TEAMS
        KOZYR_DECK_TOO_SMALL
        KOZYR_SHOW_NEEDS_TRANSFER
        KOZYR_FIRST_LIMIT_TOO_HIGH
        KOZYR_UNKNOWN_MOVE
        KOZYR_CAME_FROM_OWNER
        KOZYR_CAME_FROM_GIVER
        KOZYR_MOVE_PLAY
        KOZYR_MOVE_ATTACK
        KOZYR_MOVE_LAY
        KOZYR_MOVE_STAKE
        KOZYR_MOVE_HAND_ON

    ctypedef struct kozyr_rules:
        int game, players, teams
        int last_card_pisti, show_bottom_card, pisti_points, jack_pisti_points, majority_points
        int deck_size, transfer, first_bout_transfer, show_transfer, attack_limit
        int first_discard_limit, multi_card, throwers, throw_in_after_take, draws, free_order
        int stalemate_bouts, came_from
        uint8_t points[52]
        int reserved[14]

    ctypedef union kozyr_position:
        unsigned char bytes[272]

    ctypedef struct kozyr_facts:
        uint64_t hands[6]
        uint64_t piles[6]
        uint64_t table, discard, unseen
        uint32_t ply
        uint8_t game, players, dealer, turn, awaited, is_view, viewer, stock_size, table_size
        uint8_t hand_sizes[6]
        uint8_t pile_sizes[6]
        uint8_t pile_tops[6]
        uint8_t top_card, bottom_card, trump, attacker, defender, limit, taking, attack_count
        uint8_t attacks[26]
        uint8_t defences[26]

    ctypedef struct kozyr_move:
        uint64_t cards
        uint8_t kind, target, source, destination

    ctypedef struct kozyr_totals:
        uint64_t games, moves
        double mean_returns[6]
