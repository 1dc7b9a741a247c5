"""Importing this registers the games with OpenSpiel, as `yazdah_NAME`, and `yazdah_small_pasur`.

It needs the `openspiel` extra.
"""

from collections.abc import Mapping
from random import Random
from typing import cast

from yazdah.adapters.encoding import Encoding
from yazdah.adapters.episodes import REWARDS, missing_extra, one_of
from yazdah.adapters.tree import root
from yazdah.cards import DECK
from yazdah.core.codec import HasCodec, Setting
from yazdah.core.protocols import View
from yazdah.errors import IllegalMoveError, SetupError
from yazdah.games import GAMES
from yazdah.match import Match

try:
    import pyspiel  # type: ignore[import-not-found]

    from yazdah.adapters.spiel_small import GAME_TYPE, SmallGame
    from yazdah.adapters.spiel_state import HandObserver, Observer, State, sampled_state
except ModuleNotFoundError:
    raise missing_extra("OpenSpiel", "openspiel") from None

__all__ = ["state_from_view"]

_Type = pyspiel.GameType
_UTILITIES = {
    "margin": _Type.Utility.ZERO_SUM,
    "points": _Type.Utility.GENERAL_SUM,
    "win": _Type.Utility.CONSTANT_SUM,
}
# OpenSpiel adds the defaults, in sorted order, after the parameters that were given. This one sorts first,
# so it marks where they begin: `teams=False` must differ from leaving `teams` to the preset.
_MARK = "_defaults"


def state_from_view(view: View, rng: Random, reward: str = "margin") -> pyspiel.State:
    """An OpenSpiel state in which this view's seat is to act, with a guess at the hidden cards."""
    if view.seat not in view.to_act:
        raise IllegalMoveError("this view's seat is not to act")
    name = next(name for name, game in GAMES.items() if type(game.presets["basic"]) is type(view.options))
    players = getattr(view, "players", GAMES[name].seat_counts[0])
    game = pyspiel.load_game(
        f"yazdah_{name}", {"players": players, "reward": reward, **view.options.as_dict()}
    )
    setting = game._root.setting._replace(number=view.number, leader=view.leader, scores=view.scores)
    return sampled_state(game, setting, game.encoding._codec.dealing.in_turn(view), (), None, rng)


class _Game(pyspiel.Game):  # type: ignore[misc]
    _name: str

    def __init__(self, parameters: Mapping[str, object]) -> None:
        name = self._name
        defaults, given = _defaults(name), list(parameters)[: list(parameters).index(_MARK)]
        options = {key: value for key, value in parameters.items() if key in given or value != defaults[key]}
        for key in (_MARK, "players", "rules", "reward"):
            options.pop(key, None)
        # OpenSpiel has held each parameter to the type of its default.
        players, rules = cast(int, parameters["players"]), cast(str, parameters["rules"])
        match = Match(name, players, rules=rules, options=options)
        self.encoding = Encoding(name)
        self._sides, self._reward = match.sides, one_of("reward", parameters["reward"], REWARDS)
        self._root = root(Setting(name, match.options, players, 1, 0, match.scores))
        low, high = self.encoding._codec.point_range(match.options)
        least, most, total = {
            "margin": (low - high, high - low, 0.0),
            "points": (low, high, None),
            "win": (0, 1, players / len(match.scores)),
        }[self._reward]
        facts = pyspiel.GameInfo(
            num_distinct_actions=self.encoding.action_count,
            max_chance_outcomes=len(DECK),
            num_players=players,
            min_utility=least,
            max_utility=most,
            utility_sum=total,
            max_game_length=self.encoding._codec.longest_round,
        )
        settled = {
            "players": players,
            "rules": match.rules,
            "reward": self._reward,
            **match.options.as_dict(),
        }
        super().__init__(_game_type(name, self._reward), facts, settled)

    def new_initial_state(self) -> State:
        return State(self, self._root)

    def max_chance_nodes_in_history(self) -> int:
        return len(DECK)

    def make_py_observer(
        self, iig_obs_type: "pyspiel.IIGObservationType | None" = None, params: object = None
    ) -> Observer | HandObserver | None:
        """What a seat or a watcher sees, or a hand alone. None is OpenSpiel's answer for any other kind."""
        # Without a type, OpenSpiel passes the parameters first.
        if isinstance(iig_obs_type, dict):
            iig_obs_type, params = None, iig_obs_type
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise SetupError("an observer takes no parameters")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        if kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS or not (private or kind.public_info):
            return None
        return Observer(self.encoding, private, kind.perfect_recall) if kind.public_info else HandObserver()

    def __reduce__(self) -> tuple[object, ...]:
        return _restored_game, (str(self),)


# Unpickling this imports this module, and so registers the games in a new process.
def _restored_game(text: str) -> pyspiel.Game:
    return pyspiel.load_game(text)


def _defaults(name: str) -> dict[str, object]:
    game = GAMES[name]
    common = {_MARK: True, "players": game.seat_counts[0], "rules": "basic", "reward": REWARDS[0]}
    return common | game.presets["basic"].as_dict()


def _game_type(name: str, reward: str = REWARDS[0]) -> pyspiel.GameType:
    return _Type(
        short_name=f"yazdah_{name}",
        long_name=GAMES[name].title,
        dynamics=_Type.Dynamics.SEQUENTIAL,
        chance_mode=_Type.ChanceMode.EXPLICIT_STOCHASTIC,
        information=_Type.Information.IMPERFECT_INFORMATION,
        utility=_UTILITIES[reward],
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=max(GAMES[name].seat_counts),
        min_num_players=min(GAMES[name].seat_counts),
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_defaults(name),
    )


for _name in (name for name, game in GAMES.items() if isinstance(game, HasCodec)):
    # A class: OpenSpiel lets go of this after Python has ended, and freeing a function then would crash.
    pyspiel.register_game(_game_type(_name), type(f"_Game_{_name}", (_Game,), {"_name": _name}))
pyspiel.register_game(GAME_TYPE, SmallGame)
