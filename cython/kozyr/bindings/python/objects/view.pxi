# A view: a position in which the cards that a seat has not seen are stand-ins.

cimport cython
from libc.stdint cimport uint64_t
from libc.string cimport memcmp

from kozyr.base.cards cimport Cards
from kozyr.base.endings cimport ENDINGS
from kozyr.base.io.writing cimport Text, open_text
from kozyr.base.rng cimport Rng, rng_seeded, rng_stream
from kozyr.base.seats cimport NOBODY
from kozyr.dispatch.any_game cimport AnyGame, any_copy, any_position_key, any_redeal
from kozyr.dispatch.rules cimport legal_moves
from kozyr.notation.lines cimport write_view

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


cdef inline Rng rng_for(seed) except *:
    if seed is None:
        return rng_stream(loose_seed, next(loose_streams))
    return rng_seeded(seed_value(seed))


cdef ViewCore make_view(RulesCore rules, const AnyGame* position, Cards unseen, int seat):
    cdef ViewCore view = <ViewCore>new_instance(ViewCore, rules.view_type, ())
    any_copy(&view.position, position)
    view.unseen_cards, view.viewer, view.setup = unseen, seat, rules
    return view


cdef inline GameCore make_game(RulesCore rules, const AnyGame* position):
    cdef GameCore game = <GameCore>new_instance(GameCore, rules.game_type, ())
    any_copy(&game.position, position)
    game.setup = rules
    return game


cdef inline GameCore game_from(ViewCore view):
    """Its stand-ins are still to be replaced."""
    check_ready(view)
    cdef GameCore game = make_game(view.setup, &view.position)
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
        """A game in which the unseen cards are dealt uniformly. A `seed` makes it repeatable."""
        cdef Rng rng = rng_for(seed)
        cdef GameCore game = game_from(self)
        any_redeal(&game.position, self.unseen_cards, &rng)
        return game

    def default_move(self):
        """The move to make for this seat if it runs out of time. None if it need not move."""
        return None if self.viewer == NOBODY else default_move_of(self, self.viewer)

    def to_text(self):
        """The view on one line, with `??` for each unseen card. `view_from_text` reads it."""
        cdef Text text
        check_ready(self)
        open_text(&text, self.unseen_cards)
        write_view(&self.position, self.viewer, &text)
        return self.setup._line + string_of(&text)

    def to_dict(self):
        """All that the view holds, ready for JSON."""
        cdef Cards hand = 0 if self.viewer == NOBODY else common_of(self).hands[self.viewer]
        check_ready(self)
        cdef tuple texts = self.setup.table.texts()
        moves = [texts[move] for move in ViewCore.legal_moves(self)]
        own = {"seat": self.seat, "hand": listed_bits(hand, CARD_TEXTS), "legal_moves": moves}
        add_facts(own, self)["line"] = ViewCore.to_text(self)
        return own

    def __eq__(self, other):
        if not isinstance(other, ViewCore):
            return NotImplemented
        cdef ViewCore view = other
        return (
            self.viewer == view.viewer
            and self.unseen_cards == view.unseen_cards
            and memcmp(self.endings.by, view.endings.by, ENDINGS) == 0
            and memcmp(&self.position, &view.position, sizeof(AnyGame)) == 0
            and self.setup == view.setup
        )

    def __hash__(self):
        return hash((any_position_key(&self.position), self.unseen_cards, self.viewer, self.ply))
