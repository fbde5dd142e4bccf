"""The functions that only the C libraries have, against Python's."""

import random
import sys

import pytest
from building import needs

import kozyr
from kozyr.bots import ExpertBot
from network_files import another_for_durak
from support import GAMES, positions, random_game, random_step

cffi = pytest.importorskip("cffi")
pytestmark = [needs("cc", "cmake"), pytest.mark.skipif(sys.platform != "linux", reason="ELF")]
NONE = 255
ffi = cffi.FFI()


class Library:
    """Both libraries' functions and constants, without their prefix."""

    def __init__(self, prefix):
        rules = (prefix / "include" / "kozyr.h").read_text()
        search = (prefix / "include" / "kozyr_search.h").read_text()
        ffi.cdef(rules[rules.index("/* Declarations begin.") : rules.index("/* Declarations end.")])
        ffi.cdef(search[search.index("enum kozyr_search_error") : search.rindex("#ifdef")])
        self.rules = ffi.dlopen(str(prefix / "lib" / "libkozyr.so"))
        self.search = ffi.dlopen(str(prefix / "lib" / "libkozyr_search.so"))

    def __getattr__(self, name):
        name = ("KOZYR_" if name.isupper() else "kozyr_") + name
        return getattr(self.rules if hasattr(self.rules, name) else self.search, name)


@pytest.fixture(scope="module")
def c(prefix):
    return Library(prefix)


def new(kind):
    return ffi.new(f"kozyr_{kind} *")


def position_of(state):
    return ffi.new("kozyr_position *", {"bytes": kozyr.c_position(state)})


def or_none(seat):
    return NONE if seat is None else seat


def game_number(c, rules):
    return getattr(c, rules.name.upper().replace("-", "_"))


def filled(c, kind, function, *arguments):
    """Asks how much room is needed, sees that one item less is refused, and fills a buffer."""
    size = ffi.new("size_t *")
    assert function(*arguments, ffi.NULL, size) == c.SHORT_BUFFER
    needed = size[0]
    buffer, size[0] = ffi.new(f"{kind}[]", needed), needed - 1
    assert function(*arguments, buffer, size) == c.SHORT_BUFFER
    assert not any(bytes(ffi.buffer(buffer)))
    assert function(*arguments, buffer, size) == needed - (kind == "char")
    return buffer


def text(c, function, *arguments):
    written = ffi.string(filled(c, "char", function, *arguments))
    assert len(written) < c.MAX_TEXT
    return written.decode()


def read_rules(c, line):
    rules, match = new("rules"), new("match")
    assert c.read_rules(rules, match, str(line).encode(), ffi.NULL) == 0
    return rules, match


def read_position(c, line):
    position = new("position")
    assert c.read_position(position, line.encode(), ffi.NULL) == 0, line
    return position


def plain(c, items, rules):
    """The entries up to the next END, as pairs of a name and what Python's dicts have."""
    for item in items:
        if item.kind == c.ITEM_END:
            return
        number = ffi.cast("int64_t", item.value)
        readers = {
            c.ITEM_NONE: lambda item: None,
            c.ITEM_NUMBER: lambda item, number=number: int(number),
            c.ITEM_REAL: lambda item: item.real,
            c.ITEM_FLAG: lambda item: bool(item.value),
            c.ITEM_CARD: lambda item: str(kozyr.Card(item.value)),
            c.ITEM_SUIT: lambda item: "cdhs"[item.value],
            c.ITEM_CARDS: lambda item: list(map(str, kozyr.CardSet.from_mask(item.value))),
            c.ITEM_SEATS: lambda item: [seat for seat in range(6) if item.value >> seat & 1],
            c.ITEM_WORD: lambda item: ffi.string(item.word).decode(),
            c.ITEM_MOVE: lambda item: str(rules.move(item.value)),
            c.ITEM_RULES: lambda item: str(rules),
            c.ITEM_LIST: lambda item: [value for _, value in plain(c, items, rules)],
            c.ITEM_DICT: lambda item: dict(plain(c, items, rules)),
        }
        yield ffi.string(item.name).decode() if item.name else None, readers[item.kind](item)


