"""Train a small Pasur agent by self-play on the CPU, with NumPy alone, and try it against `easy`.

python examples/train.py
yazdah arena pasur examples.train:Trained easy
"""

import argparse
import os
import time

# The matrices are small, and on a busy machine BLAS threads make training many times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

from yazdah import Card
from yazdah.adapters import BatchEnv, Encoding, PolicyBot
from yazdah.arena import compete

FILE = "pasur-policy.npz"
HIDDEN = 64
LEARNING_RATE = 0.01
DISCOUNT = 0.85
ENCODING = Encoding("pasur")


def cards_named(text):
    """A row of 52 flags. A jack's `*` is every card that it could sweep."""
    cards = range(44) if text == "*" else [Card.parse(card) for card in text.split("+") if card]
    return np.bincount(list(cards), minlength=52).astype(np.int8)


NAMES = [ENCODING.name(action).partition("x") for action in range(ENCODING.action_count)]
PLAYED = np.array([cards_named(played) for played, _, _ in NAMES])
TAKEN = np.array([cards_named(taken) for _, _, taken in NAMES])
# Sums up a set of cards: how many of each rank, how many clubs, the 2♣ and the 10♦.
CARDS = np.arange(52)
SUMMARY = np.column_stack([np.eye(13)[CARDS // 4], CARDS % 4 == 0, CARDS == 4, CARDS == 37]).astype("f4")


def features(observations, tables, actions):
    """A row for each action at its table, which describes what it would leave."""
    seen = ENCODING.parts(observations[tables])
    played, taken = PLAYED[actions], TAKEN[actions] & seen["pool"]
    captures = taken.any(axis=1, keepdims=True)
    pool = (seen["pool"] - taken + played * ~captures) @ SUMMARY
    # With a queen or a king there, or more than ten pips, the next player cannot clear the pool.
    pips = np.minimum(pool[:, :13] @ np.arange(1, 14, dtype="f4"), 11).astype(int)
    won, kept = (taken + played * captures) @ SUMMARY, (seen["hand"] - played) @ SUMMARY
    rest = [seen["unseen"] @ SUMMARY / 4, seen["plays_left"][:, :1] / np.float32(24), captures]
    return np.hstack([won, pool, kept, np.eye(12, dtype="f4")[pips], *rest])


def forward(weights, inputs):
    hidden = np.maximum(inputs @ weights["first"] + weights["bias"], 0)
    return hidden, hidden @ weights["second"]


def act(weights, step, rng):
    """Draws an action at each table, and keeps what the gradient of its log-probability needs."""
    tables, places = np.nonzero(step.legal >= 0)
    inputs = features(step.observations, tables, step.legal[tables, places])
    hidden, scores = forward(weights, inputs)
    logits = np.full((len(step.legal), step.counts.max()), -np.inf, "f4")
    logits[tables, places] = scores
    drawn = np.argmax(logits + rng.gumbel(size=logits.shape), axis=1)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    slopes = (places == drawn[tables]) - (odds / odds.sum(axis=1, keepdims=True))[tables, places]
    return step.legal[np.arange(len(drawn)), drawn], (tables, inputs, hidden, slopes)


def lead(step):
    """Seat 0's lead in the round so far."""
    points = ENCODING.parts(step.observations)["points"].astype("f4")
    return (points[:, 0] - points[:, 1]) * (1 - 2 * step.seats)


def gradient_of_a_round(weights, env, step, rng):
    """REINFORCE. A move is credited with the points that soon follow it, less those of the other side."""
    turns = []
    for _ in range(48):
        actions, kept = act(weights, step, rng)
        before, step = step, env.step(actions)
        gain = np.where(step.done, step.rewards[:, 0], lead(step)) - lead(before)
        turns.append((1 - 2 * before.seats, gain, kept))
    gradient, future = dict.fromkeys(weights, 0), 0
    for sign, gain, (tables, inputs, hidden, slopes) in reversed(turns):
        future = gain + DISCOUNT * future
        pull = (slopes * (sign * (future - future.mean()))[tables]).astype("f4")
        back = np.outer(pull, weights["second"]) * (hidden > 0)
        gradient["second"] += pull @ hidden
        gradient["first"] += inputs.T @ back
        gradient["bias"] += back.sum(axis=0)
    return gradient, step


def train(updates, tables, seed):
    rng, env = np.random.default_rng(seed), BatchEnv("pasur", tables)
    step = env.reset(seed)
    width = features(step.observations, [0], step.legal[0, :1]).shape[1]
    shapes = {"first": (width, HIDDEN), "bias": HIDDEN, "second": HIDDEN}
    weights = {name: rng.normal(0, 0.1, shape).astype("f4") for name, shape in shapes.items()}
    means, squares = dict.fromkeys(weights, 0), dict.fromkeys(weights, 0)
    for update in range(1, updates + 1):
        gradient, step = gradient_of_a_round(weights, env, step, rng)
        rate = LEARNING_RATE * min(1, 2 * (1 - (update - 1) / updates))
        for name, slope in gradient.items():  # Adam
            means[name] = 0.9 * means[name] + 0.1 * slope
            squares[name] = 0.99 * squares[name] + 0.01 * slope**2
            spread = np.sqrt(squares[name] / (1 - 0.99**update)) + 1e-8
            weights[name] += rate * means[name] / (1 - 0.9**update) / spread
        if update % 50 == 0:
            print(f"{update * tables:,} of {updates * tables:,} rounds", flush=True)
    return weights


class Trained(PolicyBot):
    """The saved policy as a bot, which plays the action that it likes best."""

    def __init__(self):
        with np.load(FILE) as saved:
            self.weights = dict(saved)
        super().__init__("pasur", self.best)

    def best(self, observation, legal, rng):
        _, scores = forward(self.weights, features(observation[None], [0] * len(legal), legal))
        return legal[scores.argmax()]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=500)
    parser.add_argument("--tables", type=int, default=512, help="rounds for each update")
    parser.add_argument("--deals", type=int, default=1000, help="for the arena, each played from both seats")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    if min(given.updates, given.tables, given.deals - 1) < 1 or given.seed < 0:
        parser.error("it takes an update, a table, two deals, and a seed that is not negative")
    start = time.process_time()
    np.savez(FILE, **train(given.updates, given.tables, given.seed))
    print(f"Saved {FILE} after {time.process_time() - start:.0f} s of CPU time")
    margin = compete("pasur", [Trained(), "easy"], rounds=given.deals, seed=given.seed).standings[0].margin
    print(
        f"Margin over easy: {margin.mean:+.2f} points a round (95%: {margin.low:+.2f} to {margin.high:+.2f})"
    )


if __name__ == "__main__":
    main()
