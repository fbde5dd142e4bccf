# One question to the solver: with all cards open, can side 0 gain at least a threshold?

from libc.stdint cimport uint64_t

from kozyr.base.ai.pruning cimport INFINITE
from kozyr.base.ai.ranking cimport Ranked, Weights, move_of
from kozyr.base.bits cimport count, rarely
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.noinline cimport noinline
from kozyr.dispatch.game cimport is_over
from kozyr.dispatch.pruning cimport (
    banked_gain, candidates, checkpoints_since_progress, future_key, greatest_gain, idle_count,
    idle_limit, is_checkpoint, mover_wins_outright, needs_wider_choice, play_if_forced,
)
from kozyr.dispatch.rules cimport MAX_MOVES, Position, play
from kozyr.search.solver.deferred_moves cimport defer_busy_moves, finish_move, path_after
from kozyr.search.solver.gains cimport final_gain, mover_sign
from kozyr.search.solver.memory cimport (
    abandon_line, is_overtaken, narrow_key, needed, recall, remember, repeats, settle_assumptions,
    table_key,
)
from kozyr.search.solver.state cimport Frame, Search, make_room
from kozyr.search.solver.transpositions cimport MOST_IDLING, Entry
from kozyr.search.stop cimport must_stop


cdef inline void try_first(Ranked* moves, int size, int action) noexcept nogil:
    """The action may come from a position that is only alike, so it need not be there."""
    cdef int index
    for index in range(1, size):
        if move_of(moves[index]) == action:
            moves[0], moves[index] = moves[index], moves[0]


cdef inline int call_candidates(
    const Position* game, int previous, Weights weights, Ranked* moves
) noexcept nogil:
    cdef int (*call)(const Position*, int, Weights, Ranked*) noexcept nogil
    call = candidates[Position]
    noinline(&call)
    return call(game, previous, weights, moves)


cdef inline int run_probe(const Position* root, int threshold, Search* search) noexcept nogil:
    """A bound on side 0's gain: a lower one if it reaches `threshold`, else an upper one.

    The root is not over, and is always searched, so `frames[0].best_move` is set. If the
    search stops, that is the move which was being examined.
    """
    cdef Position* game
    cdef Frame* frame
    cdef Entry entry
    cdef uint64_t path = 0
    cdef int depth = 0, used = 0, previous = -1, gain = 0, size, seat, action, best_before, goal
    cdef int most_idle, too_idle = min(idle_limit(root), <int>MOST_IDLING)
    cdef bint known, restarted = False  # The root is searched even if it is settled.
    if not make_room(search, 0, 0):
        search.stopped = True
        return 0
    (<Position*>search.positions)[0] = root[0]
    while True:
        game = <Position*>search.positions + depth
        frame = search.frames + depth
        frame.key = 0
        frame.sign = mover_sign(game)
        best_before = NO_MOVE
        frame.idle = frame.most_idle = most_idle = idle_count(game)
        known = is_over(game)
        if known:
            gain = final_gain(game)
        elif is_checkpoint(game):
            if depth and mover_wins_outright(game):
                known, gain = True, frame.sign * greatest_gain(game)
                most_idle += count(game.hands[game.turn])
            else:
                frame.position = future_key(game, &search.stocks)
                frame.key = path = table_key(search, frame.position, frame.idle, idle_limit(root))
                frame.banked = frame.sign * banked_gain(game)
                if recall(search, frame.key, &entry):
                    best_before = entry.move
                    goal = needed(frame.sign, threshold) - frame.banked
                    known = depth and (entry.lower >= goal or entry.upper < goal)
                    gain = entry.lower if entry.lower >= goal else entry.upper
                    gain = frame.sign * (gain + frame.banked)
                    most_idle += entry.idling * (known and gain != 0)
                if search.width and depth and not known:
                    known, gain = recall(search, narrow_key(search, frame.key), &entry), 0
                if not known and repeats(search, depth, checkpoints_since_progress(game)):
                    known, gain = True, 0

        if rarely(too_idle and most_idle >= too_idle and not search.counts_idling):
            abandon_line(search, depth)
            depth, used, previous, search.counts_idling = 0, 0, -1, True
            continue

        if known:
            while True:  # Hand the gain back until a frame has another move worth trying.
                if not frame.idle and is_checkpoint(<Position*>search.positions + depth):
                    most_idle = 0  # Progress has started the count again.
                depth -= 1
                frame -= 1
                finish_move(search.in_progress, frame.mark)
                if too_idle and gain:  # One move proves a win, and all of them a loss.
                    frame.most_idle = max(
                        most_idle, frame.idle if frame.sign * gain > 0 else frame.most_idle
                    )
                if frame.sign * gain > frame.best:
                    frame.best = frame.sign * gain
                    frame.best_move = move_of(search.moves[frame.next - 1])
                known = frame.best >= needed(frame.sign, threshold)
                if not known and frame.next < frame.end:
                    break
                gain, most_idle = frame.sign * frame.best, frame.most_idle
                if search.width and frame.key and search.prover * gain <= 0:
                    frame.key = narrow_key(search, frame.key)
                if frame.key and settle_assumptions(
                    search, frame, (gain >= threshold) == (0 >= threshold)
                ):
                    remember(search, frame, known)
                if not depth:
                    return gain
            game = <Position*>search.positions + depth
            if search.in_progress != NULL:
                frame.mark = defer_busy_moves(
                    search.in_progress, frame.path, search.moves + frame.next,
                    frame.end - frame.next, search.nodes - frame.nodes_before,
                )
        else:
            size = call_candidates(game, previous, search.weights, search.moves + used)
            if best_before != NO_MOVE:
                try_first(search.moves + used, size, best_before)
            if search.width and frame.sign == search.prover:
                size = min(size, search.width + needs_wider_choice(game))
            frame.next, frame.end = used, used + size
            frame.path, frame.mark, frame.best = path, 0, -INFINITE
            frame.nodes_before = search.nodes
            frame.log_size = search.log_size
            frame.assumed = False
            known = size == 1 and depth and not frame.key

        seat = game.turn
        action = move_of(search.moves[frame.next])
        frame.next += 1
        path = path_after(frame.path, action)
        if not known:  # A forced move needs no frame, and is played in place.
            game[1] = game[0]
            game += 1
            depth += 1
            used = frame.end
        play(game, seat, action)
        previous = action if game.turn == seat else -1
        while play_if_forced(game):
            previous = -1
        search.nodes += 1
        if (
            search.nodes >= search.max_nodes or must_stop(search.stop, 1)
            or (depth + 2 > search.frame_room or used + MAX_MOVES > search.move_room)
            and not make_room(search, depth, used)
        ):
            abandon_line(search, depth)
            search.frames[0].best_move = move_of(search.moves[search.frames[0].next - 1])
            search.stopped = True
            return 0
        if rarely(search.in_progress != NULL and not search.nodes & 1023):
            if is_overtaken(search, restarted, depth, threshold):
                abandon_line(search, depth)  # The table leads back to what is still to be done.
                depth, used, previous, restarted = 0, 0, -1, True


cdef inline int probe(const Position* root, int threshold, Search* search) noexcept nogil:
    cdef int (*call)(const Position*, int, Search*) noexcept nogil
    call = run_probe[Position]
    noinline(&call)
    return call(root, threshold, search)
