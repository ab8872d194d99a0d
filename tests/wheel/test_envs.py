import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import noughts
import noughts.envs

AGAINST, SELF_PLAY = "noughts/TicTacToe-v0", "noughts/TicTacToeSelfPlay-v0"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name, options", [
    (AGAINST, {}), (AGAINST, {"opponent": "mcts:10", "side": "O", "board": "5,4,4"}), (SELF_PLAY, {}),
    (AGAINST, {"opponent": noughts.positions().legal.tolist(), "side": "random"})])
def test_gymnasium_finds_no_fault(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


def test_a_game_against_a_callable():
    env = gymnasium.make(AGAINST, opponent=lambda obs: obs.argmin(), render_mode="ansi")
    env.reset()
    assert [env.step(cell)[1:3] for cell in (8, 7, 6)] == [(0, False), (0, False), (1, True)]
    assert env.render() == " O  O  . \n .  .  . \n X  X  X \n"
    with pytest.raises(ValueError, match="game is over"):
        env.step(2)


def test_an_agent_as_opponent_sees_what_the_learner_does_and_a_guess_is_told():
    seen = []
    env = gymnasium.make(AGAINST, opponent=lambda obs: seen.append(obs.tobytes()) or (obs == 0).argmax())
    env.reset()
    assert [env.step(cell)[0].tobytes() for cell in (8, 7)][0] == bytes([2, 0, 0, 0, 0, 0, 0, 0, 1])
    assert seen[1] == bytes([2, 0, 0, 0, 0, 0, 0, 1, 1])
    with pytest.warns(RuntimeWarning, match="is called as"):
        gymnasium.make(AGAINST, opponent=lambda state: list(state).index(0))


def first_free(obs):
    return obs.argmin()


def pickled(env):
    return pickle.loads(pickle.dumps(env))


def play_on(env, mask, steps):
    """What is seen in so many steps of the last legal move, and the mask after them."""
    seen = []
    for _ in range(steps):
        board, reward, ended, _, info = env.step((mask * np.arange(1, 10)).argmax(axis=-1))
        seen.append([np.asarray(each).tolist() for each in (board, reward, ended, info["mark"])])
        mask = (env.reset()[1] if ended is True else info)["action_mask"]
    return seen, mask


@pytest.mark.parametrize("twin_of", [copy.deepcopy, pickled])
@pytest.mark.parametrize("mode", [None, "NextStep", "SameStep"])
@pytest.mark.parametrize("opponent", [None, "random", "mcts:5", first_free, noughts.positions().legal * range(1, 10)],
                         ids=["itself", "random", "mcts", "callable", "table"])
def test_a_copy_goes_on_as_the_original_would(twin_of, mode, opponent):
    options = {"opponent": opponent, "side": "random"}
    env = gymnasium.make_vec(AGAINST, 5, autoreset_mode=mode, **options) if mode else gymnasium.make(AGAINST, **options)
    env = twin_of(env)
    mask = env.reset()[1]["action_mask"]
    for steps in (1, 2, 20):
        twin = twin_of(env)
        expected, later_mask = play_on(env, mask, steps)
        assert play_on(twin, mask, steps)[0] == expected
        mask = later_mask


def test_a_pickle_holds_the_table_that_the_environment_was_made_with():
    table = np.tile(np.arange(9.0) * 1e-20 + np.eye(9)[8], (5478, 1)) + 1e-30
    env = gymnasium.make(AGAINST, opponent=table, side="O")
    table[0] = np.eye(9)[0]
    assert pickled(env).reset()[0].argmax() == 8


def test_the_rules_for_an_illegal_action():
    env = gymnasium.make(AGAINST, opponent="clever", side="O")
    board, info = env.reset()
    assert (board[4], info["action_mask"][4], info["mark"]) == (1, 0, 2)
    _, reward, ended, _, info = env.step(4)
    assert (reward, ended, info["illegal"]) == (-1, True, True)
    env = gymnasium.make(AGAINST, opponent="clever", side="O", illegal="raise")
    env.reset()
    for action in (4, 9, 0.5):
        with pytest.raises(ValueError):
            env.step(action)
    assert env.step(0)[0][0] == 2


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_vector_steps_as_gymnasiums_own(mode):
    native = gymnasium.make_vec(AGAINST, 8, opponent="blocker", autoreset_mode=mode)
    own = gymnasium.make_vec(AGAINST, 8, "sync", {"autoreset_mode": mode}, opponent="blocker")
    assert isinstance(native, noughts.envs.TicTacToeVectorEnv) and native.observation_space == own.observation_space
    rng, (_, info), _ = np.random.default_rng(1), native.reset(seed=1), own.reset(seed=1)
    for _ in range(50):
        actions = (rng.random((8, 9)) * info["action_mask"]).argmax(axis=1)
        (*ours, info), (*theirs, their_info) = native.step(actions), own.step(actions)
        assert all((one == other).all() for one, other in zip(ours, theirs))
        assert (info["action_mask"] == their_info["action_mask"]).all()
        for game in np.flatnonzero(their_info.get("_final_obs", [])):
            assert (info["final_obs"][game] == their_info["final_obs"][game]).all()
            assert info["_final_info"][game]
        for key, values in their_info.get("final_info", {}).items():
            assert (info["final_info"][key] == values).all()


def test_the_final_info_is_of_the_game_that_ended():
    envs = gymnasium.make_vec(AGAINST, 64, side="random", autoreset_mode="SameStep")
    envs.reset(seed=1)
    _, _, first_ended, _, before = envs.step(np.full(64, 4))
    _, _, ended, _, info = envs.step(np.full(64, 4))
    assert ended[~first_ended].all() and (info["_final_info"] == ended).all()
    assert (info["final_info"]["illegal"] == ended).all() and (info["mark"] != before["mark"]).any()
    assert (info["final_info"]["mark"][ended] == before["mark"][ended]).all()


def test_the_width_of_a_one_hot_observation_does_not_overflow():
    env = gymnasium.make(AGAINST, board="8,8,5")
    # As Stable-Baselines3 finds it.
    assert int(sum(env.observation_space.nvec)) == 192
    board, _ = env.reset()
    assert board in env.observation_space and board.dtype == env.observation_space.sample().dtype == np.int8


def test_gymnasiums_vector_wrappers_work():
    envs = gymnasium.wrappers.vector.DictInfoToList(gymnasium.wrappers.vector.RecordEpisodeStatistics(
        gymnasium.make_vec(SELF_PLAY, 2)))
    envs.reset()
    *_, infos = [envs.step(np.array([cell, cell])) for cell in (0, 3, 1, 4, 2)][-1]
    assert [(info["episode"]["r"], info["episode"]["l"]) for info in infos] == [(1, 5)] * 2


def test_pixels_show_each_mark_in_its_cell():
    env = gymnasium.make(SELF_PLAY, render_mode="rgb_array", board=(4, 2, 3))
    env.reset()
    env.step(6)
    pixels = env.render()
    assert pixels.shape == (128, 256, 3)
    assert np.argwhere((pixels[32::64, 32::64] != 255).any(axis=2)).tolist() == [[1, 2]]


@pytest.mark.parametrize("options, cause", [({"side": "first"}, "side"), ({"opponent": "clevr"}, "did you mean"),
                                            ({"illegal": "skip"}, "illegal"), ({"board": "9,9,3"}, "64")])
def test_bad_options_are_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        gymnasium.make(AGAINST, **options)
