# What a seat may expect after a move, by a network and from what that seat knows.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.bot_settings cimport BotSettings
from kozyr.base.ai.inputs cimport MAX_SET_INPUTS, Inputs
from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_play, call_side_gains
from kozyr.dispatch.game cimport is_over, side, sides
from kozyr.dispatch.inputs cimport is_out, network_name, put_inputs
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.players cimport bot_settings
from kozyr.dispatch.rules cimport Position
from kozyr.search.expert.network cimport OUTPUTS, Network, run_network


cdef struct Value:
    float value  # The expected return.
    float first  # The chance that no side does better.


cdef struct Evaluator:
    const Network* network
    float first_worth  # What coming first is worth, beyond its return.
    float resolution  # As in `BotSettings`.
    uint64_t work  # How often the network has run, and what took as long.


# A move's inputs, for the trainer.
cdef struct NetworkInput:
    float centre
    float reach
    int total
    int size
    uint16_t inputs[MAX_SET_INPUTS]


cdef inline Evaluator evaluator_with(const Position* game, const Network* network) noexcept nogil:
    cdef BotSettings settings = bot_settings(game)
    return Evaluator(network, <float>settings.win_bonus / (sides(game) - 1), settings.resolution, 0)


cdef inline float merit(const Evaluator* evaluator, Value value) noexcept nogil:
    return value.value + evaluator.first_worth * value.first


cdef inline Value outcome(const Position* game, int seat) noexcept nogil:
    """Of a game that is over."""
    cdef int gains[MAX_SEATS]
    cdef int other, own = side(game, seat)
    cdef bint first = True
    call_side_gains(game, gains)
    for other in range(sides(game)):
        first &= gains[other] <= gains[own]
    return Value(<float>gains[own] / (sides(game) - 1), first)


cdef inline void write_input(
    const Position* game, int seat, Cards unseen, NetworkInput* given
) noexcept nogil:
    cdef Inputs inputs = Inputs(&given.inputs[0], 0, 0, 0)
    put_inputs(game, seat, unseen, &inputs)
    given.centre, given.reach, given.total = inputs.centre, inputs.reach, inputs.total
    given.size = <int>(inputs.end - &given.inputs[0])


cdef inline void network_input(
    const Position* game, int seat, Cards unseen, NetworkInput* given
) noexcept nogil:
    cdef void (*call)(const Position*, int, Cards, NetworkInput*) noexcept nogil
    call = write_input[Position]
    noinline(&call)
    call(game, seat, unseen, given)


cdef inline bint suits_network(const Position* game, const Network* network) noexcept nogil:
    """Whether it has a row for each input. The game is not over."""
    cdef NetworkInput given
    if network_name(game) == NULL:
        return False
    network_input(game, game.turn, 0, &given)
    return given.total == network.input_count


cdef inline bint is_settled(const Position* game, int seat) noexcept nogil:
    return is_over(game) or is_out(game, seat)


cdef inline Value settled_value(const Position* game, int seat) noexcept nogil:
    return outcome(game, seat) if is_over(game) else Value(<float>1 / (sides(game) - 1), 1)


cdef inline int evaluate_each(
    const Position* game, int seat, const uint16_t* moves, int size, const Evaluator* evaluator,
    Value* values,
) noexcept nogil:
    cdef Cards unseen = unseen_by(game, seat)
    cdef Position after
    cdef NetworkInput given
    cdef float outputs[OUTPUTS]
    cdef int index, best = 0
    for index in range(size):
        after = game[0]
        call_play(&after, seat, moves[index])
        if is_settled(&after, seat):
            values[index] = settled_value(&after, seat)
        else:
            network_input(&after, seat, unseen, &given)
            run_network(evaluator.network, given.inputs, given.size, outputs)
            values[index].value = given.centre + given.reach * outputs[0]
            values[index].first = (1 + outputs[1]) / 2
        if merit(evaluator, values[index]) > merit(evaluator, values[best]):
            best = index
    return best


cdef inline int evaluate_moves(
    const Position* game, int seat, const uint16_t* moves, int size, Evaluator* evaluator,
    Value* values,
) noexcept nogil:
    """Set each move's value, and return the index of the best."""
    cdef int (*call)(
        const Position*, int, const uint16_t*, int, const Evaluator*, Value*
    ) noexcept nogil
    call = evaluate_each[Position]
    noinline(&call)
    evaluator.work += size
    return call(game, seat, moves, size, evaluator, values)
