# Best play by both sides, from a solved position to the end.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.base.ai.ranking cimport Ranked, move_of
from kozyr.dispatch.calls cimport call_play, call_position_key
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.pruning cimport greatest_gain
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.search.solver.alphabeta cimport call_candidates, probe
from kozyr.search.solver.gains cimport final_gain, mover_sign
from kozyr.search.solver.solver cimport Solved, wins_narrowly
from kozyr.search.solver.state cimport Search


cdef enum:
    MAX_BEST_LINE = 1024


cdef struct BestLine:
    int length
    int visited
    uint16_t moves[MAX_BEST_LINE]
    uint16_t tried[MAX_BEST_LINE]  # At each ply, how many tries have been made.
    uint64_t seen[MAX_BEST_LINE]


cdef inline bint keeps_gain(
    const Position* child, Solved solved, int sign, bint narrowly, Search* search
) noexcept nogil:
    """Whether a move of the side `sign`, which led to `child`, kept its best gain."""
    cdef int gain = solved.lower
    cdef int threshold = gain if sign > 0 else gain + 1
    if is_over(child):
        return final_gain(child) == gain
    if sign * gain == -greatest_gain(child):
        return True
    # Other moves may win too, but refuting those that do not would cost more than the proof.
    if narrowly and solved.width:
        return wins_narrowly(child, sign, solved.width, search)
    return (probe(child, threshold, search) >= threshold) == (sign > 0) and not search.stopped


cdef inline bint visit(BestLine* line, const Position* game) noexcept nogil:
    """Note a position, and say whether it is new."""
    cdef uint64_t key = call_position_key(game)
    cdef int index
    for index in range(line.visited):
        if line.seen[index] == key:
            return False
    line.seen[line.visited] = key
    line.visited += 1
    return True


cdef inline bint extend_line(
    Position* game, Solved solved, BestLine* line, Search* search
) noexcept nogil:
    """Play the next untried move that keeps the gain and leads somewhere new, if there is one."""
    cdef Ranked moves[MAX_MOVES]
    cdef Position child
    cdef int move, size = call_candidates(game, -1, search.weights, moves)
    cdef uint16_t* tried = &line.tried[line.length]
    cdef bint narrowly
    while tried[0] < 2 * size and not search.stopped:
        # After a narrow proof, each move is tried at its width before any is tried in full.
        narrowly = tried[0] < size
        move = move_of(moves[tried[0] - (0 if narrowly else size)])
        tried[0] += 1
        child = game[0]
        call_play(&child, game.turn, move)
        if size > 1 and not keeps_gain(&child, solved, mover_sign(game), narrowly, search):
            continue
        if visit(line, &child):
            game[0] = child
            line.moves[line.length] = move
            line.length += 1
            line.tried[line.length] = 0
            return True
    return False


cdef inline Position end_of_line(const Position* root, const BestLine* line) noexcept nogil:
    cdef Position game = root[0]
    cdef int index
    for index in range(line.length):
        call_play(&game, game.turn, line.moves[index])
    return game


cdef inline void find_line(
    const Position* root, Solved solved, BestLine* line, Search* search
) noexcept nogil:
    """Follow best moves to the end, through no position twice.

    A best move may go round in a circle, so dead ends are backed out of. If there is no end to
    reach, or the budget runs out, the line stops short.
    """
    line.length, line.visited, line.moves[0], line.tried[1] = 1, 0, solved.best_move, 0
    cdef Position game = end_of_line(root, line)
    visit(line, root)
    visit(line, &game)
    while not (is_over(&game) or search.stopped) and line.visited + 2 < MAX_BEST_LINE:
        if not extend_line(&game, solved, line, search):
            if line.length == 1 or search.stopped:
                return
            line.length -= 1
            game = end_of_line(root, line)
