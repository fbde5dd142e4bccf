"""What kozyr.api offers, compared with Python's answers, under Cython's default directives."""

from libc.stdint cimport uint16_t

from kozyr.api cimport (
    DOST_KAZIGI, DURAK, LEGAL, MAX_MOVES, NOBODY, PISTI, AnyGame, Cards, DostKazigi, Durak, Pisti,
    Position, Rng, awaited, bit, count, is_over, legal_moves, load, move_count, play_random,
    position_key, redeal, refusal, rng_seeded, side, side_score, unseen_by,
)

import kozyr


cdef compare(const Position* position, game):
    cdef uint16_t moves[MAX_MOVES]
    cdef int turn = position.turn, size = legal_moves(position, turn, moves)
    assert (turn, position.ply, position.dealer) == (game.turn, game.ply, game.dealer)
    assert (position.rules.players, position.rules.teams) == (game.rules.players, game.rules.teams)
    assert (position.hands[turn], position.stock.size) == (game.hand(turn).mask, game.stock_size)
    assert [moves[index] for index in range(move_count(position))] == game.legal_moves()
    assert (refusal(position, turn, moves[size - 1]), awaited(position)) == (<int>LEGAL, bit(turn))
    assert side_score(position, side(position, turn), 0) == game.scores()[turn]
    assert unseen_by(position, turn) == game.view(turn).unseen.mask
    assert position_key(position) == game.key()
    if Position is Pisti:
        assert (position.pile, position.captured[0]) == (game.pile.mask, game.captured[0].mask)
    elif Position is Durak:
        assert position.trump > 3 if game.trump is None else position.trump == game.trump
        assert position.discard == game.discard.mask
        assert (position.attacker, position.defender) == (game.attacker, game.defender)
        assert count(position.table) + count(position.open) == 2 * len(game.table)
    elif Position is DostKazigi:
        assert (position.table, position.piles[0]) == (game.table.mask, game.piles[0].mask)
        assert position.stack == kozyr.CardSet(game.stack).mask


cdef follow(Position* position, Cards unseen, game):
    cdef Rng rng = rng_seeded(5)
    redeal(position, unseen, &rng)
    while not is_over(position):
        compare(position, game)
        game.push(play_random(position, &rng))
    assert (position.turn, game.is_over()) == (<int>NOBODY, True)


def check():
    cdef AnyGame position
    cdef Cards unseen
    for name in (
        "pisti", "durak", "dost-kazigi", "pisti bluff=true", "japanese", "dost-kazigi-next-seat",
        "durak trumps=none", "durak deck_size=16 trump_exchange=true",
    ):
        dealt = kozyr.parse_rules(name).deal(1)
        # Redealing a game, which has nothing unseen, must leave it as it is.
        for state, game in (dealt, dealt.copy()), (dealt.view(1), dealt.view(1).sample(5)):
            unseen = load(state, &position)
            if position.kind == PISTI:
                follow(&position.of.pisti, unseen, game)
            elif position.kind == DURAK:
                follow(&position.of.durak, unseen, game)
            elif position.kind == DOST_KAZIGI:
                follow(&position.of.dost, unseen, game)
            assert game.is_over()
        print("ok")
