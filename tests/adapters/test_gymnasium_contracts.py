"""What Gymnasium's makers, and the libraries above it, may ask of an environment."""

import copy

import pytest

import kozyr
from support import finish, pickled

gymnasium = pytest.importorskip("gymnasium")

import numpy as np  # noqa: E402

from kozyr.adapters.gymnasium import KozyrEnv, KozyrVectorEnv  # noqa: E402

ENDING = "durak; hands 9c Jc / 7d 8d Qd; trump h; attacker 0"
MAKERS = [KozyrEnv, lambda rules, **options: KozyrVectorEnv(rules, 3, **options)]


@pytest.mark.filterwarnings("ignore:.*not in the possible render_modes")
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_a_missing_render_mode_is_the_type_error_that_stable_baselines_falls_back_on(make):
    with pytest.raises(TypeError, match="render_mode must be one of") as caught:
        make("kozyr/Durak-v0", render_mode="rgb_array")
    assert isinstance(caught.value, kozyr.KozyrError)


@pytest.mark.parametrize("limit", [1, 2, 3, -1])
@pytest.mark.parametrize("forfeit", [False, True])
def test_make_vec_renders_and_truncates_as_gymnasiums_own_vectors_do(limit, forfeit):
    def episode(mode):
        options = {"render_mode": "ansi", "max_episode_steps": limit, "rivals": "greedy"}
        envs = gymnasium.make_vec("kozyr/Durak-v0", 2, mode, **options)
        seen, info = envs.reset(seed=1, options={"position": ENDING})
        told, ended = [seen.tolist(), envs.render()], False
        while not ended:
            actions = info["action_mask"].argmax(axis=1) * (not forfeit)
            *arrays, info = envs.step(actions)
            told += [[array.tolist() for array in (*arrays, info["action_mask"])], envs.render()]
            ended = (arrays[2] | arrays[3]).any()
        _, *flags, info = envs.step(actions)
        assert not np.any(flags)
        assert all("stock 2" in table for table in envs.render())  # A new deal.
        return told

    assert episode("vector_entry_point") == episode("sync")


def test_each_episode_has_its_own_count_of_steps():
    envs = gymnasium.make_vec("kozyr/Pisti-v0", 2, max_episode_steps=2)
    envs.reset(seed=1)
    truncated = [envs.step(envs.action_masks().argmax(axis=1))[3].all() for _ in range(7)]
    assert truncated == [0, 1, 0, 0, 1, 0, 0]
    envs.reset()
    assert not envs.step(envs.action_masks().argmax(axis=1))[3].any()
    with pytest.raises(kozyr.KozyrError, match="max_episode_steps"):
        KozyrVectorEnv("durak", 1, max_episode_steps=0)


def test_a_vector_prints_for_humans(capsys):
    KozyrVectorEnv("durak", 2, render_mode="human").reset(options={"position": ENDING})
    assert capsys.readouterr().out == f"{kozyr.from_text(ENDING).view(0)}\n" * 2


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize("rules", ["pisti", "durak players=3", "dost-kazigi"])
def test_an_episode_starts_from_a_game_which_it_leaves_alone(make, rules):
    game = kozyr.parse_rules(rules).deal(1)
    game.push(game.legal_moves()[0])
    env, line = make(rules, seat=game.turn), game.to_text()
    seen, info = env.reset(options={"position": game})
    assert (seen == np.array(game.view(game.turn).encode())).all()
    env.step(info["action_mask"].argmax(axis=-1))
    assert game.to_text() == line
    assert not np.array_equal(env.reset(seed=1)[0], seen)


@pytest.mark.parametrize("make", MAKERS)
def test_the_rivals_move_first_if_it_is_their_turn(make):
    _, info = make("durak", seat=1).reset(seed=1, options={"position": ENDING})
    assert (info["action_mask"].argmax(axis=-1) == kozyr.DurakRules().move("take")).all()


@pytest.mark.parametrize("make", MAKERS)
@pytest.mark.parametrize(
    ("options", "error", "says"),
    [
        ({"position": kozyr.Pisti(seed=1)}, kozyr.PositionError, "rules are 'pisti'"),
        ({"position": finish(kozyr.from_text(ENDING))}, kozyr.PositionError, "is over"),
        ({"position": kozyr.Durak(seed=1).view(0)}, TypeError, "position must be"),
        (ENDING, TypeError, "options must be"),
    ],
)
def test_a_refused_position_leaves_the_episode_as_it_was(make, options, error, says):
    env, twin = make("durak"), make("durak")
    actions = env.reset(seed=1)[1]["action_mask"].argmax(axis=-1)
    twin.reset(seed=1)
    with pytest.raises(error, match=says):
        env.reset(seed=2, options=options)
    assert np.array_equal(env.step(actions)[0], twin.step(actions)[0])


@pytest.mark.parametrize("make", MAKERS)
def test_a_position_must_leave_the_seat_a_move(make):
    with pytest.raises(kozyr.PositionError, match="ends before seat 0 has a move"):
        make("pisti players=2").reset(options={"position": "pisti players=2; hands - / 7d"})


def test_the_options_of_a_match_need_not_agree():
    rules = kozyr.PistiRules()
    name = next(name for name, option in rules._options.items() if option.of_match)
    game = rules.replace(**{name: 7}).deal(1)
    assert list(KozyrEnv(rules).reset(options={"position": game})[0]) == list(game.view(0).encode())


def test_a_pickled_vector_environment_goes_on_as_the_original():
    envs = gymnasium.make_vec("kozyr/Pisti-v0", 3)
    _, info = envs.reset(seed=1)
    twins = copy.deepcopy(envs), pickled(envs)
    for _ in range(30):
        actions = info["action_mask"].argmax(axis=1)
        *results, info = envs.step(actions)
        for twin in twins:
            assert all(map(np.array_equal, twin.step(actions)[:4], results))
