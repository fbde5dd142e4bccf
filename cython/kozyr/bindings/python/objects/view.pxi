# A view: a position in which the cards that a seat has not seen are stand-ins.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from kozyr.base.bits cimport count
from kozyr.base.rng cimport Rng, rng_seeded, rng_stream
from kozyr.base.seats cimport NOBODY
from kozyr.bindings.twins.any_knowledge cimport any_arrange
from kozyr.dispatch.any_game cimport AnyGame, any_position_key, any_redeal

import os
from itertools import count as count_up

# A sample is no secret, and a call to the operating system would double its cost.
cdef uint64_t loose_seed
cdef object loose_streams = count_up()


def renew_loose_seed():
    global loose_seed
    loose_seed = seed_value(None)


renew_loose_seed()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=renew_loose_seed)


cdef inline Rng loose_rng() except *:
    return rng_stream(loose_seed, next(loose_streams))


cdef inline GameCore game_from(ViewCore view):
    """Its stand-ins are still to be replaced."""
    check_ready(view)
    cdef GameCore game = <GameCore>new_instance(GameCore, view.setup.game_type, ())
    view.snapshot(&game.position)
    game.setup = view.setup
    copy_endings(game, view)
    return game


@cython.auto_pickle(False)
cdef class ViewCore(State):
    @property
    def seat(self):
        """Whose view this is. None is a spectator."""
        check_ready(self)
        return seat_or_none(self.viewer)

    @property
    def hand(self):
        """The seat's cards. A spectator has none."""
        shared = common_of(self)
        return card_set(0 if self.viewer == NOBODY else shared.hands[self.viewer])

    @property
    def unseen(self):
        """The cards still in play whose place the seat has not been shown."""
        check_ready(self)
        return card_set(self.unseen_cards)

    def legal_moves(self):
        """The seat's moves in ascending order. Empty when it may not move."""
        return [] if self.viewer == NOBODY else move_list(self, self.viewer)

    def sample(self, seed=None):
        """A game in which the unseen cards are dealt uniformly into the unknown places."""
        cdef Rng rng = loose_rng() if seed is None else rng_seeded(seed_value(seed))
        cdef GameCore game = game_from(self)
        any_redeal(&game.position, self.unseen_cards, &rng)
        return game

    def _arranged(self, bytes supply not None):
        """The game with the unseen cards in this order, or None if it could not be."""
        cdef GameCore game = game_from(self)
        if len(supply) == count(self.unseen_cards):
            if any_arrange(&game.position, self.unseen_cards, supply):
                return game
        return None

    def __eq__(self, other):
        if not isinstance(other, ViewCore):
            return NotImplemented
        cdef ViewCore view = other
        return (
            self.viewer == view.viewer
            and self.unseen_cards == view.unseen_cards
            and memcmp(self.endings, view.endings, ENDINGS) == 0
            and memcmp(&self.position, &view.position, sizeof(AnyGame)) == 0
            and self.setup == view.setup
        )

    def __hash__(self):
        return hash((any_position_key(&self.position), self.unseen_cards, self.viewer, self.ply))
