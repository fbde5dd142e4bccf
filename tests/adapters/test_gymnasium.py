"""The Gymnasium environments, under Gymnasium's own checker and wrappers."""

import pytest

import kozyr
from kozyr.bots import GreedyBot

gymnasium = pytest.importorskip("gymnasium")

import numpy as np  # noqa: E402
from gymnasium.error import ResetNeeded  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from kozyr.adapters.gymnasium import KozyrEnv, KozyrVectorEnv  # noqa: E402

IDS = ["kozyr/Pisti-v0", "kozyr/Durak-v0", "kozyr/DostKazigi-v0"]
RULES = [
    "pisti players=3 card_points=A:255,K:255",
    "durak players=4 deck_size=52 transfer=true attack_limit=none",
    "dost-kazigi teams=true penalties=A:255,K:255",
    "pisti players=2 bluff=true pisti_points=255",
    "durak players=3 deck_size=20 hand_size=4 trump_exchange=true",
    "japanese",
    "dost-kazigi-next-seat",
]
TAKE = 247


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=-1)


def vector(**options):
    env = KozyrVectorEnv("durak", 4, **options)
    return env, *env.reset(seed=1)


@pytest.mark.parametrize("name", IDS)
def test_check_env(name):
    env = gymnasium.make(name).unwrapped
    env.action_space.seed(1)
    check_env(env)


@pytest.mark.parametrize("rules", RULES)
def test_an_episode_against_any_bot(rules):
    asked = set()

    def bot(view):
        assert isinstance(view, kozyr.View)
        asked.add(view.seat)
        return str(GreedyBot()(view))

    env, rng = KozyrEnv(rules, seat=1, rivals=bot), np.random.default_rng(1)
    seen, info = env.reset(seed=1)
    ended = reward = 0
    while not ended:
        assert reward == 0
        assert list(np.flatnonzero(info["action_mask"])) == env.view().legal_moves()
        assert np.array_equal(env.action_masks(), info["action_mask"])
        seen, reward, ended, _, info = env.step(random_actions(info["action_mask"], rng))
        assert seen in env.observation_space
        assert list(seen) == list(env.view().encode())
    assert env.view().seat == 1
    assert reward == env.view().returns()[1] != 0
    assert asked == set(range(env.view().rules.players)) - {1}
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_a_seed_fixes_the_deal_and_the_random_rivals():
    def last_view(seed):
        env = KozyrEnv("pisti")
        env.reset(seed=seed)
        while not env.step(env.action_masks().argmax())[2]:
            pass
        return env.view()

    assert last_view(1) == last_view(1) != last_view(2)


def test_an_illegal_action_forfeits():
    env = KozyrEnv("durak")
    before, _ = env.reset(seed=1)
    seen, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["forfeit"]) == (-1, True, True)
    assert np.array_equal(seen, before)
    assert not info["action_mask"].any()
    with pytest.raises(ResetNeeded):
        env.step(TAKE)
    assert not env.reset()[1]["forfeit"]


def test_an_error_in_a_step_changes_nothing():
    env = KozyrEnv("pisti", rivals=lambda view: 1 / 0, on_illegal="raise", render_mode="ansi")
    env.reset(seed=1)
    before, mask = env.view(), env.action_masks()
    with pytest.raises(kozyr.IllegalMoveError):
        env.step(mask.argmin())
    with pytest.raises(kozyr.KozyrError, match="from 0 to 51"):
        env.step(52)
    with pytest.raises(ZeroDivisionError):
        env.step(mask.argmax())
    assert env.view() == before
    assert env.render() == str(before)


@pytest.mark.parametrize("make", [KozyrEnv, lambda *a, **k: KozyrVectorEnv(*a, 1, **k)])
def test_bad_arguments_are_named(make):
    for name, value in {"seat": 2, "rivals": "expert", "on_illegal": "ignore"}.items():
        with pytest.raises(kozyr.KozyrError, match=name):
            make("durak", **{name: value})
    with pytest.raises(ResetNeeded):
        make("durak").step([0])


@pytest.mark.parametrize("name", IDS)
def test_make_vec_gives_the_batched_environment(name):
    env = gymnasium.make_vec(name, 3)
    assert isinstance(env, KozyrVectorEnv)
    assert env.metadata["autoreset_mode"] is gymnasium.vector.AutoresetMode.NEXT_STEP
    assert env.single_observation_space == gymnasium.make(name).observation_space
    assert np.array_equal(env.reset(seed=1)[0], env.reset(seed=1)[0])
    assert not np.array_equal(env.reset(seed=1)[0], env.reset(seed=2)[0])


