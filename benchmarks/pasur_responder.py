"""What the best responder gains against a Pasur bot. A run carries on from the rounds in its file.

python -m benchmarks.pasur_responder master rounds.jsonl --seconds 600
python -m benchmarks.pasur_responder master tell.jsonl --plant tell --hurried 0.125 --questions 120
python -m benchmarks.pasur_responder network network.jsonl --questions 100 --hands 200
"""

import argparse
import json
import pkgutil
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from random import Random

from yazdah import Match, bot
from yazdah.arena.report import Tally
from yazdah.cards import JACK
from yazdah.core.extras import HasLuck
from yazdah.games.pasur.game import GAME
from yazdah.games.pasur.yardsticks.network_model import NetworkModel
from yazdah.games.pasur.yardsticks.positions import deal_start
from yazdah.games.pasur.yardsticks.responder import Responder

SEED = 20_261_226
FIGURES = {
    "gain": "expected gain",
    "unaware": "the same, of a responder not told of the plant",
    "knowing": "the difference",
    "margin": "played margin",
    "skill": "played margin, luck taken out",
    "excess": "that, less the expected gain",
}


class Network:
    """The value network with no search: cheap enough to play the rounds that check the expected gain."""

    def __init__(self):
        self.deal = self.positions = self.model = None

    def choose(self, view, rng):
        if (deal := (view.opening, view.leader, view.deal)) != self.deal:
            self.deal, self.start, self.model, self.plays = deal, deal_start(view), NetworkModel(), None
        if view.plays is not self.plays:
            self.plays, self.position = view.plays, self.start
            for play in view.plays[len(self.start.state.plays) :]:
                self.position = self.position.after(play.move)
        return self.model.move(self.position, view.hand)

    def chances(self, view):
        return {self.choose(view, None): 1.0}


def tell(view, move):
    """When it lays a card it lays its lowest, which shows that its other idle cards are higher."""
    idle = [each for each in view.legal_moves() if not each.taken and each.card.rank != JACK]
    return min(idle) if move in idle else move


def no_surs(view, move):
    """It overlooks a sur if it has another move, so a pool may safely be left open to one."""
    others = [each for each in view.legal_moves() if len(each.taken) < len(view.pool)]
    sur = view.pool and move not in others and move.card.rank != JACK
    return max(others, key=lambda each: (len(each.taken), -each.card)) if sur and others else move


def blind_spot(view, move):
    """It overlooks the card just laid if it has another move, so a good card can be laid and taken back."""
    laid = view.plays[-1].move.card if view.plays else None
    others = [each for each in view.legal_moves() if laid not in each.taken]
    return (
        max(others, key=lambda each: (len(each.taken), -each.card)) if laid in move.taken and others else move
    )


PLANTS = {"tell": tell, "blind-spot": blind_spot, "no-surs": no_surs}


@dataclass
class Planted:
    sound: object
    flaw: object

    def __post_init__(self):
        if hasattr(self.sound, "chances"):
            self.chances = self._chances

    def choose(self, view, rng):
        return self.flaw(view, self.sound.choose(view, rng))

    def _chances(self, view):
        found = defaultdict(float)
        for move, chance in self.sound.chances(view).items():
            found[self.flaw(view, move)] += chance
        return found


def load(name):
    if ":" not in name:
        return Network() if name == "network" else bot("pasur", name)
    found = pkgutil.resolve_name(name)
    return found if hasattr(found, "choose") and not isinstance(found, type) else found()


def play_round(number, sound, setting):
    """Rounds go in pairs, with one deck and the responder in each seat."""
    faced = Planted(sound, PLANTS[setting["plant"]]) if setting["plant"] else sound
    budget = {name: setting[name] for name in ("questions", "hands", "seeds")}
    responder, unaware = Responder(faced, **budget), Responder(sound, **budget)
    match, seat, rng = Match("pasur", rules=setting["rules"]), number % 2, Random(f"{SEED} moves {number}")
    match.deal(Random(f"{SEED} deck {number // 2}"))
    first, moves, gains, controls, start = match.log[-1].state, [], [], [], time.process_time()
    while match.to_act:
        view = match.view(match.to_act[0])
        moves.append(move := (responder if view.seat == seat else faced).choose(view, rng))
        if view.seat == seat:
            worlds = rng.random()
            gains.append(responder.gain(view, move, Random(worlds)))
            if setting["plant"]:
                other = unaware.choose(view, rng)
                controls.append(gains[-1] if other == move else responder.gain(view, other, Random(worlds)))
        match.play(move)
    found = {"round": number, "gain": sum(gains), "margin": match.scores[seat] - match.scores[1 - seat]}
    if setting["plant"]:
        found |= {"unaware": sum(controls), "knowing": sum(gains) - sum(controls)}
    if isinstance(GAME, HasLuck):
        found["skill"] = found["margin"] - GAME.luck(first, moves, rng)[seat]
        found["excess"] = found["skill"] - found["gain"]
    by_deal = [sum(gains[place : place + 4]) for place in range(0, len(gains), 4)]
    return found | {"by_deal": by_deal, "seconds": time.process_time() - start, "setting": setting}


def summarise(rounds):
    pairs = list(zip(rounds[::2], rounds[1::2], strict=False))
    if len(pairs) < 2:
        print(f"{len(rounds)} rounds: an interval needs four")
        return
    seconds = sum(each["seconds"] for each in rounds) / len(rounds)
    print(f"{rounds[0]['setting']}\n{len(pairs)} deals from both seats, {seconds:.2f} s a round")
    for name, title in FIGURES.items():
        if all(name in each for each in rounds):
            tally = Tally()
            for first, second in pairs:
                tally.add((first[name] + second[name]) / 2)
            estimate = tally.estimate()
            print(f"{title:48} {estimate.mean:+.2f} ± {estimate.high - estimate.mean:.2f}")
    by_deal = zip(*(each["by_deal"] for each in rounds), strict=False)
    print(f"{'expected gain by deal':48}", *(f"{sum(gains) / len(gains):+.2f}" for gains in by_deal))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("entrant", help="a level, `network`, or module:name")
    parser.add_argument("file", type=Path, help="JSON lines, one for each round")
    parser.add_argument("--seconds", type=float, default=600, help="of processor time; 0 only summarises")
    parser.add_argument("--rules", default="traditional", choices=GAME.presets)
    parser.add_argument("--plant", choices=PLANTS, help="a weakness to give the entrant")
    parser.add_argument("--hurried", type=float, default=argparse.SUPPRESS, help="a share of its budget")
    parser.add_argument("--questions", type=int, default=600)
    parser.add_argument("--hands", type=int, help="read a sample of the range, not all of it")
    parser.add_argument("--seeds", type=int, default=2)
    setting = vars(parser.parse_args())
    file, seconds = setting.pop("file"), setting.pop("seconds")
    rounds = [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []
    if rounds and rounds[0]["setting"] != setting:
        parser.error(f"{file} holds rounds of another setting: {rounds[0]['setting']}")
    sound, end = load(setting["entrant"]), time.process_time() + seconds
    sound = sound.hurried(setting["hurried"]) if "hurried" in setting else sound
    while time.process_time() < end:
        rounds.append(play_round(len(rounds), sound, setting))
        with file.open("a") as lines:
            print(json.dumps(rounds[-1]), file=lines)
    summarise(rounds)


if __name__ == "__main__":
    main()
