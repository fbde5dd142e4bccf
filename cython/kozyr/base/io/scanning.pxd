# Taking cards, numbers and words off the front of a text. It may be a stranger's, so nothing is
# read past its end. Only notation as kozyr writes it is known here: hosts respell the rest.

from libc.stdint cimport int64_t

from kozyr.base.cards cimport NO_CARD
from kozyr.base.io.keys cimport key_name
from kozyr.base.io.writing cimport RANK_LETTERS, SUIT_LETTERS


cdef enum:
    UNSEEN_CARD = NO_CARD - 1  # `??`
    MOST_DIGITS = 15


cdef struct Span:
    const char* at
    const char* end


cdef inline bint at_end(Span* span) noexcept nogil:
    """It passes over blanks, as do all those below."""
    while span.at != span.end and span.at[0] == c" ":
        span.at += 1
    return span.at == span.end


cdef inline bint take_char(Span* span, char letter) noexcept nogil:
    cdef bint found = not at_end(span) and span.at[0] == letter
    span.at += found
    return found


cdef inline int take_letter(Span* span, const char* letters) noexcept nogil:
    """Its place among the letters, or -1. Blanks count."""
    cdef int index = 0
    while span.at != span.end and letters[index]:
        if letters[index] == span.at[0]:
            span.at += 1
            return index
        index += 1
    return -1


cdef inline int take_card(Span* span) noexcept nogil:
    """NO_CARD if there is none, and then nothing is taken."""
    if at_end(span) or span.end - span.at < 2:
        return NO_CARD
    if span.at[0] == span.at[1] == c"?":
        span.at += 2
        return UNSEEN_CARD
    cdef Span rest = span[0]
    cdef int rank = take_letter(&rest, RANK_LETTERS), suit = take_letter(&rest, SUIT_LETTERS)
    if rank < 0 or suit < 0:
        return NO_CARD
    span[0] = rest
    return 4 * rank + suit


cdef inline int64_t take_number(Span* span) noexcept nogil:
    """-1 if there is none."""
    cdef int64_t number = 0
    cdef int digits = 0
    while (digits or not at_end(span)) and span.at != span.end and c"0" <= span.at[0] <= c"9":
        if digits == MOST_DIGITS:
            return -1
        number, digits = 10 * number + span.at[0] - c"0", digits + 1
        span.at += 1
    return number if digits else -1


cdef inline Span take_word(Span* span) noexcept nogil:
    """Small letters, with any hyphens between them."""
    at_end(span)
    cdef Span word = Span(span.at, span.at)
    while span.at != span.end and (c"a" <= span.at[0] <= c"z" or span.at[0] == c"-"):
        word.end = word.end if span.at[0] == c"-" else span.at + 1
        span.at += 1
    span.at = word.end
    return word


cdef inline bint is_named(Span word, int key) noexcept nogil:
    cdef const char* name = key_name(key)
    while word.at != word.end and word.at[0] == (c"-" if name[0] == c"_" else name[0]):
        word.at, name = word.at + 1, name + 1
    return word.at == word.end and not name[0]
