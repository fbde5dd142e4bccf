"""Two-player Durak by tree search, with leaves judged by the hands' strength, without the GIL.

python -c "import hand_evaluator; print(hand_evaluator.against_greedy(200))"
"""

from cpython.pycapsule cimport PyCapsule_New
from libc.math cimport tanh
from libc.stdint cimport uint8_t, uint64_t

from kozyr.api cimport Cards, import_kozyr, kozyr_evaluator, lowest, rank_of, suit_of

import kozyr.bots

import_kozyr()


# Where things lie in a row of observations.
cdef struct Layout:
    int size
    int trump
    int stock_size


cdef double strength(Cards hand, const float* seen, const Layout* layout) noexcept nogil:
    """A plain ace is worth nothing, lower cards are a burden, and so is any once none is drawn."""
    cdef double total = 0, burden = 0.2 if seen[layout.stock_size] else 0.8
    cdef int card
    while hand:
        card = lowest(hand)
        total += (rank_of(card) - 12) / 8.0 + 1.5 * seen[layout.trump + suit_of(card)] - burden
        hand &= hand - 1
    return total


cdef int evaluate(
    void* state, int count, const float* observations, const uint8_t* masks, const uint64_t* hands,
    float* priors, float* values,
) noexcept nogil:
    """The mover comes first in `hands` and `values`. The priors are left alike."""
    cdef const Layout* layout = <const Layout*>state
    cdef const float* seen
    cdef double lead
    cdef int leaf
    for leaf in range(count):
        seen = observations + leaf * layout.size
        lead = strength(hands[2 * leaf], seen, layout) - strength(hands[2 * leaf + 1], seen, layout)
        values[2 * leaf] = tanh(lead / 4)
        values[2 * leaf + 1] = -values[2 * leaf]
    return 0


def evaluator(rules):
    """For `TreeSearch.run`, under these rules."""
    if not isinstance(rules, kozyr.DurakRules) or rules.players != 2:
        raise ValueError("this evaluator knows only two-player Durak")
    features = kozyr.feature_layout(rules)
    cdef Layout layout = Layout(
        features.size, features.segments["trump"].start, features.segments["stock_size"].start
    )
    cdef kozyr_evaluator function = evaluate  # Cython checks its type here.
    state = bytearray((<char*>&layout)[:sizeof(layout)])
    return kozyr.Callback(PyCapsule_New(<void*>function, NULL, NULL), state)


def against_greedy(deals, simulations=1000):
    """The search's mean return against `GreedyBot`, over both seats of each deal."""
    rules = kozyr.DurakRules()
    judge, greedy, total = evaluator(rules), kozyr.bots.GreedyBot(), 0
    for number in range(2 * deals):
        game, seat = rules.deal(number // 2), number % 2
        while not game.is_over():
            view = game.view(game.turn)
            if game.turn == seat:
                search = kozyr.TreeSearch(view, simulations, leaves=8, seed=game.ply)
                search.run(judge)
                game.push(search.result().best_move)
            else:
                game.push(greedy(view))
        total += game.returns()[seat]
    return total / (2 * deals)