@pytest.mark.parametrize("rules", RULES)
def test_the_step_after_the_end_ignores_its_action_and_deals(rules):
    inner = KozyrVectorEnv(rules, 16, seat=1, on_illegal="raise")
    env, rng = gymnasium.wrappers.vector.RecordEpisodeStatistics(inner), np.random.default_rng(1)
    seat = kozyr.feature_layout(kozyr.parse_rules(rules)).segments["seat"]
    _, info = env.reset(seed=1)
    ended, paid = np.zeros(16, bool), 0
    for _ in range(250):
        restarting = ended
        actions = np.where(ended, -7, random_actions(info["action_mask"], rng))
        seen, rewards, ended, truncated, info = env.step(actions)
        assert seen in env.observation_space
        assert (seen[:, seat].argmax(axis=1) == 1).all()
        assert not (truncated | ended & restarting).any()
        assert not rewards[~ended].any()
        assert np.array_equal(info["action_mask"].any(axis=1), ~ended)
        paid += np.count_nonzero(rewards)
    assert env.episode_count >= paid > 16


def test_the_vector_reward_is_the_seats_own():
    env = KozyrVectorEnv("durak", 64, seat=1, rivals="greedy")
    _, info = env.reset(seed=1)
    paid = []
    for _ in range(60):
        masks = info["action_mask"]
        _, rewards, ended, _, info = env.step(np.where(masks[:, TAKE], TAKE, masks.argmax(axis=1)))
        paid += list(rewards[ended])
    assert np.mean(paid) < -0.9  # Always taking loses.


def test_a_slot_forfeits_alone():
    env, before, info = vector()
    twin, _, _ = vector()
    actions = info["action_mask"].argmax(axis=1)
    expected = twin.step(actions)[0]
    actions[2] = 0
    seen, rewards, ended, _, info = env.step(actions)
    assert list(ended) == list(info["forfeit"]) == list(rewards == -1) == [0, 0, 1, 0]
    expected[2] = before[2]
    assert np.array_equal(seen, expected)
    seen, rewards, ended, _, info = env.step(info["action_mask"].argmax(axis=1))
    assert not ended.any()
    hand = kozyr.feature_layout(kozyr.DurakRules()).segments["hand"]
    assert (seen[2, hand] * before[2, hand]).sum() < 4 < seen[2, hand].sum()


def test_a_refused_vector_step_changes_nothing():
    env, _, info = vector(on_illegal="raise")
    good = info["action_mask"].argmax(axis=1)
    with pytest.raises(kozyr.IllegalMoveError, match="slot 3"):
        env.step([*good[:3], 0])
    with pytest.raises(kozyr.KozyrError, match="slot 3: action must be"):
        env.step([*good[:3], -1])
    with pytest.raises(kozyr.KozyrError, match="shape"):
        env.step(good[:3])
    with pytest.raises(TypeError, match="integers"):
        env.step(good.astype(float))
    with pytest.raises(kozyr.KozyrError, match="reset_mask"):
        env.reset(options={"reset_mask": np.ones(4, bool)})
    assert np.array_equal(env.step(good)[0], vector()[0].step(good)[0])


@pytest.mark.parametrize(("options", "reused"), [({}, False), ({"copy": False}, True)])
def test_reusing_the_observations_is_opt_in(options, reused):
    env, first, info = vector(**options)
    second, _, _, _, later = env.step(info["action_mask"].argmax(axis=1))
    assert np.shares_memory(first, second) == reused
    assert not np.shares_memory(info["action_mask"], later["action_mask"])


def test_the_network_is_a_rival_in_both_environments():
    env = KozyrEnv("pisti players=2", rivals="network")
    env.reset(seed=1)
    bots = [kozyr.bots.ExpertBot(level=4, seed=seed) for seed in range(30)]
    for _ in range(23):
        game, action = env._game.copy(), env.action_masks().argmax()
        env.step(action)
        game.push(action)
        assert env._game.history[-1][1] in {bot(game.view(1)) for bot in bots}
    for make in KozyrEnv, lambda rules, rivals: KozyrVectorEnv(rules, 2, rivals=rivals):
        with pytest.raises(kozyr.KozyrError, match="has no network"):
            make("durak deck_size=52", rivals="network")
