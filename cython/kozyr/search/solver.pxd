# Exact values, best moves and best lines, by asking alphabeta.pxd narrower and narrower
# questions.

from libc.stdint cimport uint16_t, uint64_t

from kozyr.core.game cimport MAX_MOVES, Position, is_over
from kozyr.search.alphabeta cimport Search, probe
from kozyr.search.apart cimport Function, apart, call_play, call_position_key
from kozyr.search.hints cimport (
    banked_gain, candidates, favours_narrow_proofs, final_gain, greatest_gain, mover_sign,
)
from kozyr.search.ranking cimport Ranked, move_of
from kozyr.search.table cimport NO_MOVE


cdef enum:
    WIDEST_NARROW_PROOF = 3


# Bounds on side 0's gain, which are equal once the position is solved.
cdef struct Solved:
    int lower
    int upper
    int best_move
    int width  # Of the narrow proof that found the win, or 0.


cdef inline Solved solve_within(
    const Position* game, int lower, int upper, int guess, Search* search
) noexcept nogil:
    """Close in on a gain that is known to lie between two bounds, starting at `guess`.

    The best move is set unless the search stops before it has looked at any.
    """
    cdef Solved solved = Solved(lower, upper, NO_MOVE, 0)
    cdef int gain, threshold, stride = 0, sign = mover_sign(game)
    cdef bint proven = False, reached, last_reached = False
    if is_over(game):
        gain = final_gain(game)
        return Solved(gain, gain, NO_MOVE, 0)
    threshold = guess
    while solved.lower < solved.upper:
        threshold = min(max(threshold, solved.lower + 1), solved.upper)
        gain = probe(game, threshold, search)
        reached = gain >= threshold
        if search.out_of_memory:
            search.stopped = True
            break
        if not search.stopped and reached == (sign > 0):
            proven = True
            solved.best_move = search.frames[0].best_move
        elif not proven:
            solved.best_move = search.frames[0].best_move
        if search.stopped:
            break
        # Steps double while the answers agree, so that a far-off value takes few questions.
        stride = 2 * stride + 1 if reached == last_reached else 0
        last_reached = reached
        if reached:
            solved.lower, threshold = gain, gain + 1 + stride // 4
        else:
            solved.upper, threshold = gain, gain - stride // 4
    return solved


cdef inline bint wins_narrowly(
    const Position* game, int prover, int width, Search* search
) noexcept nogil:
    search.prover, search.width = prover, width
    cdef int gain = probe(game, prover > 0, search)
    search.width = 0
    return prover * gain > 0 and not search.stopped


cdef inline Solved solve_narrow_first(
    const Position* game, int guess, Search* search
) noexcept nogil:
    """A win found while the winner may try only its likeliest few moves is a win all the same,
    and failing to find one is cheap. So each side tries that first, with more and more moves."""
    cdef int attempt, prover
    if not is_over(game) and favours_narrow_proofs(game):
        for attempt in range(2 * WIDEST_NARROW_PROOF):
            prover = mover_sign(game) * (1 - 2 * (attempt & 1))
            if wins_narrowly(game, prover, 1 + (attempt >> 1), search):
                return Solved(prover, prover, search.frames[0].best_move, 1 + (attempt >> 1))
            if search.out_of_memory:
                return Solved(-1, 1, NO_MOVE, 0)
            if search.stopped:
                return Solved(-1, 1, search.frames[0].best_move, 0)
    return solve_within(game, -greatest_gain(game), greatest_gain(game), guess, search)


cdef inline Solved solve_position(const Position* game, int guess, Search* search) noexcept nogil:
    cdef Function solve = apart(<Function>solve_narrow_first[Position])
    return (<Solved (*)(const Position*, int, Search*) noexcept nogil>solve)(game, guess, search)


cdef inline int first_guess(const Position* game) noexcept nogil:
    """In Durak: first ask whether the side on turn wins."""
    return banked_gain(game) + (mover_sign(game) > 0)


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


cdef enum:
    MAX_BEST_LINE = 1024


cdef struct BestLine:
    int length
    int visited
    uint16_t moves[MAX_BEST_LINE]
    uint16_t tried[MAX_BEST_LINE]  # At each ply, how many tries have been made.
    uint64_t seen[MAX_BEST_LINE]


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
    cdef int move, size = candidates(game, -1, search.weights, moves)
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
