"""A table's rules with no server: the test holds the log, moves the time, and says who is connected."""

import json
from random import Random

from yazdah.games import GAMES
from yazdah.server.tables import absence, actions, seating
from yazdah.server.tables.states import StateWriter, for_seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Move, NewTable


class BareTable:
    """People are "0", the host, "1", and so on: that is both their name and their token's hash."""

    def __init__(self, game="pasur", seats=("human", "human"), seed=0, **more):
        self.now, self.rng, self.log, self.gone_since = 1000.0, Random(seed), [], {}
        asked = NewTable(game=game, seats=list(seats), **{"name": "0", **more})
        self.opening = seating.open_table(asked, "0", "player 0", self.now, self.rng)
        self.table = Table.opened("table", self.opening)
        for guest in range(1, seats.count("human")):
            self.join(str(guest))

    @property
    def people(self):
        return [seat.token_hash for seat in self.table.seats if seat.token_hash]

    @property
    def absences(self):
        return {person: self.now - since for person, since in self.gone_since.items()}

    @property
    def covered(self):
        return [place for place, seat in enumerate(self.table.seats) if seat.cover]

    def do(self, action, *arguments):
        if event := action(self.table, *arguments):
            self.table, stored = self.table.advanced(event, self.now)
            self.log.append(json.loads(json.dumps(stored)))
        return event

    def join(self, person, name=None):
        return self.do(seating.join, person, f"player {person}", name or person)

    def drop(self, person):
        self.gone_since.setdefault(person, self.now)

    def connect(self, person):
        self.gone_since.pop(person, None)
        self.do(absence.arrive, person)

    def cover(self, person, place):
        return self.do(absence.cover, person, place, self.absences)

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

    def wait(self, seconds=0):
        """Lets the time pass, and then does what the scheduler would."""
        self.now += seconds
        self.do(absence.pass_host, self.absences)
        while self.table.bots_to_act or self.do(absence.cover_late_seat, self.now, self.absences):
            for place in self.table.bots_to_act[:1]:
                self.do(actions.bot_move, self.table, place, self.choice(place))

    def state(self, seat=None):
        shared = StateWriter().shared(self.table, self.now, self.absences, False)
        return json.loads(for_seat(shared, self.table, seat))

    def of_seats(self, key):
        return [seat.get(key) for seat in self.state()["seats"]]

    def replayed(self):
        return Table.opened("table", self.opening).after_all(self.log)
