"""The house rules of Tricks, which has one preset."""

from dataclasses import dataclass

from yazdah.core.options import Options, option

__all__: list[str] = []


@dataclass(frozen=True)
class TricksOptions(Options):
    cards: int = option(3, "Cards in a hand", bounds=(1, 13))
    rounds: int = option(2, "Rounds in a match", bounds=(1, 10))


PRESETS = {"basic": TricksOptions()}
