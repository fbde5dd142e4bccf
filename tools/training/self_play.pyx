# cython: language_level=3, cdivision=True, boundscheck=False, wraparound=False
"""A policy for `Batch.finish` that plays a network against a league, and keeps what it saw."""

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int32_t, int64_t, uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy

from kozyr._native cimport State
from kozyr.base.ai.bot_settings cimport GREEDY_STYLE, RANDOM_STYLE, TUNED_STYLE
from kozyr.base.ai.inputs cimport NetworkInput
from kozyr.base.bits cimport has
from kozyr.base.rng cimport Rng, rng_below, rng_seeded
from kozyr.base.seats cimport MAX_SEATS, Seats
from kozyr.bindings.twins.any_search cimport any_network_input
from kozyr.dispatch.any_game cimport DURAK, PISTI, AnyGame
from kozyr.dispatch.calls cimport call_greedy_move, call_play
from kozyr.dispatch.game cimport side
from kozyr.dispatch.knowledge cimport unseen_by
from kozyr.dispatch.pruning cimport idle_count, is_checkpoint
from kozyr.dispatch.rules cimport MAX_MOVES, Position
from kozyr.dispatch.tagged cimport Tagged
from kozyr.games.durak.ai.inputs cimport MANY_IDLE_BOUTS
from kozyr.search.expert.endings cimport is_open, solve_ending
from kozyr.search.expert.network cimport (
    BIAS_UNIT, FIRST_UNITS, HEADER_BYTES, MAX_LAST_WEIGHT, MAX_SECOND_WEIGHT, OUTPUTS, OUTPUT_BITS,
    SECOND_UNITS, Network, unpack,
)
from kozyr.search.expert.values cimport (
    Evaluator, Value, evaluate_moves, evaluator_with, is_settled, network_input,
)
from kozyr.search.playout.players cimport (
    Player, intended_move, moves_after_chance, player_with, slips,
)
from kozyr.search.solver.state cimport Search, open_search, search_free
from kozyr.search.stop cimport Stop, stop_when

import numpy as np

include "kozyr/bindings/python/kernels/networks.pxi"


cdef enum:
    ENDING_CARDS = 13
    ENDING_NODES = 1500
    ENDING_TABLE_BYTES = 1 << 20
    MAX_RIVALS = 16
    MAX_DECISIONS = 400  # Of a game, on average, that there is room for.

HEADER, SHAPE = <int>HEADER_BYTES, (FIRST_UNITS, SECOND_UNITS, OUTPUTS)
BOUNDS = MAX_SECOND_WEIGHT, MAX_LAST_WEIGHT
OUTPUT_SCALE, BIAS_SCALE = 2.0 ** <int>OUTPUT_BITS, 2.0 ** <int>OUTPUT_BITS / BIAS_UNIT
STYLES = {"random": RANDOM_STYLE, "greedy": GREEDY_STYLE, "tuned": TUNED_STYLE}


cdef struct Decision:
    NetworkInput given  # Of the move that was played.
    Value best  # Of the best move, which is another if the seat explored.
    bint explored
    int game
    int seat


cdef struct Deal:
    int rival  # 0 is the learner itself.
    Seats learners
    bint solving  # The solver's value may end the game.
    bint solved
    float endings[MAX_SEATS]  # Each seat's return.


cdef struct Rival:
    const Network* network  # Or NULL, for a quick player.
    Player player


cdef struct Table:
    Rival rivals[MAX_RIVALS]
    Deal* deals
    Decision* decisions
    int deal
    int size
    int room
    int exploring  # In how many moves of 1024.
    Search solver
    Stop stop


cdef inline bint end_early(const Position* game, Table* table, Deal* deal) noexcept nogil:
    """Whether the game is as good as over. If so, the deal gets each seat's return."""
    cdef float returns[MAX_SEATS]
    cdef int seat
    if idle_count(game) >= MANY_IDLE_BOUTS:
        # As a draw, it would teach both sides to wait for the other to draw from the stock.
        for seat in range(game.rules.players):
            deal.endings[seat] = -0.5
        return True
    if not deal.solving or not (is_open(game, ENDING_CARDS) and is_checkpoint(game)):
        return False
    if not solve_ending(game, ENDING_NODES, &table.solver, returns):
        return False
    for seat in range(game.rules.players):
        deal.endings[seat] = returns[side(game, seat)]
    return True


cdef inline int choose_move(
    const Position* game, Table* table, Rng* rng, const uint16_t* moves, int size
) noexcept nogil:
    table.deal += game.ply == 0
    cdef Deal* deal = &table.deals[table.deal]
    cdef bint learning = has(deal.learners, game.turn)
    cdef Rival* rival = &table.rivals[0 if learning else deal.rival]
    cdef Evaluator evaluator = evaluator_with(game, rival.network)
    cdef Value values[MAX_MOVES]
    cdef uint16_t options[MAX_MOVES]
    if not deal.solved:
        deal.solved = end_early(game, table, deal)
    if deal.solved or size == 1:
        return moves[0] if size == 1 else call_greedy_move(game, game.turn)
    memcpy(options, moves, size * sizeof(uint16_t))
    size = moves_after_chance(game, game.turn, options, size, rng)
    if rival.network == NULL:
        if slips(rival.player, rng):
            return options[rng_below(rng, size)]
        return intended_move(game, rival.player)
    cdef int best = evaluate_moves(game, game.turn, options, size, &evaluator, values)
    cdef int chosen = best
    if learning and <int>rng_below(rng, 1024) < table.exploring:
        chosen = rng_below(rng, size)
    cdef Position after = game[0]
    cdef Decision* decision = &table.decisions[table.size]
    call_play(&after, game.turn, options[chosen])
    if learning and table.size < table.room:
        table.size += 1
        decision.best, decision.explored = values[best], chosen != best
        decision.game, decision.seat, decision.given.size = table.deal, game.turn, 0
        if not is_settled(&after, game.turn):
            network_input(&after, game.turn, unseen_by(game, game.turn), &decision.given)
            unpack(&decision.given)
    return options[chosen]


