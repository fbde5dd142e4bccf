# The opponent model: a sample is as likely as the other seats' latest moves would have been
# with those hands. Samples come from a Metropolis chain whose proposals are the query's own, so
# none breaks what is certain.

from libc.stdint cimport uint16_t, uint8_t

from kozyr.base.bits cimport bit, count, lowest, without_lowest
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport Rng, rng_fraction, rng_pick, shuffle
from kozyr.base.seats cimport MAX_SEATS
from kozyr.base.stock cimport stock_cards
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.calls cimport call_greedy_move, call_legal_moves
from kozyr.dispatch.game cimport side
from kozyr.dispatch.knowledge cimport place_unseen
from kozyr.dispatch.players cimport odds_of_secret
from kozyr.dispatch.rules cimport MAX_MOVES, Position, has_secrets, move_parts
from kozyr.search.expert.values cimport Evaluator, Value, evaluate_moves, plausibility
from kozyr.search.mcts.query cimport Query
from kozyr.tracking.sampler cimport draw_sample


cdef enum:
    MAX_PAST_MOVES = 24
    MAX_CHOICES = 8  # Of the past moves, only so many in which the seat had a choice are weighed.
    PROPOSALS = 4  # For each sample.
    SECRET_DRAWS = 256  # For a proposal. After so many, the secret move is one that no bot makes.
    # In 100: moves that fit no style, and rivals who are greedy before any move is seen.
    STRAY_MOVES = 10
    GREEDY_RIVALS = 15


# Another seat's move, with the view from before it.
cdef struct PastMove:
    AnyGame view
    Cards unseen
    int mover
    int move


# How likely the past moves are, if the rivals play as the network does, and if they play greedily.
cdef struct Fit:
    float skilled
    float greedy


cdef struct OpponentModel:
    const PastMove* history  # The latest first.
    int history_size
    Fit fit  # Of the present sample.


cdef inline float either(Fit fit) noexcept nogil:
    return fit.skilled + fit.greedy


cdef inline void give_hand(Position* game, Cards unseen, int seat, Cards hand) noexcept nogil:
    """Make `hand` the seat's share of the unseen cards."""
    cdef uint8_t supply[DECK_SIZE]
    cdef Cards rest = unseen & ~hand
    cdef Cards* source
    cdef int index, start = count(stock_cards(&game.stock) & unseen)
    for index in range(seat):
        start += count(game.hands[index] & unseen)
    for index in range(count(unseen)):
        source = &hand if index >= start and hand else &rest
        supply[index] = lowest(source[0])
        source[0] = without_lowest(source[0])
    place_unseen(game, unseen, supply)


cdef inline Fit fit_of_move(
    const Position* game, int seat, int move, Evaluator* evaluator
) noexcept nogil:
    cdef uint16_t moves[MAX_MOVES]
    cdef Value values[MAX_MOVES]
    cdef int index, size = call_legal_moves(game, seat, moves)
    cdef float weight, played = 0, total = 0, stray = <float>STRAY_MOVES / 100
    if size < 2:
        return Fit(1, 1)
    cdef Value best = values[evaluate_moves(game, seat, moves, size, evaluator, values)]
    for index in range(size):
        weight = plausibility(best.merit - values[index].merit, evaluator)
        total += weight
        played += weight * (moves[index] == move)
    return Fit(
        stray / size + (1 - stray) * played / total,
        stray / size + (1 - stray) * (call_greedy_move(game, seat) == move),
    )


cdef inline Fit fit_of_sample(
    const Position* sample, const Query* query, const OpponentModel* opponents, float needed,
    Evaluator* evaluator, Rng* rng,
) noexcept nogil:
    """It stops once the fit is under `needed`. Going back in time, a hand gets back what was
    played from it, and gives back cards at random for those that it drew."""
    cdef Cards hands[MAX_SEATS]
    cdef Position game
    cdef const PastMove* past
    cdef Cards played, hand
    cdef Fit step, fit = Fit(100 - GREEDY_RIVALS, GREEDY_RIVALS)
    cdef int index, kept, choices = 0
    for index in range(sample.rules.players):
        hands[index] = sample.hands[index] & query.unseen
    for index in range(opponents.history_size):
        past = &opponents.history[index]
        game = (<const Position*>&past.view.of)[0]
        played = move_parts(&game, past.move).cards & past.unseen
        hand = hands[past.mover] & past.unseen & ~played
        kept = count(game.hands[past.mover] & past.unseen) - count(played)
        if not 0 <= kept <= count(hand) or either(fit) < needed or choices == MAX_CHOICES:
            break
        while count(hand) > kept:
            hand ^= bit(rng_pick(rng, hand))
        hands[past.mover] = hand | played
        if hand & query.unseen:
            give_hand(&game, past.unseen, past.mover, hand | played)
            step = fit_of_move(&game, past.mover, past.move, evaluator)
            choices += step.skilled < 1
            if side(sample, past.mover) == side(sample, query.seat):
                step.greedy = step.skilled
            fit = Fit(fit.skilled * step.skilled, fit.greedy * step.greedy)
    return fit


cdef inline bint propose_sample(
    const Position* view, Position* sample, const Query* query, Evaluator* evaluator, Rng* rng
) noexcept nogil:
    """A secret move that awaits an answer is weighed by rejection. False if the sampler fails."""
    for _ in range(SECRET_DRAWS):
        sample[0] = view[0]
        if not draw_sample(sample, query.unseen, query.sampler, rng):
            return False
        if not has_secrets(view) or rng_fraction(rng) < odds_of_secret(sample):
            break
        evaluator.work += 1
    return True


cdef inline bint next_sample(
    const Position* view, Position* sample, const Query* query, OpponentModel* opponents,
    Evaluator* evaluator, Rng* rng,
) noexcept nogil:
    """False if the sampler fails."""
    cdef Position proposal
    cdef Fit fit
    cdef float needed
    for _ in range(<int>PROPOSALS if opponents.history_size else 1):
        if not propose_sample(view, &proposal, query, evaluator, rng):
            return False
        needed = <float>rng_fraction(rng) * either(opponents.fit)
        fit = fit_of_sample(&proposal, query, opponents, needed, evaluator, rng)
        if either(fit) >= needed:
            sample[0], opponents.fit = proposal, fit
    if opponents.history_size and sample.stock.size:  # A sample that stays should meet new draws.
        shuffle(&sample.stock.cards[1], sample.stock.size - 1, rng)
    return True


cdef inline bint rivals_seem_greedy(const OpponentModel* opponents, Rng* rng) noexcept nogil:
    return rng_fraction(rng) * either(opponents.fit) < opponents.fit.greedy
