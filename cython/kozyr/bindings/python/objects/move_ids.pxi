# Move ids to their parts and back, for the Move classes. A game is named by its number.

from kozyr.base.cards cimport NO_CARD
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport MAX_SEATS, NOBODY
from kozyr.dispatch.any_game cimport AnyGame, any_id_count, any_move_parts


def id_count_of(int game_kind):
    cdef AnyGame game
    game.kind = game_kind
    return any_id_count(&game)


def parts_of(int game_kind, int action):
    """The kind's number, the cards, the target, the source and the destination."""
    cdef AnyGame game
    game.kind = game_kind
    if not 0 <= action < any_id_count(&game):
        raise ValueError(f"no move of this game has the id {action}")
    cdef MoveParts move = any_move_parts(&game, action)
    return (
        <int>move.kind, card_set(move.cards), card_or_none(move.target), seat_or_none(move.source),
        seat_or_none(move.destination),
    )


cdef int seat_part(seat) except? -1:
    return NOBODY if seat is None else small_number(seat) if seat < MAX_SEATS else -1


def id_of(int game_kind, int kind, CardSet cards not None, target, source, destination):
    """The id, or None if no move has these parts."""
    cdef AnyGame game
    cdef MoveParts move
    cdef int action, card = NO_CARD if target is None else Card(target)
    cdef int start = seat_part(source), end = seat_part(destination)
    game.kind = game_kind
    for action in range(any_id_count(&game)):
        move = any_move_parts(&game, action)
        if (
            move.cards == cards.cards and <int>move.kind == kind and move.target == card
            and move.source == start and move.destination == end
        ):
            return action
    return None
