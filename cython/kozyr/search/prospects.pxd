# What a seat may expect after a move, by a network and from what that seat knows.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.bot_settings cimport BotSettings
from kozyr.base.cards cimport Cards
from kozyr.base.inputs cimport MAX_SET_INPUTS, Inputs
from kozyr.base.noinline cimport Function, noinline
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.game cimport is_over, side, sides
from kozyr.dispatch.inputs cimport is_out, network_name, put_inputs
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.rules cimport Position
from kozyr.search.calls cimport call_play, call_side_gains
from kozyr.search.network cimport OUTPUTS, Network, run_network


cdef struct Prospect:
    float value  # The expected return.
    float first  # The chance that no side does better.


cdef struct Judge:
    const Network* network
    float first_worth  # What coming first is worth, beyond its return.
    float slack  # As in `BotSettings`.
    uint64_t work  # How often the network has run, and what took as long.


# A move's inputs, for the trainer.
cdef struct Sight:
    float centre
    float reach
    int total
    int size
    uint16_t inputs[MAX_SET_INPUTS]


ctypedef int (*Weigh)(
    const void* game, int seat, const uint16_t* moves, int size, const Judge* judge,
    Prospect* prospects,
) noexcept nogil


cdef inline Judge judge_with(const Position* game, const Network* network) noexcept nogil:
    cdef BotSettings settings = bot_settings(game)
    return Judge(network, <float>settings.win_bonus / (sides(game) - 1), settings.slack, 0)


cdef inline float merit(const Judge* judge, Prospect prospect) noexcept nogil:
    return prospect.value + judge.first_worth * prospect.first


cdef inline Prospect outcome(const Position* game, int seat) noexcept nogil:
    """Of a game that is over."""
    cdef int gains[MAX_SEATS]
    cdef int other, own = side(game, seat)
    cdef bint first = True
    call_side_gains(game, gains)
    for other in range(sides(game)):
        first &= gains[other] <= gains[own]
    return Prospect(<float>gains[own] / (sides(game) - 1), first)


cdef inline void write_sight(
    const Position* game, int seat, Cards unseen, Sight* sight
) noexcept nogil:
    cdef Inputs inputs = Inputs(&sight.inputs[0], 0, 0, 0)
    put_inputs(game, seat, unseen, &inputs)
    sight.centre, sight.reach, sight.total = inputs.centre, inputs.reach, inputs.total
    sight.size = <int>(inputs.end - &sight.inputs[0])


cdef inline void look(const Position* game, int seat, Cards unseen, Sight* sight) noexcept nogil:
    cdef Function call = noinline(<Function>write_sight[Position])
    (<void (*)(const Position*, int, Cards, Sight*) noexcept nogil>call)(game, seat, unseen, sight)


cdef inline bint suits_network(const Position* game, const Network* network) noexcept nogil:
    """Whether it has a row for each input. The game is not over."""
    cdef Sight sight
    if network_name(game) == NULL:
        return False
    look(game, game.turn, 0, &sight)
    return sight.total == network.input_count


cdef inline bint is_settled(const Position* game, int seat) noexcept nogil:
    return is_over(game) or is_out(game, seat)


cdef inline Prospect settled_prospect(const Position* game, int seat) noexcept nogil:
    return outcome(game, seat) if is_over(game) else Prospect(<float>1 / (sides(game) - 1), 1)


cdef inline int weigh(
    const Position* game, int seat, const uint16_t* moves, int size, const Judge* judge,
    Prospect* prospects,
) noexcept nogil:
    cdef Cards unseen = unseen_by(game, seat)
    cdef Position after
    cdef Sight sight
    cdef float outputs[OUTPUTS]
    cdef int index, best = 0
    for index in range(size):
        after = game[0]
        call_play(&after, seat, moves[index])
        if is_settled(&after, seat):
            prospects[index] = settled_prospect(&after, seat)
        else:
            look(&after, seat, unseen, &sight)
            run_network(judge.network, sight.inputs, sight.size, outputs)
            prospects[index].value = sight.centre + sight.reach * outputs[0]
            prospects[index].first = (1 + outputs[1]) / 2
        if merit(judge, prospects[index]) > merit(judge, prospects[best]):
            best = index
    return best


cdef inline int weigh_moves(
    const Position* game, int seat, const uint16_t* moves, int size, Judge* judge,
    Prospect* prospects,
) noexcept nogil:
    """Set each move's prospect, and return the index of the best."""
    cdef Function call = noinline(<Function>weigh[Position])
    judge.work += size
    return (<Weigh>call)(game, seat, moves, size, judge, prospects)
