# Estimates of moves that are all tried on the same samples. Each starts as the network's opinion,
# which gives way to the samples as fast as their noise allows.

from libc.math cimport sqrt
from libc.stdint cimport uint16_t, uint64_t
from libc.string cimport memset

from kozyr.search.expert.values cimport Evaluator, Value


cdef enum:
    GUESSED_LAGS = 4  # So many are assumed before any is seen.
    OPINION_ERROR = 5  # Of the network's gap between two moves, in resolutions.
    ERRORS_BEHIND = 3  # A move is dropped when it is so many standard errors behind the leader.


cdef struct Estimate:
    Value mean
    Value opinion
    float error  # The standard error of the mean's value, or in a match of its chance. 0 if exact.
    int move
    double values, firsts, merits  # Sums over the samples.
    double squares  # Of what the error is about.


cdef struct Race:
    Estimate* estimates  # The leader's is first.
    int size  # How many are still in.
    uint64_t rounds
    double doubt  # The variance of the opinion of a gap between two moves. 0 if there is none.
    double lags  # How many differences from the leader have been seen,
    double noise  # and the sum of their squared surprises.


cdef inline double opinion_weight(const Race* race) noexcept nogil:
    """In samples."""
    return race.noise / race.lags / race.doubt if race.doubt else 0


cdef inline bint has_estimates(const Race* race) noexcept nogil:
    return race.doubt or race.rounds > 1


cdef inline void revise(Race* race, const Evaluator* evaluator) noexcept nogil:
    cdef double weight = opinion_weight(race), total = race.rounds + weight, variance
    cdef Estimate* each
    cdef int index
    for index in range(race.size):
        each = &race.estimates[index]
        each.mean.value = (each.values + weight * each.opinion.value) / total
        each.mean.first = (each.firsts + weight * each.opinion.first) / total
        each.mean.merit = (each.merits + weight * each.opinion.merit) / total
        variance = each.values if evaluator.match == NULL else each.merits
        variance = each.squares - variance * variance / max(race.rounds, 1u)
        variance = (max(variance, 0) + weight * weight * race.doubt) / (total * total)
        # No number of samples takes away the error of the players that are imagined.
        each.error = sqrt(variance + evaluator.resolution * evaluator.resolution)
        if evaluator.match != NULL:
            each.error /= evaluator.match_worth
        if each.mean.merit > race.estimates[0].mean.merit:
            each[0], race.estimates[0] = race.estimates[0], each[0]


cdef inline Race start_race(
    Estimate* estimates, const uint16_t* moves, const Value* opinions, int size,
    const Evaluator* evaluator,
) noexcept nogil:
    cdef float error = OPINION_ERROR * evaluator.resolution * (evaluator.network != NULL)
    cdef double doubt = error * error
    cdef Race race = Race(estimates, size, 0, doubt, GUESSED_LAGS, 16 * GUESSED_LAGS * doubt)
    cdef int index
    memset(estimates, 0, size * sizeof(Estimate))
    for index in range(size):
        estimates[index].move = moves[index]
        if doubt:
            estimates[index].opinion = opinions[index]
    if doubt:
        revise(&race, evaluator)
    return race


cdef inline void count_round(
    Race* race, const Value* results, const Evaluator* evaluator
) noexcept nogil:
    cdef double surprise, measured
    cdef double luck = results[0].merit - race.estimates[0].mean.merit
    cdef Estimate* each
    cdef int index
    for index in range(race.size):
        each = &race.estimates[index]
        surprise = results[index].merit - each.mean.merit - luck
        race.noise += surprise * surprise
        each.values += results[index].value
        each.firsts += results[index].first
        each.merits += results[index].merit
        measured = results[index].value if evaluator.match == NULL else results[index].merit
        each.squares += measured * measured
    race.rounds += 1
    race.lags += race.size - 1
    revise(race, evaluator)


cdef inline void drop_laggards(Race* race) noexcept nogil:
    cdef double samples = race.rounds + opinion_weight(race)
    cdef float gap
    cdef int index
    for index in range(race.size - 1, 0, -1):
        gap = race.estimates[0].mean.merit - race.estimates[index].mean.merit
        if gap * gap * samples > ERRORS_BEHIND * ERRORS_BEHIND * race.noise / race.lags:
            race.size -= 1
            race.estimates[index] = race.estimates[race.size]
