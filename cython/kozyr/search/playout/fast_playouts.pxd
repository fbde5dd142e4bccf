# The kernels' playouts, in code that is specialised for the rules where it can be.

from kozyr.base.rng cimport Rng
from kozyr.dispatch.calls cimport call_deal, call_redeal
from kozyr.dispatch.rules cimport Position
from kozyr.dispatch.usual cimport has_rare_option
from kozyr.search.playout.playouts cimport Playouts, deal_playout, playout_loop
from kozyr.search.playout.random_play cimport call_play_out, play_out_unless_rare
from kozyr.tracking.sampler cimport Source, draw_from


cdef inline bint call_begin(Position* game, const Playouts* job, Rng* rng) noexcept nogil:
    if job.source != NULL:
        return draw_from(game, <const Source*>job.source, rng)
    if job.blank:
        call_deal(game, rng)
    else:
        call_redeal(game, job.unseen, rng)
    return True


cdef inline bint run_playouts(const Position* start, Playouts* job) noexcept nogil:
    """Add the job's games to its totals. False if its source failed."""
    if job.source != NULL or has_rare_option(start):
        return playout_loop(start, job, call_begin[Position], call_play_out[Position])
    return playout_loop(start, job, deal_playout[Position], play_out_unless_rare[Position])