def told(c, rules, function, *arguments):
    items = filled(c, "kozyr_item", function, *arguments)
    assert len(items) <= c.MAX_ITEMS
    return list(plain(c, iter(items), rules))


def events(c, rules, function, *arguments):
    return [event for _, event in told(c, rules, function, *arguments)]


@pytest.mark.parametrize("name", GAMES)
def test_rules_lines(c, name):
    rng, position = random.Random(name), new("position")
    for seed in range(300):
        rules = random_game(name, rng).rules
        own, match = read_rules(c, rules)
        assert text(c, c.write_rules, own, match) == str(rules)
        assert c.deal(position, own, seed, NONE, NONE) == 0
        assert text(c, c.write_position, position) == rules.deal(seed).to_text()


@pytest.mark.parametrize(
    "line",
    [
        "perevodnoy players=3",
        "dost-kazigi-next-seat hands=3",
        "\ufeff PISTI\tplayers=2  target=101\r\n",
        "pisti card_points=10♦:3,a:1",
        "durak games=7 next_leader=after_fool attack-limit=none",
    ],
)
def test_rules_as_people_write_them(c, line):
    assert text(c, c.write_rules, *read_rules(c, line)) == str(kozyr.parse_rules(line))


@pytest.mark.parametrize("name", GAMES)
def test_positions_facts_features_and_timeouts(c, name):
    rng = random.Random(name)
    for game in positions(name, 6):
        view = game.view(rng.choice([None, *range(game.rules.players)]))
        for state in game, view:
            line = text(c, c.write_position, position_of(state))
            assert line == state.to_text()
            assert text(c, c.write_position, read_position(c, line)) == line
        facts = dict(told(c, game.rules, c.tell_facts, position_of(view)))
        assert len(facts) > 8
        assert facts == {name: view.to_dict()[name] for name in facts}
        assert list(filled(c, "float", c.features, position_of(view))) == list(view.encode())
        if not game.is_over():
            assert c.timeout_move(position_of(game), NONE) == game.default_move()


@pytest.mark.parametrize("line", ["pisti bluff=true", "durak", "dost-kazigi"])
def test_the_notation_of_every_move(c, line):
    rules = kozyr.parse_rules(line)
    for move in map(rules.move, range(rules.num_actions)):
        assert text(c, c.write_move, game_number(c, rules), move) == str(move)
        for spelling in str(move), f" {str(move).upper()}\n":
            assert c.read_move(game_number(c, rules), spelling.encode(), ffi.NULL) == move


@pytest.mark.parametrize(
    ("line", "error", "rest"),
    [
        ("", "BAD_TEXT", ""),
        ("poker; hands 6c / 7c", "BAD_TEXT", "poker"),
        ("durak players=9; hands 6c / 7c", "BAD_TEXT", "players=9"),
        ("durak player=3; hands 6c / 7c", "BAD_TEXT", "player=3"),
        ("durak players=2 players=3", "BAD_TEXT", "players=3"),
        ("durak show_transfer=true", "SHOW_NEEDS_TRANSFER", "durak"),
        ("durak; hands 6c / 7x; trump h", "BAD_TEXT", "hands"),
        ("durak; hands 6c / 7c; trump h; colour red", "BAD_TEXT", "colour"),
        ("durak; hands 6♣ / 7♣; trump x", "BAD_TEXT", "trump x"),
        ("durak; hands 6c / 6c; trump h", "IMPOSSIBLE", ""),
        ("durak; hands 6c / 7c; trump h" + " " * 3000, "BAD_TEXT", " "),
    ],
)
def test_bad_text_is_refused_with_its_place(c, line, error, rest):
    position, place = new("position"), ffi.new("size_t *")
    assert c.read_position(position, line.encode(), place) == getattr(c, error)
    assert line.encode()[place[0] :].decode().startswith(rest)
    assert not any(bytes(ffi.buffer(position)))


@pytest.mark.parametrize("name", GAMES)
def test_a_damaged_line_is_refused_or_gives_a_position_that_python_accepts(c, name):
    rng, position, place = random.Random(name), new("position"), ffi.new("size_t *")
    refused = 0
    for game in positions(name, 10):
        line = rng.choice([game, game.view(0)]).to_text()
        at = rng.randrange(len(line))
        line = line[:at] + rng.choice(["", "", *"019;/?=,:- cJé"]) + line[at + 1 :]
        if c.read_position(position, line.encode(), place):
            refused += 1
            assert place[0] <= len(line.encode())
        else:
            read = (
                kozyr.view_from_text
                if "; seat" in line.replace(";seat", "; seat")
                else kozyr.from_text
            )
            ours = text(c, c.write_position, position)
            assert read(ours).to_text() == ours
    assert refused > 100


