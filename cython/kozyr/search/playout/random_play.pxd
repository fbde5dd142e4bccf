# Playing one game at random to its end, in code specialised for the usual rules where they apply.

from kozyr.base.noinline cimport noinline
from kozyr.base.rng cimport Rng
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.rules cimport Position, play_random
from kozyr.dispatch.usual cimport (
    assume_usual_options, assume_usual_position, four_take_turns, is_usual,
)
from kozyr.search.playout.playouts cimport play_out


cdef inline void play_usual_if(bint condition, Position* game, Rng* rng) noexcept nogil:
    if condition:
        assume_usual_options(game)
        assume_usual_position(game)
        play_random(game, rng)


cdef inline void play_out_usual(Position* game, Rng* rng) noexcept nogil:
    while not is_over(game):
        if four_take_turns(game):
            # Each seat's move is compiled with the seat a constant.
            play_usual_if(game.turn == 0, game, rng)
            play_usual_if(game.turn == 1, game, rng)
            play_usual_if(game.turn == 2, game, rng)
            play_usual_if(game.turn == 3, game, rng)
        else:
            play_usual_if(True, game, rng)


cdef inline void play_out_copy(Position* game, Rng* rng) noexcept nogil:
    """On copies, which can stay in registers since nothing else could point to them."""
    cdef Position own = game[0]
    cdef Rng dice = rng[0]
    if is_usual(game):
        play_out_usual(&own, &dice)
    else:
        play_out(&own, &dice)
    game[0] = own
    rng[0] = dice


cdef inline void call_play_out(Position* game, Rng* rng) noexcept nogil:
    cdef void (*call)(Position*, Rng*) noexcept nogil
    call = play_out_copy[Position]
    noinline(&call)
    call(game, rng)
