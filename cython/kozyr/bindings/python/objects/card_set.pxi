# CardSet: a mask with the manners of a frozenset.

cimport cython
from cpython.object cimport PyTypeObject
from libc.stdint cimport uint64_t

from kozyr.base.bits cimport bit, count, has
from kozyr.base.cards cimport DECK_SIZE, Cards

from _collections_abc import Iterable, Set  # Already loaded, unlike `collections`.


cdef CardSet card_set(Cards mask):
    cdef CardSet cards = CardSet.__new__(CardSet)
    cards.cards = mask
    return cards


cdef list card_list(Cards mask):
    return listed_bits(mask, CARDS)


cdef Cards mask_of(cards, dialect=None) except? 0:
    cdef Cards mask = 0
    if isinstance(cards, CardSet):
        return (<CardSet>cards).cards
    for card in parse_cards(cards, dialect=dialect):
        mask |= bit(card)
    return mask


@cython.final
cdef class CardSet:
    """An immutable set of cards, held as a 64-bit mask and iterated in ascending order.

    Build one from text such as `"6c 7d"`, or from an iterable of cards or card strings.
    The operators `&`, `|`, `-` and `^` take either of those as well.
    """

    cdef Cards cards

    def __cinit__(self, cards=None, *, dialect=None):
        if cards is not None:
            self.cards = mask_of(cards, dialect)

    @staticmethod
    def from_mask(mask):
        """The set in which card `i` is present if bit `i` of `mask` is."""
        mask = whole_number(mask, "mask")
        if not 0 <= mask < bit(DECK_SIZE):
            raise KozyrError(f"a mask must be from 0 to 2**52 - 1, not {brief(mask)}")
        return card_set(<uint64_t>mask)

    @property
    def mask(self):
        """Bit `rank * 4 + suit` is set for each card."""
        return self.cards

    def __len__(self):
        return count(self.cards)

    def __iter__(self):
        return iter(card_list(self.cards))

    def __reversed__(self):
        return reversed(card_list(self.cards))

    def __contains__(self, card):
        try:
            number = small_number(card if type(card) is Card else Card(card))
        except (TypeError, KozyrError):
            return False
        return 0 <= number < DECK_SIZE and has(self.cards, number)

    def __hash__(self):
        # It can equal a frozenset, so it must hash like one.
        return hash(frozenset(card_list(self.cards)))

    def __eq__(self, other):
        if isinstance(other, CardSet):
            return self.cards == (<CardSet>other).cards
        return frozenset(self) == frozenset(other) if isinstance(other, Set) else NotImplemented

    def __le__(self, other):
        if isinstance(other, CardSet):
            return not self.cards & ~(<CardSet>other).cards
        return frozenset(self) <= frozenset(other) if isinstance(other, Set) else NotImplemented

    def __ge__(self, other):
        if isinstance(other, CardSet):
            return not (<CardSet>other).cards & ~self.cards
        return frozenset(self) >= frozenset(other) if isinstance(other, Set) else NotImplemented

    def __lt__(self, other):
        return self <= other and self != other if isinstance(other, Set) else NotImplemented

    def __gt__(self, other):
        return self >= other and self != other if isinstance(other, Set) else NotImplemented

    def __and__(self, other):
        return card_set(self.cards & mask_of(other)) if holds_cards(other) else NotImplemented

    def __or__(self, other):
        return card_set(self.cards | mask_of(other)) if holds_cards(other) else NotImplemented

    def __xor__(self, other):
        return card_set(self.cards ^ mask_of(other)) if holds_cards(other) else NotImplemented

    def __sub__(self, other):
        return card_set(self.cards & ~mask_of(other)) if holds_cards(other) else NotImplemented

    def __rand__(self, other):
        return self.__and__(other)

    def __ror__(self, other):
        return self.__or__(other)

    def __rxor__(self, other):
        return self.__xor__(other)

    def __rsub__(self, other):
        return card_set(mask_of(other) & ~self.cards) if holds_cards(other) else NotImplemented

    def isdisjoint(self, other):
        """Whether this set and `other` have no card in common."""
        return not self.cards & mask_of(other)

    def __str__(self):
        return " ".join([str(card) for card in card_list(self.cards)])

    def __repr__(self):
        return f"CardSet({str(self)!r})"

    def __reduce__(self):
        return CardSet, (str(self),)


cdef inline bint holds_cards(other) except -1:
    return isinstance(other, CardSet) or isinstance(other, Iterable)


Set.register(CardSet)
# Pickles name `kozyr`, as they do for the classes marked `public`.
(<PyTypeObject*>CardSet).tp_name = b"kozyr.CardSet"
