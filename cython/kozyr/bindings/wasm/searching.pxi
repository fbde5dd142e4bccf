# The solver, the expert and the coach. Each returns False if there is no memory.

from libc.stdint cimport uint32_t, uint64_t

from kozyr.base.header cimport kozyr_position
from kozyr.base.host cimport (
    begin_dict, begin_list, end_group, given, tell_number, time_spent,
)
from kozyr.base.moves cimport NO_MOVE
from kozyr.bindings.c.positions cimport tagged
from kozyr.bindings.twins.any_search cimport (
    any_analyse_moves, any_expert_move, any_open_expert, any_situation_seed, any_solve_root,
)
from kozyr.dispatch.any_game cimport AnyGame, any_copy
from kozyr.dispatch.rules cimport MAX_MOVES
from kozyr.search.expert.expert cimport TOP_LEVEL
from kozyr.search.expert.network cimport Network
from kozyr.search.expert.opponent_model cimport MAX_PAST_MOVES, PastMove
from kozyr.search.expert.race cimport Estimate
from kozyr.search.expert.rollouts cimport Expert
from kozyr.search.mcts.query cimport Query
from kozyr.search.solver.answer cimport Answer
from kozyr.search.solver.state cimport Search, begin_search, open_search, search_free
from kozyr.search.stop cimport Stop, stop_when


cdef struct Consultation:
    Stop stop
    Query query
    Network network
    Expert expert
    PastMove history[MAX_PAST_MOVES]


cdef double ask_the_clock(void* state) noexcept nogil:
    return time_spent()


cdef void consult(Consultation* asked, const kozyr_position* views) noexcept nogil:
    """The seat's view, which has a move, is followed by its view before each of the history."""
    cdef const AnyGame* game = &tagged(views).game
    cdef const Network* network = find_network(game, &asked.network)
    cdef PastMove* past
    cdef int index
    asked.stop = stop_when(ask_the_clock, NULL)
    view_error(views, &asked.query)
    any_open_expert(game, &asked.expert, network, &asked.stop)
    asked.expert.opponents.history = asked.history
    for index in range(<int>MAX_PAST_MOVES if network != NULL else 0):
        if given("history", index, 0) >= 0:
            past = &asked.history[index]
            any_copy(&past.view, &tagged(views + 1 + index).game)
            past.unseen = tagged(views + 1 + index).unseen
            past.mover, past.move = given("history", index, 0), given("history", index, 1)
            asked.expert.opponents.history_size += 1


cdef public int wasm_top_level() noexcept nogil:
    return TOP_LEVEL


cdef public bint wasm_expert_move(
    const kozyr_position* views, uint32_t iterations, uint64_t seed, int level
) noexcept nogil:
    cdef Consultation asked
    cdef const AnyGame* game = &tagged(views).game
    consult(&asked, views)
    asked.query.seed = any_situation_seed(game, asked.query.unseen, asked.query.seat, seed)
    asked.query.wanted = iterations
    cdef int move = any_expert_move(game, &asked.query, &asked.expert, level)
    tell_number("move", move)
    return move != NO_MOVE


cdef public bint wasm_analyse(
    const kozyr_position* views, uint32_t iterations, uint64_t seed
) noexcept nogil:
    cdef Consultation asked
    cdef Estimate estimates[MAX_MOVES]
    cdef int index
    consult(&asked, views)
    asked.query.seed, asked.query.wanted = seed, iterations
    if not any_analyse_moves(&tagged(views).game, &asked.query, &asked.expert, estimates):
        return False
    begin_list("estimates")
    for index in range(asked.query.move_count):
        begin_dict(NULL)
        tell_number("move", estimates[index].move)
        tell_number("value", estimates[index].mean.value)
        tell_number("error", estimates[index].error)
        end_group()
    end_group()
    return True


cdef public bint wasm_solve(
    kozyr_position* game, bint all_moves, uint64_t max_nodes, double table_bytes
) noexcept nogil:
    """The game is not over, and has two sides."""
    cdef Stop stop = stop_when(ask_the_clock, NULL)
    cdef Answer found
    cdef Search search
    cdef int index
    open_search(&search, table_bytes)
    begin_search(&search, max_nodes, &stop)
    any_solve_root(&tagged(game).game, all_moves, &found, &search)
    search_free(&search)
    if search.out_of_memory:
        return False
    tell_number("lower", found.lower)
    tell_number("upper", found.upper)
    tell_number("nodes", search.nodes)
    begin_list("line")
    for index in range(found.line.length):
        tell_number(NULL, found.line.moves[index])
    end_group()
    begin_list("gains")
    for index in range(found.valued):
        begin_dict(NULL)
        tell_number("move", found.moves[index])
        tell_number("gain", found.gains[index])
        end_group()
    end_group()
    return True
