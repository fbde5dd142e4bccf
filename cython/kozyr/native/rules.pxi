# Rule options, laid into a blank position that every deal starts from.
#
# The rules classes check the options and word the errors. The checks here only keep the
# core's arrays safe.

cimport cython
from libc.string cimport memset

from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, NO_GAME, PISTI, AnyGame, any_copy, common
from kozyr.core.bits cimport bit
from kozyr.core.cards cimport DECK_SIZE
from kozyr.core.dost_kazigi cimport DOST_ACTIONS, DostRules
from kozyr.core.durak cimport FULL_HAND, NO_LIMIT, DurakRules
from kozyr.core.durak_moves cimport DURAK_ACTIONS
from kozyr.core.packets cimport PACKET_SEATS
from kozyr.core.pisti cimport PISTI_ACTIONS, PistiRules
from kozyr.core.seats cimport MAX_SEATS
from kozyr.core.tariff cimport Tariff, tariff_set

THROWERS = ("all", "neighbours", "attacker", "nobody")


cdef int fill_tariff(Tariff* tariff, points) except -1:
    cdef int card
    for card in range(DECK_SIZE):
        tariff_set(tariff, bit(card), <unsigned char>points[card])
    return 0


cdef int configure(RulesCore rules, AnyGame* blank, tuple moves, int actions, int seats) except -1:
    table = common(blank)
    if not 2 <= table.players <= seats or (table.teams and table.players & 1):
        raise ValueError("the core cannot seat these players")
    if len(moves) != actions:
        raise ValueError("the list of moves does not fit the game")
    table.dealer[0] = table.players - 1
    with cython.critical_section(rules):
        if rules.blank.kind != NO_GAME:
            raise AttributeError("rules cannot be changed")
        rules.moves = moves
        rules.move_type = type(moves[0])
        any_copy(&rules.blank, blank)
    return 0


@cython.auto_pickle(False)
cdef class RulesCore:
    cdef int copy_blank(self, AnyGame* position) except -1:
        if self.blank.kind == NO_GAME:
            raise KozyrError("these rules were never initialised")
        any_copy(position, &self.blank)
        return 0

    @property
    def num_actions(self):
        """Every legal move's id is below this."""
        cdef AnyGame blank
        self.copy_blank(&blank)
        return common(&blank).action_count

    def _configure_pisti(self, tuple moves not None, points):
        cdef AnyGame blank
        cdef PistiRules* rules = &blank.of.pisti.rules
        memset(&blank, 0, sizeof(blank))
        blank.kind = PISTI
        fill_tariff(&rules.card_points, points)
        rules.players = self.players
        rules.teams = <bint>self.teams
        rules.last_card_pisti = <bint>self.last_card_pisti
        rules.show_bottom_card = <bint>self.show_bottom_card
        rules.pisti_points = self.pisti_points
        rules.jack_pisti_points = self.jack_pisti_points
        rules.majority_points = self.majority_points
        configure(self, &blank, moves, PISTI_ACTIONS, PACKET_SEATS)

    def _configure_dost_kazigi(self, tuple moves not None, points):
        cdef AnyGame blank
        cdef DostRules* rules = &blank.of.dost.rules
        memset(&blank, 0, sizeof(blank))
        blank.kind = DOST_KAZIGI
        fill_tariff(&rules.penalties, points)
        rules.players = self.players
        rules.teams = <bint>self.teams
        rules.bar_giver = self.came_from == "giver"
        configure(self, &blank, moves, DOST_ACTIONS, PACKET_SEATS)

    def _configure_durak(self, tuple moves not None):
        cdef AnyGame blank
        cdef DurakRules* rules = &blank.of.durak.rules
        memset(&blank, 0, sizeof(blank))
        blank.kind = DURAK
        rules.stalemate_bouts = self.stalemate_bouts
        rules.players = self.players
        rules.teams = <bint>self.teams
        rules.deck_size = self.deck_size
        rules.transfer = <bint>self.transfer
        rules.first_bout_transfer = <bint>self.first_bout_transfer
        rules.show_transfer = <bint>self.show_transfer
        rules.attack_limit = self.attack_limit or NO_LIMIT
        rules.first_discard_limit = self.first_discard_limit or rules.attack_limit
        rules.multi_card = <bint>self.multi_card
        rules.throwers = THROWERS.index(self.throwers)
        rules.throw_in_after_take = <bint>self.throw_in_after_take
        rules.draws = <bint>self.draws
        rules.free_order = <bint>self.free_order
        if not rules.players * FULL_HAND <= rules.deck_size <= DECK_SIZE:
            raise ValueError("the core cannot deal this deck")
        configure(self, &blank, moves, DURAK_ACTIONS, MAX_SEATS)
