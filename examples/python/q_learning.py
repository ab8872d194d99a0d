"""Trains a table by self-play until it is unbeatable, and plots its exploitability.

It writes q_learning.npy, which the command takes as a player, and q_learning.png.
"""

import gymnasium
import matplotlib.pyplot as plt
import numpy as np

import noughts
import noughts.envs

GAMES = 256

data = noughts.positions()
envs = gymnasium.make_vec("noughts/TicTacToeSelfPlay-v0", num_envs=GAMES, autoreset_mode="SameStep")
rng = np.random.default_rng(1)
# What each move is worth to its mover, as far as is known.
q = np.where(data.legal, 0.0, -np.inf)
history: list[float] = []

boards, info = envs.reset(seed=1)
while not history or history[-1] > 0:
    # Q-learning may explore as it likes, so every move is random.
    rows, actions = data.rows(boards), (rng.random((GAMES, 9)) * info["action_mask"]).argmax(axis=1)
    boards, rewards, ended, _, info = envs.step(actions)
    q[rows, actions] = np.where(ended, rewards, -q[data.rows(boards)].max(axis=1))
    greedy = q == q.max(axis=1, keepdims=True)
    history.append(noughts.evaluate(greedy).exploitability)

print(f"{noughts.check(greedy).verdict} after {GAMES * len(history):,} moves")
np.save("q_learning.npy", greedy)
plt.plot(GAMES * np.arange(1, len(history) + 1), history)
plt.xlabel("moves of self-play")
plt.ylabel("exploitability")
plt.savefig("q_learning.png")
