# Building a position from its parts, for `from_position` and `from_text`.

cimport cython
from libc.stdint cimport uint8_t

from kozyr.core.any_game cimport DOST_KAZIGI, DURAK, PISTI, AnyGame, common
from kozyr.core.bits cimport bit, has
from kozyr.core.cards cimport NO_CARD, Cards, highest_cards
from kozyr.core.dost_kazigi cimport DostKazigi, dost_set_top
from kozyr.core.durak cimport MAX_ATTACKS, Durak
from kozyr.core.packets cimport PACKET_SEATS
from kozyr.core.pisti cimport Pisti
from kozyr.core.seats cimport NOBODY, Seats, all_seats, only, side_count, side_of
from kozyr.core.soundness cimport dost_complete, durak_complete, pisti_complete
from kozyr.core.verdicts cimport ATTACKER_OUT, SOUND, TOO_MANY_ATTACKS, WRONG_SEATS, Fault

from itertools import islice


@cython.final
@cython.internal
@cython.auto_pickle(False)
cdef class Draft:
    """A position being filled in, which sees to it that each card has one place."""

    cdef AnyGame position
    cdef RulesCore rules
    cdef int players
    cdef Cards unplaced
    cdef dict places
    cdef int last_card

    def __cinit__(self, RulesCore rules not None, int kind, hands, stock, dealer, ply):
        self.rules = rules
        rules.copy_blank(&self.position)
        if self.position.kind != kind:
            raise TypeError("these rules belong to another game")
        table = common(&self.position)
        self.players = table.players
        self.unplaced = highest_cards(table.deck_size)
        self.places = {}
        if dealer is not None:
            table.dealer[0] = seat_number(dealer, self.players, "dealer")
        table.ply[0] = counter(ply, "ply", 1_000_000_000)
        for seat, cards in enumerate(one_each(hands, self.players, "hands", "seat")):
            table.hands[seat] = self.place(cards, f"seat {seat}'s hand")
        stock = parse_cards(stock)
        self.place(stock, "the stock")
        for card in reversed(stock):
            table.stock.cards[table.stock.size] = card
            table.stock.size += 1

    cdef Cards place(self, cards, str where) except? 0:
        cdef Cards mask = 0
        self.last_card = NO_CARD
        for card in parse_cards(cards):
            if card in self.places:
                twice = self.places[card] == where
                raise PositionError(
                    f"{card.symbol()} is in {where} twice" if twice
                    else f"{card.symbol()} is in both {self.places[card]} and {where}"
                )
            if not has(self.unplaced, card):
                size = common(&self.position).deck_size
                raise PositionError(f"{card.symbol()} is not in a {size}-card deck")
            self.places[card] = where
            self.last_card = card
            self.unplaced ^= bit(card)
            mask |= bit(card)
        return mask

    cdef Seats seats(self, seats, str role) except? 0:
        cdef Seats found = 0
        for seat in seats:
            found |= only(seat_number(seat, self.players, role))
        return found

    cdef int finish(self, GameCore game, Fault fault) except -1:
        if fault != SOUND:
            raise unsound(fault)
        return start_from(game, self.rules, &self.position, False)


cdef list one_each(values, int wanted, str name, str owner):
    if isinstance(values, (str, bytes, CardSet)):
        raise TypeError(f"{name} must be a list with an entry for each {owner}")
    cdef list entries = list(islice(values, wanted + 1))  # An iterator may be endless.
    if len(entries) != wanted:
        found = len(entries) if len(entries) < wanted else "more"
        raise PositionError(
            f"{name} must have {wanted} entries, one for each {owner}, not {found}"
        )
    return entries


cdef int counter(value, str name, int most) except -1:
    value = whole_number(value, name)
    if not 0 <= value <= most:
        raise PositionError(f"{name} must be from 0 to {most}, not {brief(value)}")
    return value


cdef int fill_counts(uint8_t* counts, values, int sides, str name) except -1:
    if values is not None:
        for side, value in enumerate(one_each(values, sides, name, "side")):
            counts[side] = counter(value, name, 26)
    return 0


