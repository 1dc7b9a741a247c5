"""People and bots at one terminal, until the match ends or someone leaves."""

from contextlib import nullcontext
from random import Random

from yazdah import coaching
from yazdah.cli.play.saving import SaveFile
from yazdah.cli.shared import transcript
from yazdah.cli.shared.console import ask, private_screen, say
from yazdah.cli.shared.progress import GETTING_READY, progress_bar
from yazdah.core import HUMAN, PLAIN_LEVELS, STAND_IN, Bot
from yazdah.core.narration import Turn
from yazdah.errors import YazdahError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.warmup import WarmUp

__all__: list[str] = []

# Long enough to load compiled code from the cache, too short to compile it.
_LOADING_SECONDS = 4
_LOOK_SECONDS = 0.2
_COMMANDS = """\
  hint    ask the strongest bot, which sees only what you see
  look    show the position again
  quit    save and leave; so do Ctrl-C and Ctrl-D"""


class TerminalMatch:
    def __init__(self, match: Match, seats: tuple[str, ...], seed: int | None, file: SaveFile) -> None:
        self._match = match
        self._game = find_game(match.game)
        self._seed = seed
        self._file = file
        self._seats = seats
        self._warm_up = WarmUp(self._game)
        self._told_of_compiling = False
        self._has_hint = False
        # By person: what has happened since their last turn, to show again on their private screen.
        self._unseen: dict[int, list[str]] = {seat: [] for seat, level in enumerate(seats) if level == HUMAN}

    def run(self) -> None:
        """Play to the end. Raises EOFError when a person leaves."""
        match = self._match
        say(*transcript.heading(match), *(["Type help at any prompt."] if self._unseen else []))
        if match.log:
            self._tell(list(transcript.replayed(match, from_round=len(match.log))))
        if not {HUMAN, *PLAIN_LEVELS}.issuperset(self._seats):
            self._warm_up.begin()
        while not match.over:
            seat = match.to_act[0] if match.to_act else None
            if seat is None:
                match.deal(self._rng("deal"))
            elif self._seats[seat] != HUMAN:
                match.play(self._bot_for(seat).choose(match.view(seat), self._rng("move")), seat)
            else:
                self._save()
                self._take_turn(seat)
            if seat in self._unseen or not match.to_act:
                self._save()
            self._tell(transcript.latest(match, seat))

    def _bot_for(self, seat: int) -> Bot:
        """While the strong bots compile, a plain one stands in, unless a seed must repeat the match."""
        level, warm_up = self._seats[seat], self._warm_up
        if level in PLAIN_LEVELS:
            return self._game.bot(level)
        if self._seed is not None or HUMAN not in self._seats:
            self._wait_for_bots()
        elif not self._told_of_compiling:
            warm_up.join(_LOADING_SECONDS)
            if warm_up.is_alive():
                self._told_of_compiling = True
                say(
                    "The strong bots are being compiled, once, which takes under a minute. "
                    f"Until then, {STAND_IN} plays for them."
                )
        return self._game.bot(level if warm_up.ready.is_set() else STAND_IN)

    def _wait_for_bots(self) -> None:
        warm_up = self._warm_up
        warm_up.begin()
        with progress_bar() as show:
            while warm_up.is_alive():
                if warm_up.progress:
                    show(GETTING_READY, warm_up.progress.bots)
                warm_up.join(_LOOK_SECONDS)

    def _hint(self, seat: int) -> list[str]:
        self._wait_for_bots()
        if self._warm_up.failed:
            return ["No hint: the strong bots could not be loaded."]
        move, reason = coaching.hint(self._game, self._match.view(seat), self._rng("hint"))
        self._has_hint = True
        return [f"Hint: {self._game.narrator.describe(move)}", *transcript.why(self._match, reason)]

    def _rng(self, purpose: str) -> Random:
        """Fresh for each step, so that a seed gives the same cards whatever was played, paused or hinted."""
        if self._seed is None:
            return Random()
        log = self._match.log
        moves = len(log[-1].moves) if self._match.to_act else 0
        return Random(f"{self._seed} {purpose} {len(log)} {moves}")

    def _save(self) -> None:
        try:
            self._file.write(self._match)
        except OSError as error:
            say(f"Warning: the match cannot be saved just now ({error.strerror or error}).")

    def _tell(self, lines: list[str]) -> None:
        say(*lines)
        for unseen in self._unseen.values():
            unseen += lines

    def _take_turn(self, seat: int) -> None:
        shared, self._has_hint = len(self._unseen) > 1, False
        name = self._match.players[seat]
        turn = self._game.narrator.turn(self._match.view(seat), self._match.players)
        while shared and self._is_command(ask(f"Pass the keyboard to {name}, then press Enter. ")):
            pass
        with private_screen() if shared else nullcontext():
            say(*(self._unseen[seat] if shared else []), "", *turn.lines())
            self._unseen[seat].clear()
            while not self._has_moved(seat, turn, ask(f"{name}> ")):
                pass

    def _is_command(self, text: str) -> bool:
        """Carry out `text` if it is one of the commands that show nobody's cards."""
        word = text.casefold()
        if word in ("quit", "q", "exit"):
            raise EOFError
        if word in ("help", "h", "?"):
            say(*self._game.narrator.help.splitlines(), *_COMMANDS.splitlines())
            say("House rules:", *transcript.house_rules(self._match))
            return True
        return False

    def _has_moved(self, seat: int, turn: Turn, text: str) -> bool:
        if self._is_command(text):
            return False
        if text.casefold() == "hint":
            say(*self._hint(seat))
            return False
        try:
            move = None if text.casefold() in ("", "look") else turn.answer(text)
            if move is None:
                say("", *turn.lines())
                return False
            self._match.play(move, seat, hinted=self._has_hint)
        except YazdahError as error:
            say(f"Not played: {error}. Try again, or type help.")
            return False
        return True