@pytest.mark.parametrize("name", GAMES)
def test_trackers_and_events(c, name):
    rng, position, sample = random.Random(name), new("position"), new("position")
    for seed in range(25):
        rules = random_game(name, rng).rules
        game, seat = rules.deal(seed), rng.choice([None, *range(rules.players)])
        host, player = new("tracker"), new("tracker")
        assert c.deal(position, read_rules(c, rules)[0], seed, NONE, NONE) == 0
        seen = events(c, rules, c.track, host, position, or_none(seat))
        player[0] = host[0]
        while not game.is_over():
            (mover, move), unseen = random_step(game, rng), game.view(seat).unseen
            new_events = events(c, rules, c.observe, host, position, mover, move)
            seen += new_events
            assert c.play(position, mover, move) == 0
            game.push(move, mover)
            shown = shown_in(new_events, unseen, game.view(seat), move, mover == seat)
            assert events(c, rules, c.follow, player, mover, move, shown, len(shown)) == new_events
            for tracker in host, player:
                assert c.tracker_view(sample, tracker) == 0
                assert text(c, c.write_position, sample) == game.view(seat).to_text()
            assert c.tracker_sample(sample, host, seed) == 0
            assert text(c, c.write_position, sample) == game.tracker(seat).sample(seed).to_text()
        assert seen == game.events(seat)


def shown_in(new_events, unseen, view, move, is_own):
    """The cards that came into the seat's sight after the move itself, in their order."""
    named = [
        kozyr.Card(card)
        for event in new_events[1:]
        for card in event.get("cards") or [event.get("card")]
        if card
    ]
    hidden = unseen if is_own else unseen - move.cards | move.cards & view.unseen
    return list(dict.fromkeys(card for card in named if card in hidden))


@pytest.mark.parametrize(
    "line", ["pisti players=2 target=60", "durak players=3 games=4", "dost-kazigi hands=3"]
)
def test_matches(c, line):
    rng, match = random.Random(line), kozyr.Match(kozyr.parse_rules(line), seed=1)
    rules, own = read_rules(c, line)
    position, own.dealer = new("position"), match.game.dealer
    while not match.is_over():
        game = match.game
        assert c.deal_deck(position, rules, game.deck, len(game.deck), own.dealer, own.leader) == 0
        assert bytes(ffi.buffer(position)) == kozyr.c_position(game)
        assert c.score_deal(own, position) == c.NOT_OVER
        while not game.is_over():
            game.push(rng.choice(game.legal_moves()))
        assert c.score_deal(own, position_of(game)) == 0
        assert (own.over, list(own.totals)[: rules.players]) == (match.is_over(), match.totals())
        if not match.is_over():
            match.next_game()
    assert c.score_deal(own, position_of(game)) == c.GAME_OVER


@pytest.mark.parametrize("name", GAMES)
def test_perft_and_playouts(c, name):
    rng, leaves, totals = random.Random(name), ffi.new("uint64_t *"), new("totals")
    for _ in range(20):
        game, size = random_game(name, rng), ffi.new("size_t *")
        assert c.perft(position_of(game), 5, 1, ffi.NULL, size, leaves) == c.SHORT_BUFFER
        memory = ffi.new("char[]", size[0] + 1)
        for bulk in 0, 1:
            assert c.perft(position_of(game), 5, bulk, memory + 1, size, leaves) == 0
            assert leaves[0] == kozyr.perft(game, 5)
        assert c.playouts(position_of(game), 200, 3, totals) == 0
        assert totals.moves == kozyr.playouts(game, 200, seed=3).moves


