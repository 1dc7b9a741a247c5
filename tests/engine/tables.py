"""Seeded tables that cover every preset, option and seating between them."""

from itertools import product
from random import Random

from yazdah import Match, bot
from yazdah.core.options import specs_of
from yazdah.games import GAMES

# Short matches, and the values at which a rule begins to matter in one.
_NUMBERS = {
    "target": [9, 30, 45],
    "ten_of_diamonds": [0, 3, 20],
    "sur_points": [0, 5, 12],
    "sur_limit": [0, 8],
    "rounds": [1, 2, 3],
}
SEATINGS = [
    ("pasur", 2, False),
    ("pasur", 3, False),
    ("pasur", 4, False),
    ("pasur", 4, True),
    ("chorvoli", 4, None),
]


def house_rules(game, count):
    """Each option runs through its values in an order of its own."""
    rng, columns = Random(game), {}
    for spec in specs_of(GAMES[game].presets["basic"]):
        values = list(_NUMBERS.get(spec.name) or spec.choices or (False, True))
        columns[spec.name] = rng.sample(values * count, len(values) * count)[: count - len(values)] + values
        rng.shuffle(columns[spec.name])
    return [{name: values[place] for name, values in columns.items()} for place in range(count)]


def tables(mixtures):
    """Each seating under both presets, and under so many mixtures of house rules."""
    found = []
    for game, players, teams in SEATINGS:
        seating = {} if teams is None else {"teams": teams}
        short = {"rounds": 3} if game == "chorvoli" else {"target": 30}
        for rules, options in [
            *product(GAMES[game].presets, [short]),
            *product(["basic"], house_rules(game, mixtures)),
        ]:
            found.append(Match(game, players, rules=rules, options=options | seating))
    return found


def positions(match, seed, share):
    """Careless play, with this share of its turns given on the way."""
    rng = Random(seed)
    for seat in match.turns(rng):
        if rng.random() < share:
            yield seat
        match.play(
            bot(match.game, rng.choice(["random", "easy", "easy"])).choose(match.view(seat), rng), seat
        )
