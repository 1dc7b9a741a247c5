"""People and bots at one terminal, until the match ends or someone leaves."""

from contextlib import nullcontext
from random import Random

from yazdah.cli.play.saving import SaveFile
from yazdah.cli.shared import transcript
from yazdah.cli.shared.console import ask, private_screen, say
from yazdah.core import HUMAN, PLAIN_LEVELS, STAND_IN, Bot
from yazdah.core.narration import Turn
from yazdah.errors import YazdahError
from yazdah.games import find_game
from yazdah.match import Match
from yazdah.warmup import WarmUp

__all__: list[str] = []

# Long enough to load compiled code from the cache, too short to compile it.
_LOADING_SECONDS = 4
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
        strong = sorted(set(seats) - {HUMAN, *PLAIN_LEVELS})
        self._warm_up = WarmUp({match.game: strong}) if strong and HUMAN in seats else None
        self._told_of_compiling = False
        # By person: what has happened since their last turn, to show again on their private screen.
        self._unseen: dict[int, list[str]] = {seat: [] for seat, level in enumerate(seats) if level == HUMAN}

    def run(self) -> None:
        """Play to the end. Raises EOFError when a person leaves."""
        match = self._match
        say(*transcript.heading(match), *(["Type help at any prompt."] if self._unseen else []))
        if match.log:
            self._tell(list(transcript.replayed(match, from_round=len(match.log))))
        if self._warm_up:
            self._warm_up.start()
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
        if warm_up is None or level in PLAIN_LEVELS:
            return self._game.bot(level)
        if not self._told_of_compiling:
            warm_up.join(_LOADING_SECONDS)
            if warm_up.is_alive():
                self._told_of_compiling = True
                meanwhile = (
                    f"Until then, {STAND_IN} plays for them." if self._seed is None else "Please wait."
                )
                say(f"The strong bots are being compiled, once, which takes under a minute. {meanwhile}")
        if self._seed is not None:
            warm_up.join()
        return self._game.bot(level if warm_up.ready.is_set() else STAND_IN)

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
        shared = len(self._unseen) > 1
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
            adviser = self._game.bot(self._game.levels[-1])
            hinted = adviser.choose(self._match.view(seat), self._rng("hint"))
            say(f"Hint: {self._game.narrator.describe(hinted)}")
            return False
        try:
            move = None if text.casefold() in ("", "look") else turn.answer(text)
            if move is None:
                say("", *turn.lines())
                return False
            self._match.play(move, seat)
        except YazdahError as error:
            say(f"Not played: {error}. Try again, or type help.")
            return False
        return True
