# The rules of matches, asked of a finished deal.

from libc.stdint cimport int64_t
from libc.string cimport memset

from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.bindings cimport consulting
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.matches cimport (
    MAX_MATCH_OPTIONS, any_ends_match, any_next_dealer, any_next_leader,
)
from kozyr.search.mcts.query cimport Query


cdef int fill_words(int64_t* words, int size, list numbers) except -1:
    cdef int index
    memset(words, 0, size * sizeof(int64_t))
    for index in range(min(size, len(numbers))):
        words[index] = numbers[index]
    return 0


def ends_match(State game not None, list options not None, int64_t deals, list totals not None):
    cdef AnyGame position
    cdef int64_t words[MAX_MATCH_OPTIONS]
    cdef int64_t by_seat[MAX_SEATS]
    fill_words(words, MAX_MATCH_OPTIONS, options)
    fill_words(by_seat, MAX_SEATS, totals)
    outcome_of(game, &position)
    return any_ends_match(&position, words, deals, by_seat)


def next_seats(State game not None, list options not None):
    """The `dealer`, and any `leader`, of the deal that follows."""
    cdef AnyGame position
    cdef int64_t words[MAX_MATCH_OPTIONS]
    fill_words(words, MAX_MATCH_OPTIONS, options)
    outcome_of(game, &position)
    seats = {"dealer": any_next_dealer(&position)}
    if any_next_leader(&position, words) != NOBODY:
        seats["leader"] = any_next_leader(&position, words)
    return seats


def has_match_end(RulesCore rules not None):
    cdef AnyGame blank
    cdef int64_t words[MAX_MATCH_OPTIONS]
    rules.copy_blank(&blank)
    fill_words(words, MAX_MATCH_OPTIONS, rules._match_options())
    return consulting.has_match_end(&blank, words)


cdef int read_standing(tuple standing, Query* query, const AnyGame* view) except -1:
    """A match's options, totals and finished deals, or None."""
    cdef int64_t words[MAX_MATCH_OPTIONS]
    cdef int64_t by_seat[MAX_SEATS]
    if standing is not None:
        fill_words(words, MAX_MATCH_OPTIONS, standing[0])
        fill_words(by_seat, MAX_SEATS, standing[1])
        consulting.play_for_match(query, view, words, by_seat, standing[2])
    return 0
