"""Prints what Python's kozyr says of random games under random options, a line of JSON each."""

import json
import random

import kozyr
from kozyr.bots import ExpertBot
from support import GAMES, finish, random_game, random_step

LANGUAGES = "en", "ru", "tr"
NAMES = ["Ада", 'O"Neil #2', "", "a\u202eb\n", "İpek 🂡", "$&"]


def refusal(game, action, seat):
    try:
        game.copy().push(action, seat)
    except kozyr.IllegalMoveError as error:
        messages = [error.message(language, viewer=seat) for language in LANGUAGES]
        return {"reason": error.reason, "details": error.details, "messages": messages}
    return None


def attempt(game, rng, recent):
    """Mostly a move that was legal lately, since those are refused for the rarer reasons."""
    seat = rng.choice([*game.awaited * 3, rng.randrange(game.rules.players)])
    action = rng.choice([rng.randrange(game.rules.num_actions), *map(int, recent[-30:])])
    if game.hand(seat) and rng.random() < 0.5:
        card, kinds = rng.choice(list(game.hand(seat))), range(game.rules.num_actions)
        moves = (game.rules.move(rng.choice(kinds)) for _ in range(300))
        action = int(next((move for move in moves if card in move.cards), action))
    return {"seat": seat, "action": action, "refusal": refusal(game, action, seat)}


def moment(game, rng, recent):
    seat = rng.choice([None, *game.awaited * 2, *range(game.rules.players)])
    view = game.view(seat)
    return {
        "text": game.to_text(),
        "key": str(game.key()),
        "view": view.to_dict(),
        "sample": view.sample(game.ply).to_text(),
        "defaults": [move and str(move) for move in (game.default_move(), view.default_move())],
        "features": view.encode().tolist() if rng.random() < 0.05 else None,
        "attempts": [attempt(game, rng, recent) for _ in range(2)],
    }


def story(game, rng):
    seat, language = rng.choice([None, *range(game.rules.players)]), rng.choice(LANGUAGES)
    events = game.events(seat)
    told = [kozyr.describe(event, language, names=game.names, viewer=seat) for event in events]
    cut = rng.choice([n for n, event in enumerate(events) if event["type"] == "move"] or [None])
    trackers = kozyr.Tracker.from_events(events[:cut], seat), game.tracker(seat)
    samples = [kozyr.dumps(t.sample(3, history=whole)) for t in trackers for whole in (False, True)]
    told_of = {"seat": seat, "language": language, "events": events, "told": told}
    return told_of | {"cut": cut, "samples": samples}


def counted(start, seed):
    result = kozyr.playouts(start, 40, seed=seed)
    return {"games": result.games, "moves": result.moves, "meanReturns": result.mean_returns}


def game_case(name, rng):
    seed = rng.getrandbits(64)
    game = random_game(name, rng).rules.deal(seed)
    game.names = rng.choice([None, NAMES[: game.rules.players]])
    case = {"rules": str(game.rules), "seed": str(seed), "names": game.names, "steps": []}
    case["playouts"] = [counted(start, seed) for start in (game.rules, game, game.view(0))]
    recent, late = [], None
    while not game.is_over() and game.ply < 250:
        seat, move = random_step(game, rng)
        recent += game.legal_moves(seat)
        case["steps"].append(moment(game, rng, recent) | {"seat": seat, "move": str(move)})
        late = game.to_text() if rng.random() < 0.1 else late
        game.push(move, seat)
    case |= {"end": moment(game, rng, recent), "story": story(game, rng)}
    late_game = kozyr.from_text(late or game.to_text())
    return case | {
        "record": kozyr.dumps(game),
        "late": late_game.to_text(),
        "lateStory": story(late_game, rng),
    }


