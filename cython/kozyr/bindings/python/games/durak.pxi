# Durak in Python: the facts of its games and views, and composing a position.

cimport cython

from kozyr.base.bits cimport has, lowest
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport NOBODY, all_seats, seat_before
from kozyr.base.verdicts cimport TOO_MANY_ATTACKS
from kozyr.dispatch.any_game cimport DURAK, AnyGame
from kozyr.games.durak.deal cimport (
    durak_bars_first_transfer, durak_lowers_first_limit, durak_lowest_trump,
)
from kozyr.games.durak.knowledge cimport durak_trump_card
from kozyr.games.durak.rules cimport (
    MAX_ATTACKS, NO_TRUMP, Durak, durak_decided, durak_exchange_card, durak_fool, durak_limit_for,
    durak_seat_at, durak_stalemate,
)
from kozyr.games.durak.validation cimport durak_complete_with


cdef Durak durak_of(State state) except *:
    return position_of(state, DURAK).of.durak


@cython.auto_pickle(False)
cdef class DurakFacts(State):
    @property
    def trump(self):
        """The trump suit, or None without trumps."""
        game = durak_of(self)
        return None if game.trump == NO_TRUMP else SUITS[game.trump]

    @property
    def trump_card(self):
        """The shown card under the stock, or None if there is none."""
        game = durak_of(self)
        return card_or_none(durak_trump_card(&game))

    @property
    def table(self):
        """The bout's cards in the order played, as `(attack, defence)`. None is unbeaten."""
        game = durak_of(self)
        return [
            (
                CARDS[game.attacks[index]],
                None if has(game.open, game.attacks[index]) else CARDS[game.defences[index]],
            )
            for index in range(game.attack_count)
        ]

    @property
    def discard(self):
        """The cards that have left the game."""
        return card_set(durak_of(self).discard)

    @property
    def attacker(self):
        """The attacking seat, or None at the end."""
        return seat_or_none(durak_of(self).attacker)

    @property
    def defender(self):
        """The defending seat, or None at the end."""
        game = durak_of(self)
        return None if game.turn == NOBODY else game.defender

    @property
    def leader(self):
        """The seat that leads or led this bout, or None at the end."""
        return seat_or_none(durak_of(self).leader)

    @property
    def limit(self):
        """The most attack cards that this bout may have, beaten ones included."""
        return durak_of(self).limit

    @property
    def taking(self):
        """Whether the defender has said `take` in this bout."""
        return durak_of(self).taking != 0

    @property
    def trump_shown(self):
        """Whether this bout has had its one transfer by showing a trump."""
        return durak_of(self).shown != 0

    @property
    def passed(self):
        """The throwers whose pass still stands."""
        return seat_list(durak_of(self).passed)

    @property
    def out(self):
        """The seats that have left the game."""
        game = durak_of(self)
        return seat_list(all_seats(game.rules.players) & ~game.playing)

    @property
    def idle_bouts(self):
        """Bouts in a row in which no card was discarded or drawn and nobody went out."""
        return durak_of(self).idle_bouts

    @property
    def fool(self):
        """The fool, or the seat that deals for a losing team. None in a draw or before the end."""
        cdef AnyGame position
        durak_of(self)
        outcome_of(self, &position)
        return seat_or_none(durak_fool(&position.of.durak))

    @property
    def exchange_barred(self):
        """Under `trump_exchange`, whether the exchange card has been picked up from the table."""
        return durak_of(self).exchange_barred != 0

    def _shown_lowest_trump(self):
        """Just after the deal: the card that show_lowest_trump has shown, or None."""
        game = durak_of(self)
        if game.turn == NOBODY or not game.rules.show_lowest_trump:
            return None
        shown = durak_lowest_trump(&game) & game.known & game.hands[game.turn]
        return CARDS[lowest(shown)] if shown else None

    def _exchange_card(self):
        game = durak_of(self)
        return CARDS[durak_exchange_card(&game)] if game.rules.trump_exchange else None

    def is_stalemate(self):
        """Whether the game has been drawn by too many idle bouts."""
        game = durak_of(self)
        return durak_stalemate(&game) and not durak_decided(&game)

    def _bookkeeping(self):
        """The position with the attack, the last defender, and the two opening restrictions."""
        game = durak_of(self)
        position = game.attacker
        if game.rules.teams and game.turn != NOBODY:
            position = seat_before(game.target, game.rules.players)
        return (
            seat_or_none(position), game.defender, game.transfer_barred != 0,
            game.lower_limit != 0,
        )

    def _transfer_to(self):
        """Who would defend after a transfer, and that seat's limit."""
        game = durak_of(self)
        if game.turn == NOBODY:
            raise KozyrError("the game is over")
        seat = durak_seat_at(&game, game.target + 1)
        return seat, durak_limit_for(&game, seat)


cdef int lay_bout(Composer composer, table) except -1:
    cdef Durak* game = &composer.position.of.durak
    cdef Cards attack
    for attack_card, defence_card in table:
        if game.attack_count == MAX_ATTACKS:
            raise unsound(TOO_MANY_ATTACKS)
        attack = composer.place([attack_card], phrase("place.table"))
        game.table |= attack
        game.attacks[game.attack_count] = composer.last_card
        if defence_card is None:
            game.open |= attack
        else:
            game.table |= composer.place([defence_card], phrase("place.table"))
            game.defences[game.attack_count] = composer.last_card
        game.attack_count += 1
    return 0


def compose_durak(
    GameCore into not None, rules, hands, *, trump=None, attacker=None, defender=None,
    position=None, leader=None, stock=(), table=(), known=(), out=None, passed=(),
    bint taking=False, bint trump_shown=False, bint first_bout=False, bint first_discard=False,
    bint exchange_barred=False, idle_bouts=0, dealer=None, ply=0,
):
    """Without an attacker the game is over, and `defender` is its last defender."""
    cdef Composer composer = Composer(rules, DURAK, hands, stock, dealer, ply)
    cdef Durak* game = &composer.position.of.durak
    cdef int players = composer.players, seat
    cdef int attacking = seat_or_nobody(attacker, players, "attacker")
    cdef int defending = seat_or_nobody(defender, players, "defender")
    cdef int lead = attacking if position is None else seat_number(position, players, "position")
    game.trump = NO_TRUMP if trump is None else Suit(trump)
    game.exchange_barred = exchange_barred
    lay_bout(composer, table)
    game.discard = composer.unplaced
    game.known = mask_of(known)
    if out is None:
        out = [seat for seat in range(players) if not game.hands[seat] and not game.table]
    game.playing = all_seats(players) & ~composer.seats(out, "seat")
    game.passed = composer.seats(passed, "seat")
    game.leader = seat_or_nobody(leader, players, "leader")
    game.taking = taking
    game.shown = trump_shown
    game.transfer_barred = first_bout and durak_bars_first_transfer(game)
    game.lower_limit = first_discard and durak_lowers_first_limit(game)
    game.idle_bouts = counter(idle_bouts, "idle_bouts", 0xFFFF)
    composer.finish(into, durak_complete_with(game, lead, attacking, defending))
