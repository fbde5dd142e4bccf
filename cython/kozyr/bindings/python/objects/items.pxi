# Python values from a sink's items. In plain form they are ready for JSON. Otherwise a card is a
# `Card`, a set of cards is a `CardSet`, and a pair is a tuple.

from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF

from libc.stdint cimport int32_t, int64_t, uint64_t

from kozyr.base.bits cimport count, lowest, quotient, without_lowest
from kozyr.base.io.keys cimport KEY_COUNT, key_name
from kozyr.base.io.sink cimport (
    CARDS_ITEM, CARD_ITEM, DICT_ITEM, END_ITEM, FLAG_ITEM, LIST_ITEM, MOVE_ITEM, NUMBER_ITEM,
    PAIR_ITEM, PHRASE_ITEM, RATIO_ITEM, RULES_ITEM, SEATS_ITEM, SUIT_ITEM, WORD_ITEM, Kind, Sink,
    key_of_item, kind_of_item, value_of_item,
)

from sys import intern

cdef tuple KEYS = tuple([intern(key_name(key).decode("ascii")) for key in range(KEY_COUNT)])
cdef tuple CARD_TEXTS = tuple(map(str, CARDS)), SUIT_TEXTS = tuple(map(str, SUITS))


cdef enum Form:
    PLAIN_FORM
    OBJECT_FORM
    PHRASE_FORM  # As the last, but a set of cards is a list.


cdef struct Items:
    const uint64_t* at
    const uint64_t* end
    Form form


cdef inline Items items_in(const Sink* sink, Form form) noexcept:
    return Items(&sink.items[0], &sink.items[0] + sink.size, form)


cdef list listed_bits(uint64_t bits, tuple values):
    """The values at those indexes, or without them the indexes themselves."""
    cdef Py_ssize_t index
    cdef list found = PyList_New(count(bits))
    for index in range(len(found)):
        value = <object>lowest(bits) if values is None else values[lowest(bits)]
        Py_INCREF(value)
        PyList_SET_ITEM(found, index, value)
        bits = without_lowest(bits)
    return found


cdef inline bint at_group_end(Items* items) noexcept:
    if items.at == items.end:
        return True
    if kind_of_item(items.at[0]) != END_ITEM:
        return False
    items.at += 1
    return True


cdef list fill_list(list found, Items* items, RulesCore rules):
    while not at_group_end(items):
        found.append(next_value(items, rules))
    return found


cdef dict fill_dict(dict found, Items* items, RulesCore rules):
    while not at_group_end(items):
        key = KEYS[key_of_item(items.at[0])]
        found[key] = next_value(items, rules)
    return found


cdef object next_value(Items* items, RulesCore rules):
    """Only a move's text and the rules line need `rules`."""
    cdef Kind kind = kind_of_item(items.at[0])
    cdef uint64_t value = value_of_item(items.at[0])
    cdef bint plain = items.form == PLAIN_FORM
    items.at += 1
    if kind == NUMBER_ITEM:
        return <int64_t>value
    elif kind == RATIO_ITEM:
        return quotient(<int32_t>(value >> 8), value & 255)
    elif kind == FLAG_ITEM:
        return value != 0
    elif kind == CARD_ITEM:
        return CARD_TEXTS[value] if plain else CARDS[value]
    elif kind == SUIT_ITEM:
        return SUIT_TEXTS[value] if plain else SUITS[value]
    elif kind == CARDS_ITEM:
        if items.form == OBJECT_FORM:
            return card_set(value)
        return listed_bits(value, CARD_TEXTS if plain else CARDS)
    elif kind == SEATS_ITEM:
        return listed_bits(value, None)
    elif kind == WORD_ITEM:
        return KEYS[value]
    elif kind == MOVE_ITEM:
        return rules.table.texts()[value]
    elif kind == RULES_ITEM:
        return rules._line
    elif kind == LIST_ITEM:
        return fill_list([], items, rules)
    elif kind == PAIR_ITEM:
        return fill_list([], items, rules) if plain else tuple(fill_list([], items, rules))
    elif kind == DICT_ITEM:
        return fill_dict({}, items, rules)
    elif kind == PHRASE_ITEM:
        return fill_dict({"key": f"{KEYS[value >> 8]}.{KEYS[value & 255]}"}, items, rules)
    return None


cdef dict dict_in(const Sink* sink, Form form):
    cdef Items items = items_in(sink, form)
    return fill_dict({}, &items, None)


cdef object phrase_in(const Sink* sink):
    cdef Items items = items_in(sink, PHRASE_FORM)
    return next_value(&items, None)


cdef object value_named(const Sink* sink, int key):
    """That of the first item with this key, or None."""
    cdef Items items = items_in(sink, OBJECT_FORM)
    while items.at != items.end and key_of_item(items.at[0]) != key:
        items.at += 1
    return None if items.at == items.end else next_value(&items, None)


cdef int add_events(list found, const uint64_t* told, int size, RulesCore rules) except -1:
    cdef Items items = Items(told, told + size, PLAIN_FORM)
    fill_list(found, &items, rules)
    return 0
