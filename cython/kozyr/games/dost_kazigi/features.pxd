# Dost Kazığı's own features.

from kozyr.base.bits cimport bit
from kozyr.base.cards cimport RANK_COUNT, rank_of
from kozyr.base.features cimport FeatureWriter, around, put_bits, put_cards, put_points, put_seats
from kozyr.games.dost_kazigi.rules cimport DostKazigi, dost_pile_penalty, dost_top


cdef inline void dost_put_features(const DostKazigi* game, FeatureWriter* writer) noexcept nogil:
    cdef int steps, top
    put_cards(writer, "table", game.table)
    for steps in range(writer.players):
        put_cards(writer, "piles", game.piles[around(writer, steps)])
    for steps in range(writer.players):
        top = dost_top(game, around(writer, steps))
        put_bits(writer, "top_ranks", bit(rank_of(top)), RANK_COUNT)
    for steps in range(writer.players):
        put_seats(writer, "givers", game.barred >> (4 * around(writer, steps)) & 15)
    for steps in range(writer.players):
        put_points(writer, "penalties", dost_pile_penalty(game, around(writer, steps)))