def compose_pisti(
    GameCore into not None, rules, hands, *, pile=(), face_down=(), stock=(), captured=None,
    pistis=None, jack_pistis=None, last_capture=None, bottom_card=None, dealer=None, ply=0,
):
    cdef Draft draft = Draft(rules, PISTI, hands, stock, dealer, ply)
    cdef Pisti* game = &draft.position.of.pisti
    cdef int sides = side_count(draft.players, game.rules.teams)
    game.pile = draft.place(pile, "the pile")
    game.top = draft.last_card
    game.face_down = mask_of(face_down)
    if captured is not None:
        for side, cards in enumerate(one_each(captured, sides, "captured", "side")):
            game.captured[side] = draft.place(cards, f"side {side}'s captures")
    fill_counts(game.pistis, pistis, sides, "pistis")
    fill_counts(game.jack_pistis, jack_pistis, sides, "jack_pistis")
    game.last_capture = seat_or_nobody(last_capture, draft.players, "last_capture")
    if last_capture is not None:
        game.last_capture = side_of(game.last_capture, game.rules.teams)
    game.bottom = NO_CARD
    if bottom_card is not None:
        game.bottom = Card(bottom_card)
    elif game.stock.size and game.rules.show_bottom_card:
        game.bottom = game.stock.cards[0]
    draft.finish(into, pisti_complete(game))


def compose_dost_kazigi(
    GameCore into not None, rules, hands, *, table=(), piles=None, givers=None, stock=(),
    dealer=None, ply=0,
):
    cdef Draft draft = Draft(rules, DOST_KAZIGI, hands, stock, dealer, ply)
    cdef DostKazigi* game = &draft.position.of.dost
    cdef int seat
    game.table = draft.place(table, "the table")
    for seat in range(PACKET_SEATS):
        dost_set_top(game, seat, NO_CARD)
    if piles is not None:
        for seat, cards in enumerate(one_each(piles, draft.players, "piles", "seat")):
            game.piles[seat] = draft.place(cards, f"seat {seat}'s pile")
            dost_set_top(game, seat, draft.last_card)
    if givers is not None:
        for seat, giver in enumerate(one_each(givers, draft.players, "givers", "seat")):
            if giver is not None:
                game.barred |= only(seat_number(giver, draft.players, "giver")) << (4 * seat)
    draft.finish(into, dost_complete(game))


cdef int lay_bout(Draft draft, table) except -1:
    cdef Durak* game = &draft.position.of.durak
    cdef Cards attack
    for attack_card, defence_card in table:
        if game.attack_count == MAX_ATTACKS:
            raise unsound(TOO_MANY_ATTACKS)
        attack = draft.place([attack_card], "the table")
        game.table |= attack
        game.attacks[game.attack_count] = draft.last_card
        if defence_card is None:
            game.open |= attack
        else:
            game.table |= draft.place([defence_card], "the table")
            game.defences[game.attack_count] = draft.last_card
        game.attack_count += 1
    return 0


def compose_durak(
    GameCore into not None, rules, hands, *, trump, attacker=None, defender=None, position=None,
    leader=None, stock=(), table=(), known=(), out=None, passed=(), bint taking=False,
    bint trump_shown=False, bint first_bout=False, bint first_discard=False, idle_bouts=0,
    dealer=None, ply=0,
):
    """Without an attacker the game is over, and `defender` is its last defender."""
    cdef Draft draft = Draft(rules, DURAK, hands, stock, dealer, ply)
    cdef Durak* game = &draft.position.of.durak
    cdef int players = draft.players, seat
    cdef int attacking = seat_or_nobody(attacker, players, "attacker")
    cdef int defending = seat_or_nobody(defender, players, "defender")
    cdef int lead = attacking if position is None else seat_number(position, players, "position")
    game.trump = Suit(trump)
    lay_bout(draft, table)
    game.discard = draft.unplaced
    game.known = mask_of(known)
    if out is None:
        out = [seat for seat in range(players) if not game.hands[seat] and not game.table]
    game.playing = all_seats(players) & ~draft.seats(out, "seat")
    game.passed = draft.seats(passed, "seat")
    game.leader = seat_or_nobody(leader, players, "leader")
    game.defender = defending
    game.taking = taking
    game.shown = trump_shown
    game.transfer_barred = first_bout and game.rules.transfer and not game.rules.first_bout_transfer
    game.lower_limit = first_discard and game.rules.first_discard_limit < game.rules.attack_limit
    game.idle_bouts = counter(idle_bouts, "idle_bouts", 0xFFFF)
    cdef Fault fault = durak_complete(game, lead)
    if fault == SOUND and attacking != NOBODY and not has(game.playing, attacking):
        fault = ATTACKER_OUT
    elif fault == SOUND and (
        game.attacker != attacking or game.defender == NOBODY
        or defending not in (NOBODY, game.defender)
    ):
        fault = WRONG_SEATS
    draft.finish(into, fault)
