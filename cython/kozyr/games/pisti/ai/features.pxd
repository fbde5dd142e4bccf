# Pişti's own features.

from kozyr.base.ai.features cimport (
    FeatureWriter, around, put, put_cards, put_count, put_points, put_seats,
)
from kozyr.base.bits cimport bit, count
from kozyr.base.cards cimport Cards
from kozyr.base.seats cimport only, side_count, side_of
from kozyr.games.pisti.bluffs cimport pisti_bluffer
from kozyr.games.pisti.knowledge cimport pisti_suspects
from kozyr.games.pisti.rules cimport Pisti, pisti_side_score


cdef inline int side_at(const Pisti* game, const FeatureWriter* writer, int steps) noexcept nogil:
    return side_of(around(writer, steps), game.rules.teams)


cdef inline void pisti_put_features(const Pisti* game, FeatureWriter* writer) noexcept nogil:
    cdef Cards hidden
    cdef int steps, sides = side_count(game.rules.players, game.rules.teams)
    put_cards(writer, "pile", game.pile & writer.seen)
    put_cards(writer, "top_card", bit(game.top))
    put_cards(writer, "bottom_card", bit(game.bottom))
    for steps in range(sides):
        put_cards(writer, "captured", game.captured[side_at(game, writer, steps)] & writer.seen)
    put_count(writer, "pile_size", count(game.pile))
    for steps in range(sides):
        put_count(writer, "captured_sizes", count(game.captured[side_at(game, writer, steps)]))
    for steps in range(sides):
        put_points(
            writer, "scores", pisti_side_score(game, side_at(game, writer, steps), ~writer.seen)
        )
    for steps in range(sides):
        put(writer, "last_capture", game.last_capture == side_at(game, writer, steps))
    if game.rules.bluff:
        put_seats(writer, "bluffer", only(pisti_bluffer(game)))
        put_cards(writer, "bluff_card", bit(game.bluff) & writer.seen)
        put_cards(writer, "believed", game.believed & writer.seen)
        for steps in range(sides):
            hidden = game.believed & game.captured[side_at(game, writer, steps)]
            put_count(writer, "believed_sizes", count(hidden))
        put_count(writer, "bottom_suspects", count(pisti_suspects(game)))
