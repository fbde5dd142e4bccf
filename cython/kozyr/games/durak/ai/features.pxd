# Durak's own features.

from kozyr.base.ai.features cimport (
    FeatureWriter, around, put, put_bits, put_cards, put_count, put_seats, put_share,
)
from kozyr.base.bits cimport bit
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport NOBODY, only
from kozyr.games.durak.knowledge cimport durak_trump_card
from kozyr.games.durak.rules cimport Durak, durak_must_answer, durak_oldest_open


cdef inline void durak_put_features(const Durak* game, FeatureWriter* writer) noexcept nogil:
    cdef Cards oldest = bit(game.attacks[durak_oldest_open(game)]) if durak_must_answer(game) else 0
    cdef int steps
    for steps in range(writer.players):
        put_cards(writer, "exposed", game.hands[around(writer, steps)] & game.known)
    put_cards(writer, "open", game.open)
    put_cards(writer, "to_beat", oldest)
    put_cards(writer, "covered", game.table ^ game.open)
    put_cards(writer, "discard", game.discard)
    put_cards(writer, "trump_card", bit(durak_trump_card(game)))
    put_bits(writer, "trump", bit(game.trump), 4)
    put_seats(writer, "attacker", only(game.attacker))
    put_seats(writer, "defender", 0 if game.turn == NOBODY else only(game.defender))
    put_seats(writer, "leader", only(game.leader))
    put_seats(writer, "passed", game.passed)
    put_seats(writer, "out", ~game.playing)
    put_count(writer, "room", game.limit - game.attack_count)
    put(writer, "taking", game.taking)
    put(writer, "trump_shown", game.shown)
    put(writer, "first_bout", game.transfer_barred)
    put(writer, "first_discard", game.lower_limit)
    put_share(writer, "idle_bouts", game.idle_bouts, game.rules.stalemate_bouts)
    if game.rules.trump_exchange:
        put(writer, "exchange_barred", game.exchange_barred)
    if game.rules.attacker_first:
        put(writer, "bout_open", game.bout_open)