def match_case(name, rng):
    rules, seed = random_game(name, rng).rules, rng.getrandbits(64)
    if name == "Durak":
        leader = rng.choice(["lowest_trump", "after_fool", "before_fool"])
        rules = rules.replace(games=rng.choice([None, 2]), next_leader=leader)
    else:
        rules = rules.replace(**{"target": 30} if name == "Pisti" else {"hands": 2})
    match = kozyr.Match(rules, seed=seed, names=NAMES[: rules.players])
    match.tags["where #"], match.game.tags["round"] = "клуб: 1", "2"
    decks, game = [match.game.deck], match.game
    cursors, polls = [None], []
    while not match.is_over():
        if rng.random() < 0.1:
            cursors.append(match.update(None)["cursor"])
        if game.is_over():
            decks.append((game := match.next_game()).deck)
        elif (lot := rng.random()) > 0.005:
            game.push(*reversed(random_step(game, rng)))
        elif lot > 0.002 and name == "Durak":
            match.concede(game.turn)
        else:
            match.resign(game.turn) if lot > 0.001 else match.finish()
    for cursor in *rng.sample(cursors, min(len(cursors), 3)), match.update(0)["cursor"]:
        polls.append({"cursor": cursor, "update": match.update(1, cursor)})
    return {
        "polls": polls,
        "seed": str(seed),
        "decks": [[str(card) for card in deck] for deck in decks],
        "record": kozyr.dumps(match),
        "dict": match.to_dict(),
        "view": game.view(0).to_dict(),
        "story": story(game, rng),
    }


def search_case(line, rng):
    match = kozyr.Match(kozyr.parse_rules(line), seed=rng.getrandbits(32))
    finish(match.game)
    game = match.next_game()
    for _ in range(rng.randrange(30)):
        game.push(rng.choice(game.legal_moves()))
    sources = game.view(game.turn), game.tracker(game.turn), match.tracker(game.turn)
    return {"record": kozyr.dumps(match), "answers": [*map(answers, sources)]}


def answers(seen):
    bots = (ExpertBot(level=level, iterations=40, seed=7) for level in range(1, 6))
    analysis = kozyr.analyse(seen, iterations=40, seed=7).items()
    return {
        "moves": [str(bot(seen)) for bot in bots],
        "analysis": [
            [str(move), e.expected_return, e.uncertainty, e.match_chance] for move, e in analysis
        ],
    }


def late_case(rng):
    """Moves that arrive with an older cursor, where several seats may move at once."""
    match = kozyr.Match(kozyr.DurakRules(players=4, free_order=True), seed=1)
    offers, tries = [], []
    while not match.game.is_over():
        cursor = match.update(None)["cursor"]
        seat, move = random_step(match.game, rng)
        offers.append({"seat": seat, "move": str(move), "cursor": cursor})
        offer = rng.choice(offers[-3:])
        try:
            match.push(offer["move"], offer["seat"], cursor=offer["cursor"])
            tries.append(offer | {"reason": None})
        except kozyr.IllegalMoveError as error:
            tries.append(offer | {"reason": error.reason})
    return {"tries": tries}


def spelling_case():
    texts = (
        "♥7, 14S, 10d, Д♠, h7, 7 ♥, ♡ 10, 11c, 7-h, 🂭, ７ｈ, Тп, 6c6d, ♥7♠10, 7♥ 8 ♦, 1s, 15s, hack"
    )
    found = {}
    for text in texts.split(", "):
        try:
            found[text] = [*map(str, kozyr.parse_cards(text))]
        except kozyr.NotationError:
            found[text] = None
    return {"cards": found}


def cases(rng):
    for name in GAMES:
        rules = GAMES[name]().rules
        moves = [
            move.to_dict() | {"labels": [move.label(x) for x in LANGUAGES]}
            for move in rules._move_type._table.moves
        ]
        options = [rules.describe_options(language) for language in LANGUAGES]
        yield "declared", {"game": rules.name, "moves": moves, "options": options}
        yield from (("game", game_case(name, rng)) for _ in range(60 if name == "Durak" else 40))
        yield from (("match", match_case(name, rng)) for _ in range(12))
    yield "late", late_case(rng)
    yield "spelling", spelling_case()
    for line in (
        "pisti",
        "pisti bluff=true",
        "durak",
        "perevodnoy players=3",
        "dost-kazigi",
        "japanese",
        "dost-kazigi players=3 must_match=hand",
    ):
        yield from (("search", search_case(line, rng)) for _ in range(3))


for kind, case in cases(random.Random(1)):
    print(json.dumps({"kind": kind, **case}))
