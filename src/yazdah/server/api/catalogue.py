"""The games, options and bots on offer, from which the page builds its forms."""

from typing import Any

from yazdah.core import Game
from yazdah.core.options import OptionSpec, specs_of
from yazdah.games import GAMES
from yazdah.server.limits import NAME_LENGTH
from yazdah.server.wire.messages import REACTIONS

__all__: list[str] = []


def catalogue() -> dict[str, Any]:
    games = list(GAMES.values())
    return {
        "games": [_game(game) for game in games],
        "bots": [level for level in games[0].levels if all(level in game.levels for game in games)],
        "reactions": REACTIONS,
        "name_length": NAME_LENGTH,
    }


def _game(game: Game) -> dict[str, Any]:
    return {
        "name": game.name,
        "title": game.title,
        "seats": game.seat_counts,
        "presets": {name: options.as_dict() for name, options in game.presets.items()},
        "options": [_option(spec) for spec in specs_of(game.presets["basic"])],
    }


def _option(spec: OptionSpec) -> dict[str, Any]:
    values: dict[str, dict[str, Any]] = {
        "int": {"min": spec.bounds[0], "max": spec.bounds[1]},
        "choice": {"choices": spec.choices},
    }
    return {"name": spec.name, "type": spec.type, "label": spec.label, **values.get(spec.type, {})}
