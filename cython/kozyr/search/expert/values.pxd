# What a seat may expect after a move, by a network and from what that seat knows.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.bot_settings cimport BotSettings, DealModel
from kozyr.base.ai.inputs cimport Inputs, NetworkInput
from kozyr.base.cards cimport Cards
from kozyr.base.noinline cimport noinline
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.standing cimport Standing
from kozyr.dispatch.calls cimport call_play
from kozyr.dispatch.game cimport is_over, side, sides
from kozyr.dispatch.inputs cimport is_out, put_inputs, valued_as
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.players cimport bot_settings, deal_model
from kozyr.dispatch.rules cimport Position, high_score_wins, side_score
from kozyr.search.expert.network cimport OUTPUTS, Network
from kozyr.search.match_chance cimport match_chances


cdef enum:
    # A move that is worse by so many times the network's resolution is a sixteenth as likely.
    SOFTNESS = 10


cdef struct Value:
    float value  # The expected return.
    float first  # The chance that no side does better: in the match, for a side that plays for it.
    float merit  # What the seat makes of the two. It is in the units of returns.


cdef struct Evaluator:
    const Network* network
    float first_worth  # What coming first in the deal is worth, beyond its return.
    float resolution  # As in `BotSettings`.
    uint64_t work  # How often the network has run, and what took as long.
    const Standing* match  # Or NULL. One `side` plays for it, and the others for the deal.
    int side
    float match_worth


cdef inline Evaluator evaluator_with(const Position* game, const Network* network) noexcept nogil:
    cdef BotSettings settings = bot_settings(game)
    cdef float first_worth = <float>settings.win_bonus / (sides(game) - 1)
    return Evaluator(network, first_worth, settings.resolution, 0, NULL, 0, 0)


cdef inline bint plays_for_match(const Evaluator* evaluator, int own) noexcept nogil:
    return evaluator.match != NULL and own == evaluator.side


cdef inline void aim_at_match(
    const Position* view, Cards unseen, int seat, const Standing* match, Evaluator* evaluator
) noexcept nogil:
    """Winning it is given the worth at which a point counts for about as much as in a single deal,
    so that the search's thresholds hold however open the match is."""
    cdef float returns[MAX_SEATS]
    cdef float chances[MAX_SEATS]
    cdef DealModel model = deal_model(view)
    cdef float step = model.spread / 4, gain = 0
    cdef int way, own = side(view, seat)
    for way in range(-1, 2, 2):
        returns_so_far(view, unseen, returns)
        expected_returns(view, seat, unseen, returns[own] * model.lasting + way * step, returns)
        match_chances(view, unseen, match, returns, False, chances)
        gain += way * chances[own]
    evaluator.match, evaluator.side, evaluator.match_worth = match, own, 2 * step / max(gain, 0.01)


cdef inline Value in_match(
    const Position* game, Cards unseen, const float* returns, bint is_exact,
    const Evaluator* evaluator,
) noexcept nogil:
    """The return still counts for a little, so that a decided match is played out sensibly."""
    cdef float chances[MAX_SEATS]
    match_chances(game, unseen, evaluator.match, returns, is_exact, chances)
    cdef float own = returns[evaluator.side], chance = chances[evaluator.side]
    return Value(own, chance, evaluator.match_worth * chance + own / 16)


cdef inline Value exact_value(
    const Position* game, int seat, const float* returns, const Evaluator* evaluator
) noexcept nogil:
    """From each side's return, once the game is over or solved."""
    cdef int other, own = side(game, seat)
    cdef bint first = True
    if plays_for_match(evaluator, own):
        return in_match(game, 0, returns, True, evaluator)
    for other in range(sides(game)):
        first &= returns[other] <= returns[own]
    return Value(returns[own], first, returns[own] + evaluator.first_worth * first)


cdef inline void returns_so_far(const Position* game, Cards unseen, float* returns) noexcept nogil:
    """Each side's, if the deal ended with the scores that can be seen."""
    cdef int index, size = sides(game), total = 0, sign = 1 if high_score_wins(game) else -1
    for index in range(size):
        returns[index] = side_score(game, index, unseen)
        total += <int>returns[index]
    for index in range(size):
        returns[index] = sign * (returns[index] * size - total) / (size - 1)