@pytest.mark.parametrize("line", ["pisti", "durak", "perevodnoy players=3", "dost-kazigi hands=2"])
def test_the_expert_and_the_coach(c, line):
    match = kozyr.Match(kozyr.parse_rules(line), seed=5, dealer=1)
    game, (rules, standing) = match.game, read_rules(c, line)
    position, trackers = new("position"), ffi.new("kozyr_tracker[300]")
    expert = ffi.new("kozyr_expert *", {"iterations": 60, "seed": 2, "match": standing})
    assert c.deal_deck(position, rules, game.deck, len(game.deck), 1, NONE) == 0
    assert c.track(trackers, position, 0, ffi.NULL, ffi.NULL) == 0
    while not game.is_over():
        move, count = ExpertBot(seed=2, iterations=60)(match.tracker(game.turn)), game.ply + 1
        if game.turn == 0:
            assert c.tracker_move(trackers, count, expert) == move
            advice = filled(c, "kozyr_advice", c.analyse, trackers, count, expert)
            assert [(a.move, a.expected_return, a.uncertainty, a.match_chance) for a in advice] == [
                (
                    move,
                    a.expected_return,
                    a.uncertainty,
                    -1 if a.match_chance is None else a.match_chance,
                )
                for move, a in kozyr.analyse(match.tracker(0), iterations=60, seed=2).items()
            ]
        trackers[count] = trackers[count - 1]
        assert c.observe(trackers + count, position, NONE, move, ffi.NULL, ffi.NULL) == 0
        assert c.play(position, NONE, move) == 0
        game.push(move)
    assert c.tracker_move(trackers, game.ply + 1, expert) == c.NO_MOVE


def test_a_network_of_ones_own(c):
    def move(game, data):
        tracker, held = new("tracker"), ffi.from_buffer(data)
        expert = ffi.new("kozyr_expert *", {"level": 4, "network": held, "network_size": len(data)})
        assert c.track(tracker, position_of(game.view(game.turn)), NONE, ffi.NULL, ffi.NULL) == 0
        return c.tracker_move(tracker, 1, expert)

    data = another_for_durak()
    for game in (kozyr.Durak(seed=seed) for seed in range(30)):
        assert move(game, data) == ExpertBot(level=4, seed=0, network=data)(game.view(game.turn))
    assert move(game, data[:-1]) == c.DAMAGED_NETWORK
    assert move(game, data[1:]) == c.NOT_A_NETWORK
    assert move(kozyr.Pisti(seed=1), data) == c.WRONG_NETWORK


def test_a_tracker_refuses_what_does_not_fit_it_and_stays_as_it_was(c):
    game, tracker, nothing = kozyr.Durak(seed=1), new("tracker"), (ffi.NULL, ffi.NULL)
    move, seat = game.legal_moves()[0], game.turn
    assert c.observe(tracker, position_of(game), seat, move, *nothing) == c.NO_POSITION
    assert c.track(tracker, position_of(game.view(0)), 1, *nothing) == c.BAD_SEAT
    assert c.track(tracker, position_of(game), 1 - seat, *nothing) == 0
    before, other = bytes(ffi.buffer(tracker)), position_of(kozyr.Durak(seed=2))
    own_card = game.rules.move(str(min(game.hand(1 - seat))))
    assert c.observe(tracker, other, seat, move, *nothing) == c.IMPOSSIBLE
    assert c.follow(tracker, seat, own_card, ffi.NULL, 0, *nothing) < 0
    assert c.follow(tracker, seat, 9999, ffi.NULL, 0, *nothing) == c.UNKNOWN_MOVE
    assert c.follow(tracker, seat, move, [52], 1, *nothing) == c.BAD_ARGUMENT
    assert bytes(ffi.buffer(tracker)) == before


def test_null_pointers_and_unset_structs_are_refused(c):
    names = (
        "read_rules write_rules read_position write_position read_move write_move timeout_move "
        "score_deal features perft tell_facts track observe follow tracker_view tracker_sample "
        "tracker_move analyse"
    )
    for function in (getattr(c, name) for name in names.split()):
        kinds = ffi.typeof(function).args
        assert function(*(ffi.NULL if kind.kind == "pointer" else 1 for kind in kinds)) < 0
        blanks = [
            ffi.new(f"{kind.item.cname.replace('void', 'char')}[1]")
            if kind.kind == "pointer"
            else 1
            for kind in kinds
        ]
        assert function(*blanks) < 0
