# Checking rule options, and laying them into the blank position that every deal starts from.
# Python's rules classes come through here too.

from libc.string cimport memset

from kozyr.c_library.header cimport (
    KOZYR_BAD_ARGUMENT, KOZYR_BAD_OPTION, KOZYR_BAD_TEAMS, KOZYR_CAME_FROM_GIVER,
    KOZYR_CAME_FROM_OWNER, KOZYR_DECK_TOO_SMALL, KOZYR_FIRST_LIMIT_TOO_HIGH, KOZYR_NONE, KOZYR_OK,
    KOZYR_SHOW_NEEDS_TRANSFER, kozyr_rules,
)
from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame, common
from kozyr.core.bits cimport bit
from kozyr.core.cards cimport ACE, DECK_SIZE, JACK, rank_of
from kozyr.core.dost_kazigi cimport DostRules
from kozyr.core.durak cimport FULL_HAND, NO_LIMIT, NOBODY_THROWS, DurakRules
from kozyr.core.packets cimport PACKET_SEATS
from kozyr.core.pisti cimport PistiRules
from kozyr.core.seats cimport MAX_SEATS
from kozyr.core.tariff cimport Tariff, tariff_set


cdef enum:
    TWO_OF_CLUBS = 0
    TEN_OF_DIAMONDS = 33


cdef inline void default_options(kozyr_rules* options, int kind) noexcept nogil:
    cdef int card
    memset(options, 0, sizeof(kozyr_rules))
    options.game = kind
    options.players = 2 if kind == DURAK else 4
    if kind == PISTI:
        options.teams = options.show_bottom_card = True
        options.pisti_points, options.jack_pisti_points, options.majority_points = 10, 20, 3
        for card in range(DECK_SIZE):
            options.points[card] = rank_of(card) == JACK or rank_of(card) == ACE
        options.points[TWO_OF_CLUBS], options.points[TEN_OF_DIAMONDS] = 2, 3
    elif kind == DURAK:
        options.deck_size, options.stalemate_bouts = 36, 100
        options.attack_limit, options.first_discard_limit = FULL_HAND, KOZYR_NONE
        options.first_bout_transfer = options.multi_card = True
        options.throw_in_after_take = options.draws = True
    else:
        for card in range(DECK_SIZE):
            options.points[card] = 11 if rank_of(card) == ACE else min(rank_of(card) + 2, 10)


cdef inline void fill_tariff(Tariff* tariff, const kozyr_rules* options) noexcept nogil:
    cdef int card
    for card in range(DECK_SIZE):
        if options.points[card]:
            tariff_set(tariff, bit(card), options.points[card])


cdef inline int lay_pisti(PistiRules* rules, const kozyr_rules* options) noexcept nogil:
    if (options.pisti_points | options.jack_pisti_points | options.majority_points) & ~255:
        return KOZYR_BAD_OPTION
    fill_tariff(&rules.card_points, options)
    rules.players = options.players
    rules.teams = options.teams != 0
    rules.last_card_pisti = options.last_card_pisti != 0
    rules.show_bottom_card = options.show_bottom_card != 0
    rules.pisti_points = options.pisti_points
    rules.jack_pisti_points = options.jack_pisti_points
    rules.majority_points = options.majority_points
    return KOZYR_OK


cdef inline int lay_dost(DostRules* rules, const kozyr_rules* options) noexcept nogil:
    if not KOZYR_CAME_FROM_OWNER <= options.came_from <= KOZYR_CAME_FROM_GIVER:
        return KOZYR_BAD_OPTION
    fill_tariff(&rules.penalties, options)
    rules.players = options.players
    rules.teams = options.teams != 0
    rules.bar_giver = options.came_from == KOZYR_CAME_FROM_GIVER
    return KOZYR_OK


cdef inline int lay_durak(DurakRules* rules, const kozyr_rules* options) noexcept nogil:
    cdef int limit = NO_LIMIT if options.attack_limit == KOZYR_NONE else options.attack_limit
    cdef int first_limit = options.first_discard_limit
    if first_limit == KOZYR_NONE:
        first_limit = limit
    if not (
        options.deck_size in (24, 36, 52)
        and 1 <= limit <= NO_LIMIT
        and 1 <= first_limit <= NO_LIMIT
        and 0 <= options.throwers <= <int>NOBODY_THROWS
        and 1 <= options.stalemate_bouts <= 65535
    ):
        return KOZYR_BAD_OPTION
    if options.players * FULL_HAND > options.deck_size:
        return KOZYR_DECK_TOO_SMALL
    if options.show_transfer and not options.transfer:
        return KOZYR_SHOW_NEEDS_TRANSFER
    if first_limit > limit:
        return KOZYR_FIRST_LIMIT_TOO_HIGH
    rules.stalemate_bouts = options.stalemate_bouts
    rules.players = options.players
    rules.teams = options.teams != 0
    rules.deck_size = options.deck_size
    rules.transfer = options.transfer != 0
    rules.first_bout_transfer = options.first_bout_transfer != 0
    rules.show_transfer = options.show_transfer != 0
    rules.attack_limit = limit
    rules.first_discard_limit = first_limit
    rules.multi_card = options.multi_card != 0
    rules.throwers = options.throwers
    rules.throw_in_after_take = options.throw_in_after_take != 0
    rules.draws = options.draws != 0
    rules.free_order = options.free_order != 0
    return KOZYR_OK


cdef inline bint has_later_options(const kozyr_rules* options) noexcept nogil:
    cdef size_t index
    for index in range(sizeof(options.reserved) >> 2):
        if options.reserved[index]:
            return True
    return False


cdef inline int lay_options(AnyGame* blank, const kozyr_rules* options) noexcept nogil:
    """A kozyr_error. The last seat deals."""
    cdef int error
    if options == NULL or not PISTI <= options.game <= DOST_KAZIGI:
        return KOZYR_BAD_ARGUMENT
    if not 2 <= options.players <= (<int>MAX_SEATS if options.game == DURAK else PACKET_SEATS):
        return KOZYR_BAD_OPTION
    if has_later_options(options):
        return KOZYR_BAD_OPTION
    if options.teams and options.players not in (4, 6):
        return KOZYR_BAD_TEAMS
    memset(blank, 0, sizeof(AnyGame))
    blank.kind = options.game
    if blank.kind == PISTI:
        error = lay_pisti(&blank.of.pisti.rules, options)
    elif blank.kind == DURAK:
        error = lay_durak(&blank.of.durak.rules, options)
    else:
        error = lay_dost(&blank.of.dost.rules, options)
    common(blank).dealer[0] = options.players - 1
    return error
