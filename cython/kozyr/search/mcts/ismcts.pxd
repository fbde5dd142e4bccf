# Information-set Monte Carlo tree search: one tree of moves, walked under a fresh deal of the
# unseen cards each time. A move is judged against the times that it was available. Below the root,
# all secret moves share a node, so nothing that follows one can depend on which it was.

from libc.math cimport sqrtf
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t, uint8_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy, memset

from kozyr.base.ai.bot_settings cimport GREEDY_STYLE
from kozyr.base.bits cimport has
from kozyr.base.moves cimport NO_MOVE
from kozyr.base.rng cimport Rng, rng_below, rng_stream
from kozyr.base.seats cimport MAX_SEATS
from kozyr.dispatch.calls cimport call_greedy_move, call_legal_moves, call_play
from kozyr.dispatch.game cimport is_over, side
from kozyr.dispatch.rules cimport MAX_IDS, MAX_MOVES, Position, has_secrets, secret_as
from kozyr.search.evaluator cimport LeafEvaluator
from kozyr.search.match_chance cimport weigh_by_match
from kozyr.search.mcts.query cimport Query
from kozyr.search.playout.players cimport cast_rivals, moves_after_chance, player_with, slips
from kozyr.search.stop cimport Stop, must_stop
from kozyr.tracking.sampler cimport draw_sample


cdef enum:
    MAX_PATH = 256


cdef struct Node:
    int64_t gain  # In all, for the side that made the move.
    uint32_t visits
    uint32_t available
    uint32_t child  # 0, which is the root, ends a list.
    uint32_t sibling
    uint16_t move
    uint8_t side


cdef struct Tree:
    Node* nodes  # When it is full, the tree stops growing and goes on learning.
    uint32_t size
    uint32_t capacity
    float exploration  # In standard deviations of the gain, so that it suits any scoring.


cdef inline bint plant_tree(
    Tree* tree, size_t room, uint64_t iterations, float exploration
) noexcept nogil:
    """False if there is no memory. The caller frees the nodes."""
    cdef size_t capacity = min(room // sizeof(Node), iterations + 1)
    tree[0] = Tree(<Node*>malloc(capacity * sizeof(Node)), 0, capacity, exploration)
    return tree.nodes != NULL


cdef inline float rough_log(uint32_t number) noexcept nogil:
    """The natural logarithm to within 0.06, alike on every platform: a float's own bits."""
    cdef float value = number
    cdef uint32_t bits
    memcpy(&bits, &value, sizeof(bits))
    return <float>(bits - 0x3F800000u) * <float>(0.6931472 / 0x800000)


cdef inline uint32_t choose_child(
    Tree* tree, uint32_t parent, const uint16_t* moves, int size, uint8_t* untried, float reach,
    Rng* rng,
) noexcept nogil:
    """A new child for an untried move, or else the most promising one. 0 if there is neither."""
    cdef uint32_t index = tree.nodes[parent].child, best = 0
    cdef Node* node
    cdef float score, highest = 0, visits
    cdef int place, left = size
    for place in range(size):
        untried[moves[place]] = True
    while index:
        node = &tree.nodes[index]
        if untried[node.move]:
            untried[node.move] = False
            left -= 1
            node.available += 1
            visits = node.visits
            score = (<float>node.gain + reach * sqrtf(rough_log(node.available) * visits)) / visits
            if not best or score > highest:
                best, highest = index, score
        index = node.sibling
    if not left:
        return best
    left = rng_below(rng, left) if tree.size < tree.capacity else -1
    for place in range(size):
        if untried[moves[place]]:
            untried[moves[place]] = False
            if left == 0:
                best = tree.size
                tree.size += 1
                tree.nodes[best] = Node(0, 0, 1, 0, tree.nodes[parent].child, moves[place], 0)
                tree.nodes[parent].child = best
            left -= 1
    return best


cdef inline void report_root(const Tree* tree, Query* query) noexcept nogil:
    cdef uint32_t child = tree.nodes[0].child
    cdef int index
    while child:
        for index in range(query.move_count):
            if query.moves[index] == tree.nodes[child].move:
                query.visits[index] = tree.nodes[child].visits
                query.gains[index] = tree.nodes[child].gain
        child = tree.nodes[child].sibling


cdef inline void run_ismcts(
    const Position* view, Query* query, Tree* tree, LeafEvaluator evaluator, Stop* stop
) noexcept nogil:
    cdef Position game
    cdef Rng rng
    cdef uint16_t moves[MAX_MOVES]
    cdef uint8_t untried[MAX_IDS]
    cdef uint32_t path[MAX_PATH]
    cdef int gains[MAX_SEATS]
    cdef uint32_t node
    cdef int depth, seat, size, gain, secret
    cdef int64_t total = 0
    cdef double squares = 0, mean
    cdef float reach = 0
    memset(untried, 0, sizeof(untried))
    memset(tree.nodes, 0, sizeof(Node))
    tree.size = 1
    while query.done < query.wanted:
        rng = rng_stream(query.seed, query.first + query.done)
        game = view[0]
        if not draw_sample(&game, query.unseen, query.sampler, &rng):
            query.sampler_failed = True
            break
        cast_rivals(view, query.seat, &query.rivals, &rng)
        node, depth, seat = 0, 0, query.seat
        while depth < MAX_PATH and not is_over(&game):
            size = call_legal_moves(&game, seat, moves)
            if has_secrets(view):
                if depth:
                    size = moves_after_chance(&game, seat, moves, size, &rng)
                else:
                    size = query.move_count
                    memcpy(moves, query.moves, size * sizeof(uint16_t))
            if has(query.rivals.greedy_seats, seat):
                if slips(player_with(GREEDY_STYLE), &rng):
                    moves[0] = moves[rng_below(&rng, size)]
                else:
                    moves[0] = call_greedy_move(&game, game.turn)
                size = 1
            secret = NO_MOVE
            if has_secrets(view) and depth and secret_as(view, moves[0]) != NO_MOVE:
                secret, moves[0] = moves[0], secret_as(view, moves[0])
            node = choose_child(tree, node, moves, size, untried, reach, &rng)
            if not node:
                break
            tree.nodes[node].side = side(&game, seat)
            path[depth] = node
            depth += 1
            call_play(&game, seat, tree.nodes[node].move if secret == NO_MOVE else secret)
            seat = game.turn
            if not tree.nodes[node].visits:
                break
        if not evaluator.evaluate(evaluator.state, &game, &rng, gains):
            break
        weigh_by_match(&game, &query.match, gains)
        while depth:
            depth -= 1
            tree.nodes[path[depth]].visits += 1
            tree.nodes[path[depth]].gain += gains[tree.nodes[path[depth]].side]
        gain = gains[side(view, query.seat)]
        total += gain
        squares += <double>gain * gain
        query.done += 1
        if query.done < 64 or not query.done & 63:
            # One imagined result of 1 keeps exploring alive when all results agree.
            mean = <double>total / query.done
            reach = tree.exploration * sqrtf(max((squares + 1) / query.done - mean * mean, 0.01))
        if must_stop(stop, 4 * (game.ply - view.ply) + 1):
            break
    report_root(tree, query)
