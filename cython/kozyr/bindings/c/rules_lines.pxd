# Rules lines, to and from the structs of kozyr.h.

from libc.stdint cimport int32_t, int64_t, uint64_t, uint8_t
from libc.string cimport memcmp, memset

from kozyr.base.bits cimport all_if, bit, has
from kozyr.base.cards cimport DECK_SIZE, Cards, of_rank
from kozyr.base.header cimport KOZYR_NONE, kozyr_match, kozyr_rules
from kozyr.base.io.scanning cimport Span, at_end, take_char, take_letter, take_number
from kozyr.base.io.writing cimport (
    RANK_LETTERS, SUIT_LETTERS, Text, add_card, add_char, add_long_number, add_number, add_string,
)
from kozyr.base.points cimport price_cards
from kozyr.bindings.c.option_table cimport MATCH_SLOT, OPTIONS, POINTS_SLOT, TITLES, Option, Title
from kozyr.dispatch.any_game cimport AnyGame
from kozyr.dispatch.c_api cimport any_lift_options, default_options


cdef inline bint spells(Span word, const char* name) noexcept nogil:
    """The name ends at a blank. A hyphen may stand for an underscore."""
    while word.at != word.end and (
        word.at[0] == name[0] or (word.at[0] == c"-" and name[0] == c"_")
    ):
        word.at, name = word.at + 1, name + 1
    return word.at == word.end and <unsigned char>name[0] <= c" "


cdef inline Span take_name(Span* text) noexcept nogil:
    at_end(text)
    cdef Span name = Span(text.at, text.at)
    while text.at != text.end and (c"a" <= text.at[0] <= c"z" or text.at[0] in (c"-", c"_")):
        text.at = name.end = text.at + 1
    return name


cdef inline const char* after_word(const char* words) noexcept nogil:
    while words[0] > c" ":
        words += 1
    return words + (words[0] != 0)


cdef inline int64_t none_of(const Option* option) noexcept nogil:
    return 0 if option.slot >= MATCH_SLOT else KOZYR_NONE


cdef inline int64_t take_value(Span* text, const Option* option) noexcept nogil:
    """-1 if it is not one that the option may have."""
    cdef Span word = take_name(text)
    cdef const char* words = option.words
    cdef int64_t value = 0
    if word.at == word.end:
        value = -1 if words[0] else take_number(text)
        return value if option.least <= value <= option.most else -1
    while words[0] and not spells(word, words):
        words, value = after_word(words), value + 1
    if words[0]:
        return value
    return none_of(option) if option.may_be_none and spells(word, "none") else -1


cdef inline bint take_points(Span* text, uint8_t* points) noexcept nogil:
    """A card's entry overrides its rank's."""
    cdef Cards by_rank = 0, by_card = 0, cards
    cdef int64_t worth
    cdef int rank, suit
    memset(points, 0, DECK_SIZE)
    while not at_end(text):
        rank, suit = take_letter(text, RANK_LETTERS), take_letter(text, SUIT_LETTERS)
        worth = take_number(text) if rank >= 0 and take_char(text, c":") else -1
        if not 0 <= worth <= 255:
            return False
        cards = of_rank(rank) if suit < 0 else bit(4 * rank + suit)
        if cards & (by_rank if suit < 0 else by_card):
            return False
        price_cards(points, cards & ~by_card, worth)
        by_rank, by_card = by_rank | cards & all_if(suit < 0), by_card | cards & all_if(suit >= 0)
        if not take_char(text, c","):
            return True
    return False


cdef inline int64_t value_of(
    const Option* option, const kozyr_rules* rules, const kozyr_match* match
) noexcept nogil:
    if option.slot < MATCH_SLOT:
        return (<const int32_t*>rules)[option.slot]
    return option.usual if match == NULL else match.options[option.slot - MATCH_SLOT]


cdef inline void set_value(
    const Option* option, kozyr_rules* rules, kozyr_match* match, int64_t value
) noexcept nogil:
    if option.slot < MATCH_SLOT:
        (<int32_t*>rules)[option.slot] = value
    else:
        match.options[option.slot - MATCH_SLOT] = value


