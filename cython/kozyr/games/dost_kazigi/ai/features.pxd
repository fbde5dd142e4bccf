# Dost Kazığı's own features.

from kozyr.base.ai.features cimport (
    FeatureWriter, around, put_bits, put_cards, put_points, put_seats,
)
from kozyr.base.bits cimport bit
from kozyr.base.cards cimport RANK_COUNT, rank_of
from kozyr.games.dost_kazigi.declared cimport CARRY_RUN
from kozyr.games.dost_kazigi.order cimport order_run, order_top
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_is_plain, dost_pile_penalty, dost_top


cdef inline void put_rank(FeatureWriter* writer, const char* name, int card) noexcept nogil:
    put_bits(writer, name, bit(rank_of(card)), RANK_COUNT)


cdef inline void put_orders(const DostKazigi* game, FeatureWriter* writer) noexcept nogil:
    cdef int steps, beneath
    if game.rules.stack_lays:
        put_cards(writer, "stack", game.stack)
        put_rank(writer, "stack_ranks", game.stack_top)
        put_rank(writer, "stack_ranks", order_top(game, game.stack & ~bit(game.stack_top)))
    if game.rules.carry == CARRY_RUN:
        for steps in range(writer.players):
            put_cards(writer, "runs", order_run(game, around(writer, steps), &beneath))
        for steps in range(writer.players):
            order_run(game, around(writer, steps), &beneath)
            put_rank(writer, "under_ranks", beneath)


cdef inline void dost_put_features(const DostKazigi* game, FeatureWriter* writer) noexcept nogil:
    cdef int steps
    put_cards(writer, "table", game.table)
    for steps in range(writer.players):
        put_cards(writer, "piles", game.piles[around(writer, steps)])
    for steps in range(writer.players):
        put_rank(writer, "top_ranks", dost_top(game, around(writer, steps)))
    for steps in range(writer.players):
        put_seats(writer, "givers", game.barred >> (4 * around(writer, steps)) & 15)
    for steps in range(writer.players):
        put_points(writer, "penalties", dost_pile_penalty(game, around(writer, steps)))
    if not dost_is_plain(game):
        put_orders(game, writer)
