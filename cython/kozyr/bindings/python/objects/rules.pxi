# Rule options, laid into a blank position that every deal starts from.

cimport cython
from cpython.mem cimport PyMem_Free
from libc.stdint cimport int32_t
from libc.string cimport memcpy

from kozyr.base.ai.features cimport CARDS_UNIT, POINTS_UNIT, Unit, count_features
from kozyr.base.cards cimport DECK_SIZE
from kozyr.base.header cimport KOZYR_NONE, kozyr_rules
from kozyr.base.stock cimport RedealRule
from kozyr.bindings.c.options cimport blank_from
from kozyr.bindings.twins.any_features cimport any_describe_features
from kozyr.dispatch.any_game cimport (
    NO_GAME, AnyGame, any_allows_leader, any_common, any_copy, any_high_score_wins, any_redeal_rule,
    any_redeal_rule_count,
)
from kozyr.dispatch.c_api cimport default_options

CARDS_DIVISOR, POINTS_DIVISOR = <int>CARDS_UNIT, <int>POINTS_UNIT


cdef int read_options(kozyr_rules* options, int kind, dict words, bytes points) except -1:
    """`words` has the options by their places in the struct."""
    cdef size_t place
    default_options(options, kind)
    for place, number in words.items():
        if not 0 < place < sizeof(kozyr_rules) // sizeof(int32_t):
            raise ValueError("no option lies there")
        (<int32_t*>options)[place] = KOZYR_NONE if number is None else number
    memcpy(options.points, <const char*>points, min(len(points), <int>DECK_SIZE))
    return 0


# Notes are collected in C, since nothing can raise through the core.
cdef struct Note:
    const char* name
    int size
    int unit


cdef void add_note(void* end, const char* name, int size, Unit unit) noexcept nogil:
    (<Note**>end)[0][0] = Note(name, size, unit)
    (<Note**>end)[0] += 1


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
        return any_common(&blank).action_count

    @property
    def _high_score_wins(self):
        return any_high_score_wins(&self.blank)

    @property
    def _allows_leader(self):
        return any_allows_leader(&self.blank)

    def _configure(
        self, MoveTable table not None, str line not None, dict words, bytes points not None
    ):
        """0, or the number of the conflict among the options."""
        cdef kozyr_rules options
        cdef AnyGame blank
        cdef int features = 0
        read_options(&options, table.game.kind, words, points)
        cdef int error = blank_from(&blank, &options)
        if error:
            return -error
        any_describe_features(&blank, count_features, &features)
        with cython.critical_section(self):
            if self.blank.kind != NO_GAME:
                raise AttributeError("rules cannot be changed")
            self.table, self.moves, self.move_type = table, table.moves, type(table.moves[0])
            self._line, self.feature_count = line, features
            any_copy(&self.blank, &blank)
        return 0

    def _redeal_rules(self):
        """For each: the slots of the deck that it counts, the cards, and the most there may be."""
        cdef AnyGame blank
        cdef RedealRule rule
        self.copy_blank(&blank)
        rules = []
        for number in range(any_redeal_rule_count(&blank)):
            rule = any_redeal_rule(&blank, number)
            rules.append((range(rule.first, rule.first + rule.size), rule.cards, rule.most))
        return rules

    def _feature_runs(self):
        """The name, the size and the unit of each run of features, in order."""
        cdef AnyGame blank
        self.copy_blank(&blank)
        cdef Note* notes = <Note*>allocate(self.feature_count * sizeof(Note))
        cdef Note* end = notes
        try:
            any_describe_features(&blank, add_note, &end)
            return [(note.name.decode(), note.size, note.unit) for note in notes[: end - notes]]
        finally:
            PyMem_Free(notes)