cdef int policy(
    void* table, const Tagged* shown, uint64_t seed, const uint16_t* moves, int size
) noexcept nogil:
    cdef Rng rng = rng_seeded(seed)
    if shown.game.kind == DURAK:
        return choose_move(&shown.game.of.durak, <Table*>table, &rng, moves, size)
    if shown.game.kind == PISTI:
        return choose_move(&shown.game.of.pisti, <Table*>table, &rng, moves, size)
    return choose_move(&shown.game.of.dost, <Table*>table, &rng, moves, size)


def number_and_inputs(State game not None):
    """The game's number, and how many inputs its network has."""
    cdef AnyGame position
    cdef NetworkInput given
    game.snapshot(&position)
    any_network_input(&position, 0, 0, &given)
    return position.kind, given.total


cdef class SelfPlay:
    """One round of games. `players` are networks or names of styles, the learner first. Each game
    has the index of its rival, and the mask of the seats that the learner plays."""

    cdef Table table
    cdef object held

    def __cinit__(self, players, rivals, learners, double exploring, double solving):
        cdef int index, games = len(rivals)
        cdef uint8_t[::1] deals = np.zeros(games * sizeof(Deal), np.uint8)
        cdef uint8_t[::1] decisions = np.empty(
            (games * MAX_DECISIONS + 1) * sizeof(Decision), np.uint8
        )
        self.held = players, deals, decisions
        self.table.deals, self.table.decisions = <Deal*>&deals[0], <Decision*>&decisions[0]
        self.table.deal, self.table.room = -1, games * MAX_DECISIONS
        self.table.exploring = round(1024 * exploring)
        self.table.stop = stop_when(NULL, NULL)
        open_search(&self.table.solver, ENDING_TABLE_BYTES)
        self.table.solver.stop = &self.table.stop
        for index, player in enumerate(players[:MAX_RIVALS]):
            if player in STYLES:
                self.table.rivals[index].player = player_with(STYLES[player])
            else:
                self.table.rivals[index].network = &(<NetworkCore?>player).network
        for index in range(games):
            self.table.deals[index].rival = rivals[index]
            self.table.deals[index].learners = learners[index]
            self.table.deals[index].solving = index % 16 < 16 * solving

    def __dealloc__(self):
        search_free(&self.table.solver)

    @property
    def callback(self):
        """The function and its state."""
        return PyCapsule_New(<void*>policy, NULL, NULL), <size_t>&self.table

    def settle(self, float[:, ::1] returns):
        """Put the solver's values in place of the returns, which are by game and seat."""
        cdef int game, seat
        for game in range(returns.shape[0]):
            for seat in range(returns.shape[1] * self.table.deals[game].solved):
                if returns[game, seat] > -1e30:  # Or the table has no such seat.
                    returns[game, seat] = self.table.deals[game].endings[seat]

    def lessons(self, float[:, :, ::1] outcomes, float trace):
        """For each decision: its game, or -1 if it has nothing to teach, and its λ-returns on the
        outputs' scale. They do not reach past a move that explored. `outcomes` are by game, seat
        and output."""
        cdef float[:, :, ::1] ahead = outcomes.copy()
        cdef float[:, ::1] targets = np.zeros((self.table.size, OUTPUTS), np.float32)
        cdef int[::1] games = np.full(self.table.size, -1, np.intc)
        cdef Decision* decision
        cdef float* later
        cdef float kept
        cdef int index
        for index in range(self.table.size - 1, -1, -1):
            decision = &self.table.decisions[index]
            later = &ahead[decision.game, decision.seat, 0]
            if decision.given.size:
                games[index] = decision.game
                targets[index, 0] = (later[0] - decision.given.centre) / decision.given.reach
                targets[index, 1] = 2 * later[1] - 1
            kept = 0 if decision.explored else trace
            later[0] = kept * later[0] + (1 - kept) * decision.best.value
            later[1] = kept * later[1] + (1 - kept) * decision.best.first
        return np.asarray(games), np.asarray(targets)

    def inputs(self, const int64_t[::1] chosen):
        """Those decisions' inputs, as a sparse matrix: where each row starts, and the columns."""
        cdef int32_t[::1] starts = np.zeros(len(chosen) + 1, np.int32)
        cdef const NetworkInput* given
        cdef int index
        for index in range(len(chosen)):
            starts[index + 1] = starts[index] + self.table.decisions[chosen[index]].given.size
        cdef uint16_t[::1] columns = np.empty(starts[len(chosen)] + 1, np.uint16)
        for index in range(len(chosen)):
            given = &self.table.decisions[chosen[index]].given
            memcpy(&columns[starts[index]], given.inputs, given.size * sizeof(uint16_t))
        return np.asarray(starts), np.asarray(columns)