cdef inline void expected_returns(
    const Position* game, int seat, Cards unseen, float value, float* returns
) noexcept nogil:
    """Each side's, given the seat's own. The others share the rest, and keep as much of the gaps
    between them as usually lasts."""
    cdef int index, size = sides(game), own = side(game, seat)
    cdef float lasting = deal_model(game).lasting
    returns_so_far(game, unseen, returns)
    cdef float rest = (lasting * returns[own] - value) / (size - 1)
    for index in range(size):
        returns[index] = value if index == own else lasting * returns[index] + rest


cdef inline void write_input(
    const Position* game, int seat, Cards unseen, NetworkInput* given
) noexcept nogil:
    cdef Inputs inputs = Inputs(&given.inputs[0], &given.sets[0], &given.digits[0], 0, 0, 0)
    put_inputs(game, seat, unseen, &inputs)
    given.centre, given.reach, given.total = inputs.centre, inputs.reach, inputs.total
    given.size = <int>(inputs.end - &given.inputs[0])
    given.set_count = <int>(inputs.sets - &given.sets[0])
    given.digits_count = <int>(inputs.digits - &given.digits[0])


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
    network_input(game, game.turn, 0, &given)
    return given.total == network.input_count


cdef inline bint is_settled(const Position* game, int seat) noexcept nogil:
    return is_over(game) or is_out(game, seat)


cdef inline void settled_returns(const Position* game, float* returns) noexcept nogil:
    """Each side's. If the game goes on, each of those who are still in is as likely to lose."""
    cdef int index, still_in = 0, size = sides(game)
    if is_over(game):
        returns_so_far(game, 0, returns)
        return
    for index in range(size):
        still_in += not is_out(game, index)
    for index in range(size):
        returns[index] = (1 - <float>size * (not is_out(game, index)) / still_in) / (size - 1)


cdef inline Value settled_value(
    const Position* game, int seat, const Evaluator* evaluator
) noexcept nogil:
    cdef float returns[MAX_SEATS]
    settled_returns(game, returns)
    return exact_value(game, seat, returns, evaluator)


cdef inline Value value_after(
    const Position* after, int seat, Cards unseen, const Evaluator* evaluator
) noexcept nogil:
    """Of the position after the seat's move. `unseen` is what it could not place before."""
    cdef NetworkInput given
    cdef float outputs[OUTPUTS]
    cdef float returns[MAX_SEATS]
    if is_settled(after, seat):
        return settled_value(after, seat, evaluator)
    network_input(after, seat, unseen, &given)
    evaluator.network.forward(evaluator.network, &given, outputs)
    cdef float value = given.centre + given.reach * outputs[0], first = (1 + outputs[1]) / 2
    if plays_for_match(evaluator, side(after, seat)):
        expected_returns(after, seat, unseen, value, returns)
        return in_match(after, unseen, returns, False, evaluator)
    return Value(value, first, value + evaluator.first_worth * first)


cdef inline int evaluate_each(
    const Position* game, int seat, const uint16_t* moves, int size, const Evaluator* evaluator,
    Value* values,
) noexcept nogil:
    cdef Cards unseen = unseen_by(game, seat)
    cdef Position after
    cdef int index, best = 0
    for index in range(size):
        after = game[0]
        call_play(&after, seat, valued_as(game, moves[index]))
        values[index] = value_after(&after, seat, unseen, evaluator)
    for index in range(1, size):  # Apart, so that one move's valuing need not wait for another's.
        best = index if values[index].merit > values[best].merit else best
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


cdef inline float plausibility(float shortfall, const Evaluator* evaluator) noexcept nogil:
    """How likely a move is, beside a best one that has so much more merit. It is like a softmax,
    but by operations that round alike everywhere."""
    cdef float root = 1 + shortfall / (SOFTNESS * evaluator.resolution)
    return 1 / (root * root * root * root)
