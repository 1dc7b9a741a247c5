"""A table's rules with no server: the test holds the log and moves the time."""

import json
from random import Random

from yazdah.games import GAMES
from yazdah.server.tables import actions
from yazdah.server.tables.states import StateWriter, for_seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Move, NewTable


class BareTable:
    """Each person's credential is their name: "0" for the host, "1" for the first guest, and so on."""

    def __init__(self, game="pasur", seats=("human", "human"), seed=0, **more):
        self.now, self.rng, self.log = 1000.0, Random(seed), []
        self.people = [str(number) for number in range(seats.count("human"))]
        self.present = set(self.people)
        asked = NewTable(game=game, seats=list(seats), name="0", **more)
        self.opening = actions.open_table(asked, "0", self.now, self.rng)
        self.table = Table.opened("table", self.opening)
        for guest in self.people[1:]:
            self.do(actions.join, guest, guest)

    def do(self, action, *arguments):
        if event := action(self.table, *arguments):
            self.table, stored = self.table.advanced(event, self.now)
            self.log.append(json.loads(json.dumps(stored)))
        return event

    def start(self):
        for person in self.people:
            self.do(actions.ready, person, "ab")
        return self

    def choice(self, place):
        match = self.table.match
        return str(GAMES[match.game].bot("easy").choose(match.view(place), self.rng))

    def move(self, place=None):
        place = self.table.match.to_act[0] if place is None else place
        seat = self.table.seats[place]
        self.do(actions.move, seat.token_hash, Move(type="move", turn=seat.turn, move=self.choice(place)))

    def wait(self, seconds, serving_since=0):
        """Lets the time pass, and then does what the scheduler would."""
        self.now += seconds
        while self.table.bots_to_act or self.do(
            actions.cover_late_seat, self.now, serving_since, self.present
        ):
            for place in self.table.bots_to_act[:1]:
                self.do(actions.bot_move, self.table, place, self.choice(place))

    def state(self, seat=None):
        return json.loads(
            for_seat(StateWriter().shared(self.table, self.now, self.present, False), self.table, seat)
        )

    @property
    def covered(self):
        return [place for place, seat in enumerate(self.table.seats) if seat.covered]

    def replayed(self):
        return Table.opened("table", self.opening).after_all(self.log)
