"""The games, options and bots on offer, from which the page builds its forms."""

from yazdah.core import Game
from yazdah.core.options import OptionSpec, specs_of
from yazdah.games import GAMES
from yazdah.server.limits import CHAT_LENGTH, NAME_LENGTH
from yazdah.server.skill.pools import POOLS
from yazdah.server.wire.answers import CatalogueJson, GameInfoJson, OptionInfoJson
from yazdah.server.wire.messages import REACTIONS

__all__: list[str] = []


def catalogue() -> CatalogueJson:
    games = list(GAMES.values())
    return {
        "games": [_game(game) for game in games],
        "bots": [level for level in games[0].levels if all(level in game.levels for game in games)],
        "reactions": REACTIONS,
        "name_length": NAME_LENGTH,
        "chat_length": CHAT_LENGTH,
    }


def _game(game: Game) -> GameInfoJson:
    return {
        "name": game.name,
        "title": game.title,
        "seats": game.seat_counts,
        "bots": game.levels,
        "presets": {name: options.as_dict() for name, options in game.presets.items()},
        "options": [_option(spec) for spec in specs_of(game.presets["basic"])],
        "rated": any(pool.game == game.name for pool in POOLS.values()),
    }


def _option(spec: OptionSpec) -> OptionInfoJson:
    option = OptionInfoJson(name=spec.name, type=spec.type, label=spec.label)
    if spec.type == "int":
        option["min"], option["max"] = spec.bounds
    elif spec.type == "choice":
        option["choices"] = spec.choices
    return option
