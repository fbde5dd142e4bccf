# Rule options, laid into a blank position that every deal starts from.

cimport cython

from kozyr.c_library.header cimport (
    KOZYR_BAD_TEAMS, KOZYR_DECK_TOO_SMALL, KOZYR_FIRST_LIMIT_TOO_HIGH, KOZYR_NONE,
    KOZYR_SHOW_NEEDS_TRANSFER, kozyr_rules,
)
from kozyr.c_library.options cimport default_options, lay_options
from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, NO_GAME, PISTI, AnyGame, any_copy, common
from kozyr.core.cards cimport DECK_SIZE
from kozyr.core.dost_kazigi cimport DOST_ACTIONS
from kozyr.core.durak cimport FULL_HAND
from kozyr.core.durak_moves cimport DURAK_ACTIONS
from kozyr.core.pisti cimport PISTI_ACTIONS

from kozyr._errors import RulesError

THROWERS = ("all", "neighbours", "attacker", "nobody")
CAME_FROM = ("owner", "giver")


cdef int read_options(kozyr_rules* options, int kind, rules, points) except -1:
    cdef int card
    default_options(options, kind)
    options.players, options.teams = rules.players, rules.teams
    for card in range(0 if points is None else DECK_SIZE):
        options.points[card] = points[card]
    return 0


cdef str objection(const kozyr_rules* options, int error):
    """The rules classes have checked each option alone, so what is left is how they combine."""
    if error == KOZYR_BAD_TEAMS:
        needed = "four or six" if options.game == DURAK else "four"
        return f"teams need {needed} players, not {options.players}"
    if error == KOZYR_DECK_TOO_SMALL:
        return (
            f"{options.players} players need {FULL_HAND * options.players} cards, "
            f"but deck_size is {options.deck_size}"
        )
    if error == KOZYR_SHOW_NEEDS_TRANSFER:
        return "show_transfer needs transfer=True"
    if error == KOZYR_FIRST_LIMIT_TOO_HIGH:
        return (
            f"first_discard_limit ({options.first_discard_limit}) lowers the limit, "
            f"so it cannot be above attack_limit ({options.attack_limit})"
        )
    return "an option is out of its range"


cdef int configure(RulesCore rules, const kozyr_rules* options, tuple moves, int actions) except -1:
    cdef AnyGame blank
    cdef int error = lay_options(&blank, options)
    if error:
        raise RulesError(objection(options, error))
    if len(moves) != actions:
        raise ValueError("the list of moves does not fit the game")
    with cython.critical_section(rules):
        if rules.blank.kind != NO_GAME:
            raise AttributeError("rules cannot be changed")
        rules.moves = moves
        rules.move_type = type(moves[0])
        any_copy(&rules.blank, &blank)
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
        cdef kozyr_rules options
        read_options(&options, PISTI, self, points)
        options.last_card_pisti = self.last_card_pisti
        options.show_bottom_card = self.show_bottom_card
        options.pisti_points = self.pisti_points
        options.jack_pisti_points = self.jack_pisti_points
        options.majority_points = self.majority_points
        configure(self, &options, moves, PISTI_ACTIONS)

    def _configure_dost_kazigi(self, tuple moves not None, points):
        cdef kozyr_rules options
        read_options(&options, DOST_KAZIGI, self, points)
        options.came_from = CAME_FROM.index(self.came_from)
        configure(self, &options, moves, DOST_ACTIONS)

    def _configure_durak(self, tuple moves not None):
        cdef kozyr_rules options
        read_options(&options, DURAK, self, None)
        options.stalemate_bouts = self.stalemate_bouts
        options.deck_size = self.deck_size
        options.transfer = self.transfer
        options.first_bout_transfer = self.first_bout_transfer
        options.show_transfer = self.show_transfer
        options.attack_limit = self.attack_limit or KOZYR_NONE
        options.first_discard_limit = self.first_discard_limit or KOZYR_NONE
        options.multi_card = self.multi_card
        options.throwers = THROWERS.index(self.throwers)
        options.throw_in_after_take = self.throw_in_after_take
        options.draws = self.draws
        options.free_order = self.free_order
        configure(self, &options, moves, DURAK_ACTIONS)
