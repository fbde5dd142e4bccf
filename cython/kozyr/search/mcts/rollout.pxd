# Finishing a sampled game: by quick players, and at the very end by the solver.

from kozyr.base.ai.bot_settings cimport GREEDY_STYLE, RANDOM_STYLE
from kozyr.base.bits cimport count, has
from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng
from kozyr.base.seats cimport Seats
from kozyr.dispatch.calls cimport call_play, call_play_random, call_side_gains
from kozyr.dispatch.game cimport is_over, sides
from kozyr.dispatch.players cimport cards_in_play
from kozyr.dispatch.rules cimport Position
from kozyr.search.evaluator cimport Evaluate, LeafEvaluator
from kozyr.search.playout.players cimport Player, Rivals, intended_move, player_with, slips
from kozyr.search.playout.playouts cimport PlayInLanes
from kozyr.search.playout.policy cimport Policy, play_out_by_policy
from kozyr.search.playout.random_play cimport call_play_out
from kozyr.search.solver.gains cimport prepare_root
from kozyr.search.solver.solver cimport first_guess, solve_position
from kozyr.search.solver.state cimport Search


cdef struct Rollout:
    Player player
    const Rivals* rivals
    int solve_cards  # With two sides, solve once at most this many cards are unplayed. 0: never.
    int win_bonus  # Added to the best gain, or gains, of a game played out.
    Search* solver
    PlayInLanes lanes  # Or NULL.
    Policy policy  # If there is one, it plays in place of all the above.


cdef inline Rollout rollout_by(Player player) noexcept nogil:
    return Rollout(player, NULL, 0, 0, NULL, NULL, Policy(NULL, NULL, 0, False))


cdef inline bint is_random(const Rollout* rollout, const Position* game) noexcept nogil:
    """Whether its own players make every move at random, to the very end."""
    if rollout.policy.choose != NULL or (rollout.solve_cards and sides(game) == 2):
        return False
    return rollout.player.style == RANDOM_STYLE


cdef inline int unplayed(const Position* game) noexcept nogil:
    cdef int seat, cards = game.stock.size + cards_in_play(game)
    for seat in range(game.rules.players):
        cards += count(game.hands[seat])
    return cards


cdef inline void reward_winners(int* gains, int size, int bonus) noexcept nogil:
    cdef int index, best = gains[0]
    for index in range(size):
        best = max(best, gains[index])
    for index in range(size):
        gains[index] += bonus * (gains[index] == best)


cdef inline bint roll_out(
    Rollout* rollout, Position* game, Rng* rng, int* gains
) noexcept nogil:
    cdef Seats greedy_seats = 0 if rollout.rivals == NULL else rollout.rivals.greedy_seats
    cdef int solve_cards = rollout.solve_cards if sides(game) == 2 else 0
    cdef Player player
    if rollout.policy.choose != NULL:
        if not play_out_by_policy(game, &rollout.policy, rng):
            return False
    elif is_random(rollout, game) and not greedy_seats:
        call_play_out(game, rng)
    while not is_over(game):
        if solve_cards and unplayed(game) <= solve_cards:
            prepare_root(game, &rollout.solver.stocks)
            gains[0] = solve_position(game, first_guess(game), rollout.solver).lower
            gains[1] = -gains[0]
            return not rollout.solver.stopped
        player = player_with(GREEDY_STYLE) if has(greedy_seats, game.turn) else rollout.player
        if slips(player, rng):
            call_play_random(game, rng)
        else:
            call_play(game, game.turn, intended_move(game, player))
    call_side_gains(game, gains)
    if rollout.win_bonus:
        reward_winners(gains, sides(game), rollout.win_bonus)
    return True


cdef inline LeafEvaluator rollout_evaluator(const Position* view, Rollout* rollout) noexcept nogil:
    cdef LeafEvaluator evaluator = LeafEvaluator(<Evaluate>roll_out[Position], rollout)
    noinline(&evaluator.evaluate)
    return evaluator
