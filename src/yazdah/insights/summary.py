"""What a tally tells."""

from dataclasses import dataclass

from yazdah.core.wire import InsightsJson, LuckJson
from yazdah.games import find_game
from yazdah.insights.levels import calibration_of, likeliest, moves_needed
from yazdah.insights.tally import Habit, Luck, Tally, rounded

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class Insights:
    """`plays_like` is only a guess while more moves are needed. It and `mean_loss` are None with no move.

    `luck` holds totals, and `habits` go from the costliest down.
    """

    game: str
    matches: int
    moves: int
    mean_loss: float | None
    plays_like: str | None
    moves_needed: int
    luck: Luck
    habits: tuple[Habit, ...]

    @property
    def enough_moves(self) -> bool:
        return self.plays_like is not None and not self.moves_needed

    def to_json(self) -> InsightsJson:
        return {
            "game": self.game,
            "matches": self.matches,
            "moves": self.moves,
            "mean_loss": None if self.mean_loss is None else round(self.mean_loss, 6),
            "plays_like": self.plays_like,
            "enough_moves": self.enough_moves,
            "moves_needed": self.moves_needed,
            "luck": _a_round(self.luck) if self.luck.rounds else None,
            "rounds_without_cards": self.luck.left_out,
            "habits": [
                {"code": habit.code, "count": habit.count, "loss": habit.loss, "example": habit.example}
                for habit in self.habits
            ],
        }


def insights_of(game: str, tally: Tally) -> Insights:
    """It takes the same time however many matches the tally holds."""
    name = find_game(game).name
    scales = calibration_of(name).scales
    return Insights(
        game=name,
        matches=tally.matches,
        moves=tally.moves,
        mean_loss=tally.mean_loss,
        plays_like=likeliest(scales, tally.bands, tally.loss),
        moves_needed=moves_needed(scales, tally.bands),
        luck=tally.luck,
        habits=tuple(sorted(tally.habits.values(), key=lambda habit: (-habit.loss, habit.code))),
    )


def _a_round(luck: Luck) -> LuckJson:
    return {
        "rounds": luck.rounds,
        "cards": rounded(luck.cards / luck.rounds),
        "mistakes": rounded(luck.mistakes / luck.rounds),
        "others": rounded(luck.others / luck.rounds),
        "margin": rounded(luck.margin / luck.rounds),
    }
