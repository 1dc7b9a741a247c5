"""Pasur's house rules and presets."""

from dataclasses import dataclass
from typing import NamedTuple

from yazdah.cards import DECK, Card
from yazdah.core.options import Options, option

__all__ = ["PasurOptions"]


class Shape(NamedTuple):
    """What a round is played with. Only the cut-down game differs from `FULL`."""

    deck: tuple[Card, ...]
    hand_size: int
    plays: int


FULL = Shape(DECK, hand_size=4, plays=48)


@dataclass(frozen=True)
class PasurOptions(Options):
    """The defaults are the `basic` preset."""

    teams: bool = option(False, "Four players play two against two")
    target: int = option(62, "Points that win the match", bounds=(1, 500))
    ten_of_diamonds: int = option(0, "Points for the 10♦", bounds=(0, 100))
    sur_points: int = option(5, "Points for a sur", bounds=(0, 100))
    last_deal_sur: str = option(
        "score", "What a sur does in a round's last deal", choices=("score", "cancel", "none")
    )
    surs_cancel: bool = option(False, "A new sur removes one of another side's instead of scoring")
    sur_limit: int = option(0, "No surs for a side with this many points (0: no limit)", bounds=(0, 500))
    clubs_tie: str = option(
        "nobody", "Who gets the 7 when two of three sides tie for most clubs", choices=("nobody", "third")
    )
    early_finish: bool = option(False, "The match ends mid-round when a side has enough")
    opening: str = option("replace", "How a bad opening pool is mended", choices=("replace", "redeal"))

    @property
    def _shape(self) -> Shape:
        return FULL


PRESETS = {
    "basic": PasurOptions(),
    "traditional": PasurOptions(
        teams=True,
        ten_of_diamonds=3,
        last_deal_sur="none",
        surs_cancel=True,
        sur_limit=50,
        clubs_tie="third",
        early_finish=True,
        opening="redeal",
    ),
}


def sides_of(options: PasurOptions, players: int) -> tuple[int, ...]:
    return (0, 1, 0, 1) if options.teams and players == 4 else tuple(range(players))