cdef inline int64_t default_of(const Option* option, const kozyr_rules* rules) noexcept nogil:
    return option.usual if option.for_players in (0, rules.players) else 0


cdef inline bint take_settings(
    Span* text, kozyr_rules* rules, kozyr_match* match, uint64_t* given
) noexcept nogil:
    """`given` has a bit for each slot that is set. On failure the text is left at the setting."""
    cdef const Option* option
    cdef Span name
    cdef int64_t value
    cdef bint is_sound
    while not at_end(text):
        name, option = take_name(text), OPTIONS
        while option.game and not (option.game == rules.game and spells(name, option.name)):
            option += 1
        is_sound = option.game and take_char(text, c"=")
        if is_sound and option.slot == POINTS_SLOT:
            is_sound = not has(given[0], POINTS_SLOT) and take_points(text, rules.points)
        elif is_sound:
            value = take_value(text, option)
            is_sound = value >= 0 and (
                not has(given[0], option.slot) or value == value_of(option, rules, match)
            )
            set_value(option, rules, match, value)
        if not is_sound:
            text.at = name.at
            return False
        given[0] |= bit(option.slot)
    return True


cdef inline bint read_rules_line(Span* text, kozyr_rules* rules, kozyr_match* match) noexcept nogil:
    cdef Span preset, name = take_name(text)
    cdef const Title* title = TITLES
    cdef const Option* option = OPTIONS
    cdef uint64_t given = 0
    while title.game and not spells(name, title.name):
        title += 1
    if not title.game:
        text.at = name.at
        return False
    default_options(rules, title.game)
    memset(match, 0, sizeof(kozyr_match))
    match.game, match.dealer, match.leader = title.game, KOZYR_NONE, KOZYR_NONE
    preset = Span(title.settings, title.settings)
    while preset.end[0]:
        preset.end += 1
    if not (
        take_settings(&preset, rules, match, &given) and take_settings(text, rules, match, &given)
    ):
        return False
    while option.game:
        if option.game == title.game and not has(given | bit(POINTS_SLOT), option.slot):
            set_value(option, rules, match, default_of(option, rules))
        option += 1
    return True


cdef inline void add_points(Text* text, const uint8_t* points) noexcept nogil:
    """By rank where a rank's cards agree."""
    cdef int card, first = text.size
    cdef bint agree
    for card in range(DECK_SIZE):
        agree = not memcmp(&points[card & ~3], &points[(card & ~3) + 1], 3)
        if points[card] and not (agree and card & 3):
            add_string(text, <const char*>"," + (text.size == first))
            add_card(text, card)
            text.size -= agree
            add_char(text, c":")
            add_number(text, points[card])
    if text.size == first:
        add_string(text, "2:0")


cdef inline void add_value(Text* text, const Option* option, int64_t value) noexcept nogil:
    cdef const char* word = option.words
    if option.may_be_none and value == none_of(option):
        add_string(text, "none")
    elif not word[0]:
        add_long_number(text, value)
    while word[0] and value > 0:
        word, value = after_word(word), value - 1
    while word[0] > c" ":
        add_char(text, word[0])
        word += 1


cdef inline void write_rules_line(
    const AnyGame* game, const kozyr_match* match, Text* text
) noexcept nogil:
    """Without a match, its options are taken to be the defaults."""
    cdef const Title* title = TITLES
    cdef const Option* option = OPTIONS
    cdef kozyr_rules rules, usual
    cdef bint differs
    default_options(&usual, game.kind)
    rules = usual
    any_lift_options(game, &rules)
    while title.game != game.kind:
        title += 1
    add_string(text, title.name)
    while option.game:
        differs = option.game == game.kind and (
            memcmp(rules.points, usual.points, DECK_SIZE) != 0 if option.slot == POINTS_SLOT
            else value_of(option, &rules, match) != default_of(option, &rules)
        )
        if differs:
            add_char(text, c" ")
            add_string(text, option.name)
            add_char(text, c"=")
            if option.slot == POINTS_SLOT:
                add_points(text, rules.points)
            else:
                add_value(text, option, value_of(option, &rules, match))
        option += 1
