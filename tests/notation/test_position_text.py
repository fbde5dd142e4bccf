"""Positions on one line."""

import pytest

from kozyr import NotationError, PositionError, from_text
from kozyr._base.errors import unsound
from kozyr._base.verdicts import FAULTS

PISTI = "pisti players=2; hands"
DOST = "dost-kazigi players=2; hands"
DURAK = "durak; trump h; hands"
THREE = "durak players=3; trump h; hands"
BLUFF = "pisti players=2 bluff=true; hands"
BELIEVED = "captured - / 8c 8d; believed 8c; last-capture 1"
# One for each fault that the core can find.
IMPOSSIBLE = [
    (f"{PISTI} 2c 3c 4c / 5c", "do not fit the order of play"),
    (f"{PISTI} 2c / 3c; stock 4c", "whole rounds"),
    (f"{PISTI} - / -; stock 2c 3c 4c 5c 6c 7c 8c 9c", "cannot all be empty"),
    (f"{PISTI} 2d / 3d; stock 2c 3c 4c 5c 6c 7c 8c Jc", "never a jack"),
    (f"{PISTI} 2c / 3c; bottom-card 2c", "ends the stock"),
    (f"{PISTI} 2c / 3c; pile 4c; face-down 4c", "face-down cards"),
    (f"{PISTI} 2c / 3c; captured 4c 4d / -", "last_capture must say"),
    (f"{PISTI} 2c / 3c; pistis 1 0", "more piştis"),
    (f"{BLUFF} 2c 3c / 4c 5c; pile 2d; pistis 1 0", "more piştis"),
    (f"{PISTI} - / -; pile 2c", "outlast"),
    (f"{PISTI} 2c / 3c 4c; pile 5c; bluff-card 6c", "a bluff needs"),
    (f"{BLUFF} 2c / 3c 4c; pile 5c 5d; bluff-card 6c", "a bluff needs"),
    (f"{BLUFF} - / -; pile 5c; bluff-card 6c", "a bluff needs"),
    (f"{PISTI} 2c / 3c; {BELIEVED}", "a believed bluff"),
    (f"{BLUFF} 2c / 3c; believed 3c", "a believed bluff"),
    (f"{BLUFF} 2c / 3c; {BELIEVED}; bottom-card 8c", "can be in doubt"),
    (f"{BLUFF} 2c / 3c; {BELIEVED}; suspects 8d; bottom-card 3c", "can be in doubt"),
    (f"{BLUFF} 2c / 3c; {BELIEVED}; suspects 8c", "can be in doubt"),
    (f"{BLUFF} 2c2d2h2s / 3c3d3h3s; {BELIEVED}; suspects 8c; bottom-card 3c", "can be in doubt"),
    (f"{DOST} 2c / 3c; stack 4c", "only under stack_lays"),
    ("durak trumps=d; trump h; hands 6c / 7c", "agree with the option"),
    ("durak trumps=none; trump h; hands 6c / 7c", "agree with the option"),
    (f"{DURAK} 6c / 7c; exchange-barred", "only under trump_exchange"),
    (f"{DOST} 2c / 3c; piles 4c 4d / -; givers 1 -", "giver only under"),
    (f"{DURAK} 6c / 7c; stock 8c", "end in a trump"),
    (f"{DURAK} 6c / 7c; known 8c", "known only if"),
    (f"{THREE} 6c / 7c / 8c; out 2", "out cannot hold"),
    (f"{THREE} 6c / 7c / -; out", "no cards is out"),
    (f"{DURAK} 6c / -", "would be over"),
    (f"{THREE} - / 6c / 7c", "attacker is out"),
    (f"{THREE} 6c / 7c / 8c; defender 2", "do not fit each other"),
    (f"{DURAK} 6c / 7c; table 8c 8d", "more attack cards"),
    (f"{DURAK} 6c / 7c; table 8d/9d", "does not beat"),
    (f"{DURAK} 6c / 7c 7d; table 8d 9d", "already on the table"),
    (f"{DURAK} 6c / 7c 7d; table 8c 9d/8d", "oldest open card"),
    (f"{DURAK} 6c / 7c; taking", "the take, the passes"),
    (f"{DURAK} 6c / 7c; table 9d/8d; passed 0", "already have ended"),
    (f"{DURAK} 6c / 7c; idle-bouts 100", "stalemate"),
]
MISPLACED = [
    (f"{DURAK} 6c / 6c", "6♣ is in both seat 0's hand and seat 1's hand"),
    (f"{DURAK} 6c 6c / 7c", "twice"),
    (f"{BLUFF} 2c / 3c 4c; pile 5c; bluff-card 2c", "2♣ is in both"),
    ("dost-kazigi-next-seat players=2; hands 2c / 3c; piles 4c / -; stack 4c", "4♣ is in both"),
    (f"{DURAK} 2c / 7c", "not in a 36-card deck"),
    (f"{DURAK} 6c / 7c / 8c", "2 entries"),
    (f"{DURAK} 6c / 7c; attacker 2", "attacker 2 is not at this table"),
    (f"{PISTI} 2c / 3c; turn 1", "it is seat 0's turn"),
]


@pytest.mark.parametrize(("line", "message"), IMPOSSIBLE + MISPLACED)
def test_impossible_positions(line, message):
    with pytest.raises(PositionError, match=message):
        from_text(line)


def test_every_fault_has_a_case():
    faults = [str(unsound(number)) for number in FAULTS]
    left = [fault for fault in faults if not any(m in fault for _, m in IMPOSSIBLE)]
    # Only a deck can have these.
    assert left == [
        "the four centre cards cannot all be jacks",
        "under redeal_five, no seat may be dealt five cards of one suit",
    ]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "is not a position"),
        ("durak; trump h", "needs the clause 'hands'"),
        ("durak; hands 6c / 7c", "needs the clause 'trump'"),
        (f"{DURAK} 6c / 7c; colour red", "unknown clause 'colour'"),
        (f"{DURAK} 6c / 7c; trump s", "given twice"),
        (f"{DURAK} 6c / 7x", "in the clause 'hands': '7x'"),
        (f"{DURAK} 6c / 7c; ply many", "not a whole number"),
        (f"{DURAK} 6c / 7c; taking yes", "stands alone"),
        (f"{DURAK} 6c / 7c; table 9d/", "after its cover"),
        (f"{DURAK} 6c / 7c; table Td/9d/8d", "after its cover"),
        pytest.param(f"{DURAK} 6c / 7c" + " " * 10_000, "at most 10000", id="long"),
    ],
)
def test_unreadable_lines(line, message):
    with pytest.raises(NotationError, match=message):
        from_text(line)


def test_lines_as_people_type_them():
    clean = from_text(f"{DURAK} 6c Ah / Tc Qd; table 9d/8d 9s")
    typed = "\ufeffDURAK ;Trump: ♥;\r\n HANDS 6♣, туз червей/10C  qd ; table 9 ♦ / 8 ♦ 9s;\r\n"
    assert from_text(typed) == clean
    assert from_text(f"{DURAK} 6c Th / 10c Dd; table 9d/8d 9s", dialect="bdkt") == clean
