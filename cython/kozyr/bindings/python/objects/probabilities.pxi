# A belief's probabilities: of each card in each place, and of whole deals.

cimport cython
from libc.stdint cimport uint8_t
from libc.string cimport memset

from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport DECK_SIZE, Cards
from kozyr.base.rng cimport Rng
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.tracking.belief cimport (
    NO_DEAL, SOME_DEAL, TOO_MANY_STATES, Belief, Fitting, close_belief, draw_belief, draw_within,
    weigh_deals,
)
from kozyr.tracking.determinization cimport MAX_PLACES, arrange, place_at
from kozyr.tracking.weighting cimport Dealing, Weighting, give_card, step_weight, weight_of_deal


@cython.final
@cython.auto_pickle(False)
cdef class Probabilities:
    """It has tables of its own, so the belief can be sampled meanwhile."""

    cdef BeliefCore source
    cdef Belief belief
    cdef double weights[DECK_SIZE][MAX_PLACES]
    cdef Py_ssize_t tries

    def __cinit__(self, BeliefCore source not None):
        self.source, self.belief = source, source.belief
        self.belief.tables = NULL

    def __dealloc__(self):
        close_belief(&self.belief)

    def are_exact(self):
        """Whether the tables weigh all that decides a sample."""
        cdef AnyGame game
        cdef Rng rng = Rng(0)
        if self.belief.function != NULL or self.belief.checks_deck:
            return False
        check_fit(self.weigh())
        return draw_within(&self.belief, &game, 1000, 1000, &rng)

    cdef Fitting weigh(self, int card=0, int place=-1, double scale=1) noexcept:
        """With the card kept to the place, if there is one."""
        cdef int each, other
        for each in range(DECK_SIZE):
            for other in range(MAX_PLACES):
                self.weights[each][other] = scale * self.source.weights[each][other] * (
                    each != card or place in (-1, other)
                )
        close_belief(&self.belief)
        return weigh_deals(&self.belief, &self.weights[0][0])

    def shares(self, int card, places):
        """The weight of the deals that have the card in each of the places."""
        cdef Fitting fit
        found = []
        for place in places:
            fit = self.weigh(card, place)
            check_fit(SOME_DEAL if fit == NO_DEAL else fit)
            found.append(0 if fit == NO_DEAL else self.belief.tables.unsettled[0])
        return found

    def likeness(self):
        """For each unseen card, a key that it shares with those that have the same chances."""
        check_fit(self.weigh())
        cdef Cards told = self.belief.seen.lead_cards if self.belief.knows_lead else 0
        cdef const char* rows = <const char*>self.belief.tables.weights
        cdef size_t width = MAX_PLACES * sizeof(double)
        return {
            card: (has(told, card) * (card + 1), rows[card * width:(card + 1) * width])
            for card in range(DECK_SIZE) if has(self.belief.unseen, card)
        }

    def counted(self, Py_ssize_t samples):
        """How often each card, by its number, was in each place."""
        cdef Py_ssize_t counts[DECK_SIZE][MAX_PLACES]
        cdef uint8_t supply[DECK_SIZE]
        cdef Rng rng = Rng(0)
        cdef AnyGame game
        cdef int index
        memset(counts, 0, sizeof(counts))
        for _ in range(samples):
            if not draw_belief(&self.source.belief, &game, supply, &rng):
                raise sampler_failed()
            for index in range(self.belief.layout.size):
                counts[supply[index]][place_at(&self.belief.layout, index)] += 1
        return counts

    def sharings(self, Py_ssize_t most):
        """Each way to share the unseen cards among the places, as its weight and each place's
        number and cards. None if there are over `most`."""
        cdef Dealing at
        cdef Cards held[MAX_PLACES]
        cdef list found = []
        # With no weight at 1, every card is in the tables, and they then show each dead end.
        cdef Fitting fit = self.weigh(0, -1, 1.0625)
        if fit == TOO_MANY_STATES:
            return None
        check_fit(fit)
        memset(&at, 0, sizeof(at))
        memset(held, 0, sizeof(held))
        self.tries = 100 * most
        return found if self.share_out(at, held, found, most) else None

    cdef bint share_out(self, Dealing at, Cards* held, list found, Py_ssize_t most) except -1:
        cdef const Weighting* ways = self.belief.tables
        cdef uint8_t supply[DECK_SIZE]
        cdef Dealing after
        cdef int index
        if at.dealt == ways.card_count:
            self.tries -= 1
            weight = weight_of_deal(ways, held)
            if weight:
                found.append((weight, [
                    (ways.places[index].number, CardSet.from_mask(held[index]))
                    for index in range(ways.place_count)
                ]))
            return len(found) <= most and self.tries >= 0
        for index in range(ways.place_count):
            if step_weight(ways, &at, index, ways.settled) > 0:
                after = at
                give_card(ways, &after, index, supply)
                held[index] ^= bit(ways.cards[at.dealt])
                if not self.share_out(after, held, found, most):
                    return False
                held[index] ^= bit(ways.cards[at.dealt])
        return True

    def game(self, bytes supply not None):
        """With the unseen cards in that order, or None if no deal has them so."""
        if sorted(supply) != list(self.source.view.unseen):
            raise ValueError("those are not the unseen cards")
        cdef GameCore game = game_from(self.source.view)
        if arrange(&game.position, self.belief.unseen, <const uint8_t*><const char*>supply):
            return self.source.informed(game)
