# Move ids to their parts and back, for the Move classes.

from kozyr.core.bits cimport lowest, without_lowest
from kozyr.core.cards cimport NO_CARD, same_rank
from kozyr.core.dost_kazigi cimport DOST_ACTIONS, TABLE, DostMove, dost_move_id, dost_move_of
from kozyr.core.durak_moves cimport (
    ATTACK, BEAT, DURAK_ACTIONS, PASS, SHOW, TAKE, TRANSFER, DurakAct, DurakMove, durak_move_id,
    durak_move_of,
)
from kozyr.core.pisti cimport PISTI_ACTIONS

PISTI_MOVE_COUNT = PISTI_ACTIONS
DURAK_MOVE_COUNT = DURAK_ACTIONS
DOST_MOVE_COUNT = DOST_ACTIONS

cdef tuple DURAK_KINDS = ("attack", "beat", "take", "pass", "transfer", "show")


def durak_parts(unsigned action):
    """The kind, the cards and the target."""
    if action >= DURAK_ACTIONS:
        raise ValueError(f"no Durak move has the id {action}")
    cdef DurakMove move = durak_move_of(action)
    return DURAK_KINDS[<int>move.act], card_set(move.cards), card_or_none(move.target)


def durak_id(str kind, CardSet cards not None, target):
    """The id, or None if no move has these parts."""
    cdef DurakMove move = DurakMove(
        <DurakAct><int>DURAK_KINDS.index(kind), NO_CARD if target is None else Card(target),
        cards.cards,
    )
    if (move.act == TAKE or move.act == PASS) != (move.cards == 0):
        return None
    if move.act != BEAT and move.target != NO_CARD:
        return None
    if move.act == ATTACK or move.act == TRANSFER:
        if move.cards & ~same_rank(lowest(move.cards)):
            return None
    elif (move.act == BEAT or move.act == SHOW) and without_lowest(move.cards):
        return None
    return durak_move_id(move)


def dost_parts(unsigned action):
    """The card, the source and the destination. None is the table."""
    if action >= DOST_ACTIONS:
        raise ValueError(f"no Dost Kazığı move has the id {action}")
    cdef DostMove move = dost_move_of(action)
    return (
        CARDS[move.card],
        None if move.source == TABLE else move.source,
        None if move.destination == TABLE else move.destination,
    )


def dost_id(card, source, destination):
    """The id, or None if no move has these parts."""
    cdef DostMove move = DostMove(Card(card), TABLE, TABLE)
    if source is not None:
        move.source = small_number(source)
        if not 0 <= move.source < TABLE or destination is None or source == destination:
            return None
    if destination is not None:
        move.destination = small_number(destination)
        if not 0 <= move.destination < TABLE:
            return None
    return dost_move_id(move)
