# Rules, moves and positions, told to the host.

from kozyr.base.bits cimport count
from kozyr.base.cards cimport Cards
from kozyr.base.header cimport kozyr_position, kozyr_rules
from kozyr.base.host cimport (
    begin_list, end_group, tell_card, tell_cards, tell_flag, tell_number, tell_seat, tell_seats,
)
from kozyr.base.moves cimport MoveParts
from kozyr.base.seats cimport MAX_SEATS, NOBODY, side_of
from kozyr.base.stock cimport Stock
from kozyr.bindings.c.options cimport blank_from
from kozyr.bindings.c.positions cimport hold, tagged
from kozyr.dispatch.any_game cimport (
    AnyGame, any_awaited, any_common, any_exposed, any_high_score_wins, any_id_count,
    any_move_parts, any_seat_returns, any_seat_score, any_takes_leader,
)
from kozyr.dispatch.game cimport Common
from kozyr.dispatch.tagged cimport HOLDS_GAME
from kozyr.dispatch.wasm cimport any_tell_details, any_tell_facts


cdef public int wasm_rules(kozyr_position* blank, const kozyr_rules* rules) noexcept nogil:
    """The position that every deal starts from. Returns 0, or the number of a conflict."""
    cdef AnyGame game
    cdef int seat, error = blank_from(&game, rules)
    if error:
        return -error
    cdef Common shared = any_common(&game)
    hold(blank, &game, HOLDS_GAME, NOBODY, 0)
    tell_number("deck_size", shared.deck_size)
    tell_number("num_actions", shared.action_count)
    tell_flag("high_score_wins", any_high_score_wins(&game))
    tell_flag("takes_leader", any_takes_leader(&game))
    begin_list("side_of")
    for seat in range(shared.players):
        tell_number(NULL, side_of(seat, shared.teams))
    end_group()
    return 0


cdef public bint wasm_move(int kind, int action) noexcept nogil:
    """False past the game's last id."""
    cdef AnyGame game
    game.kind = kind
    if action >= any_id_count(&game):
        return False
    cdef MoveParts move = any_move_parts(&game, action)
    tell_number("kind", <int>move.kind)
    tell_cards("cards", move.cards)
    tell_card("target", move.target)
    tell_seat("source", move.source)
    tell_seat("destination", move.destination)
    return True


cdef public void wasm_facts(const kozyr_position* position) noexcept nogil:
    """Those of a view's dict that do not name the viewer."""
    cdef AnyGame* game = &tagged(position).game
    cdef Cards unseen = tagged(position).unseen
    cdef Common shared = any_common(game)
    cdef double returns[MAX_SEATS]
    cdef int seat
    tell_number("ply", shared.ply[0])
    tell_number("dealer", shared.dealer[0])
    tell_seat("turn", shared.turn)
    tell_seats("awaited", any_awaited(game))
    tell_flag("over", shared.turn == NOBODY)
    begin_list("hand_sizes")
    for seat in range(shared.players):
        tell_number(NULL, count(shared.hands[seat]))
    end_group()
    begin_list("exposed")
    for seat in range(shared.players):
        tell_cards(NULL, shared.hands[seat] & any_exposed(game))
    end_group()
    tell_number("stock_size", shared.stock.size)
    begin_list("scores")
    for seat in range(shared.players):
        tell_number(NULL, any_seat_score(game, seat, unseen))
    end_group()
    any_seat_returns(game, returns)
    begin_list("returns")
    for seat in range(shared.players):
        tell_number(NULL, returns[seat])
    end_group()
    any_tell_facts(game, unseen)


cdef void tell_from_top(const char* name, const Stock* stock, int size) noexcept nogil:
    cdef int index
    begin_list(name)
    for index in range(size - 1, -1, -1):
        tell_card(NULL, stock.cards[index])
    end_group()


cdef public void wasm_details(const kozyr_position* position) noexcept nogil:
    """Of a view, this tells the stand-ins too."""
    cdef Common shared = any_common(&tagged(position).game)
    cdef int seat
    begin_list("hands")
    for seat in range(shared.players):
        tell_cards(NULL, shared.hands[seat])
    end_group()
    tell_from_top("stock", shared.stock, shared.stock.size)
    tell_cards("unseen", tagged(position).unseen)
    any_tell_details(&tagged(position).game)


cdef public void wasm_deck(const kozyr_position* dealt) noexcept nogil:
    """Dealing leaves the stock's array as it is, so the first position has the whole deck."""
    cdef Common shared = any_common(&tagged(dealt).game)
    tell_from_top("deck", shared.stock, shared.deck_size)
