# Durak's moves and positions as text.

from kozyr.base.bits cimport bit, has
from kozyr.base.cards cimport DECK_SIZE, NO_CARD, Cards, union_of
from kozyr.base.io.clauses cimport (
    ABSENT, Line, expect_end, find_clause, need_clause, place_card, read_flag, read_mentions,
    read_number, read_seat, read_seats, refuse,
)
from kozyr.base.io.keys cimport NO_KEY, Key
from kozyr.base.io.scanning cimport UNSEEN_CARD, Span, at_end, take_card, take_char, take_letter
from kozyr.base.io.writing cimport (
    SUIT_LETTERS, Text, add_char, begin_clause, list_card, write_cards, write_flag, write_number,
    write_seats,
)
from kozyr.base.seats cimport NOBODY, Seats, all_seats, seat_before, seats_with_cards
from kozyr.base.verdicts cimport ATTACK, TOO_MANY_ATTACKS, Fault, MoveKind
from kozyr.games.durak.deal cimport durak_bars_first_transfer, durak_lowers_first_limit
from kozyr.games.durak.declared cimport TRUMPS_TURNED
from kozyr.games.durak.facts cimport durak_seats_out
from kozyr.games.durak.rules cimport MAX_ATTACKS, NO_TRUMP, Durak
from kozyr.games.durak.validation cimport durak_complete_with


cdef inline int durak_move_word(const Durak* game, MoveKind kind) noexcept nogil:
    return <int>NO_KEY if kind == ATTACK else <int>kind


cdef inline void durak_write_clauses(const Durak* game, Text* text) noexcept nogil:
    cdef Cards held = union_of(game.hands, game.rules.players)
    cdef int index
    if game.trump != NO_TRUMP:
        begin_clause(text, Key.trump)
        add_char(text, c" ")
        add_char(text, SUIT_LETTERS[game.trump])
    write_number(text, Key.attacker, game.attacker, NOBODY)
    write_number(text, Key.defender, game.defender, NOBODY)
    if game.rules.teams and game.turn != NOBODY:
        index = seat_before(game.target, game.rules.players)
        write_number(text, Key.position, index, game.attacker)
    write_number(text, Key.leader, game.leader, game.attacker)
    write_flag(text, Key.table, game.attack_count)
    for index in range(game.attack_count):
        if has(game.open, game.attacks[index]):
            list_card(text, c" ", game.attacks[index])
        else:
            list_card(text, c" ", game.defences[index])
            list_card(text, c"/", game.attacks[index])
    write_flag(text, Key.taking, game.taking)
    write_flag(text, Key.trump_shown, game.shown)
    write_seats(text, Key.passed, game.passed)
    write_flag(text, Key.bout_open, game.bout_open)
    write_seats(text, Key.out, durak_seats_out(game))
    write_cards(text, Key.known, game.known & held, NO_CARD)
    write_flag(text, Key.first_bout, game.transfer_barred)
    write_flag(text, Key.first_discard, game.lower_limit)
    write_flag(text, Key.exchange_barred, game.exchange_barred)
    write_number(text, Key.idle_bouts, game.idle_bouts, 0)


cdef inline void durak_read_trump(Durak* game, Line* line) noexcept nogil:
    cdef Span value
    cdef int suit = -1
    if not find_clause(line, Key.trump, Key.suit, &value):
        if game.rules.trumps == TRUMPS_TURNED:
            need_clause(line, Key.trump)
    elif not take_char(&value, c"-"):
        suit = take_letter(&value, SUIT_LETTERS)
        line.is_unreadable |= suit < 0
    expect_end(line, &value)
    game.trump = NO_TRUMP if suit < 0 else suit


cdef inline int durak_take_table_card(Durak* game, Line* line, Span* span) noexcept nogil:
    cdef int card = take_card(span)
    if card >= DECK_SIZE:
        refuse(line, Key.position, Key.stray_unseen if card == UNSEEN_CARD else Key.cover_first)
        line.is_unreadable |= card == NO_CARD and not at_end(span) and span.at[0] != c"/"
        span.at = span.end
        return NO_CARD
    place_card(line, card, Key.table, 0)
    game.table |= bit(card)
    return card


cdef inline bint durak_read_table(Durak* game, Line* line) noexcept nogil:
    """Attack cards, each after its cover and a slash if it is beaten. False if too many."""
    cdef Span value
    cdef int card, index = 0
    find_clause(line, Key.table, Key.groups, &value)
    take_char(&value, c"-")
    while not at_end(&value) and index < MAX_ATTACKS:
        card = durak_take_table_card(game, line, &value)
        if take_char(&value, c"/"):
            game.defences[index], card = card, durak_take_table_card(game, line, &value)
        else:
            game.open |= bit(card)
        game.attacks[index], index = card, index + 1
    game.attack_count = index
    return at_end(&value)


cdef inline Fault durak_read_clauses(Durak* game, Line* line) noexcept nogil:
    """Without an attacker the game is over, and `defender` is its last defender."""
    cdef int attacker = 0
    durak_read_trump(game, line)
    cdef bint fits = durak_read_table(game, line)
    game.discard, game.known = line.unplaced, read_mentions(line, Key.known, 0) | line.shown
    game.passed = read_seats(line, Key.passed, 0)
    cdef Seats gone = 0 if game.table else ~seats_with_cards(game.hands, game.rules.players)
    game.playing = all_seats(game.rules.players) & ~read_seats(line, Key.out, gone)
    if line.turn == NOBODY or line.turn != ABSENT and not game.table:
        attacker = line.turn
    attacker = read_seat(line, Key.attacker, attacker)
    cdef int defender = read_seat(line, Key.defender, NOBODY)
    cdef int position = read_seat(line, Key.position, attacker)
    game.leader = read_seat(line, Key.leader, NOBODY)
    game.idle_bouts = read_number(line, Key.idle_bouts, 0xFFFF)
    game.taking, game.shown = read_flag(line, Key.taking), read_flag(line, Key.trump_shown)
    game.transfer_barred = read_flag(line, Key.first_bout) and durak_bars_first_transfer(game)
    game.lower_limit = read_flag(line, Key.first_discard) and durak_lowers_first_limit(game)
    game.exchange_barred = read_flag(line, Key.exchange_barred)
    game.bout_open = read_flag(line, Key.bout_open)
    if line.failed or not fits:
        return TOO_MANY_ATTACKS
    return durak_complete_with(game, position, attacker, defender)
