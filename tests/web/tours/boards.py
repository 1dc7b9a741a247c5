"""The boards at their fullest, and what is shown after a round."""

import json
from itertools import count
from random import Random

from tests.matches import played
from tests.web.inspection import LONG_NAMES
from tests.web.visitor import (
    ONWARD,
    PASUR_CARD,
    VERDICT,
    polling,
)
from yazdah import Match

VISITS = ["table", "table.moves"]


def many_captures():
    """Four players avoid capturing until one card has six ways to, or more."""
    for seed in count():
        match = Match("pasur", 4, rules="traditional")
        match.deal(Random(seed))
        while match.to_act:
            moves = match.view(match.to_act[0]).legal_moves()
            cards = [move.card for move in moves]
            if cards.count(card := max(cards, key=cards.count)) >= 6:
                return match, card
            match.play(min(moves, key=lambda move: len(move.taken)))
    return None


def in_play(game, players, moves):
    match, rng = Match(game, players, rules="traditional"), Random(1)
    match.deal(rng)
    for _ in range(moves):
        match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
    return match


def state_of(server, match, **changes):
    """What the seat to act would be sent, at a table of people with long names."""
    rounds = [
        {"deck": " ".join(map(str, logged.deck)), "moves": list(map(str, logged.moves))}
        for logged in match.log
    ]
    asked = {"game": match.game, "rules": match.rules, "players": len(match.players), "rounds": rounds}
    answer = server.http.post(
        "/api/practice", json=asked | {"options": match.options.as_dict(), "seat": (*match.to_act, 0)[0]}
    )
    state = answer.raise_for_status().json()
    seats = [
        seat | {"name": name, "connected": True}
        for seat, name in zip(state["seats"], LONG_NAMES, strict=False)
    ]
    return state | {"seats": seats, "status": "playing", "turn": 1} | changes


def skip_to(player, selector):
    for _ in polling(player):
        if player.first_of([selector]):
            return
        player.page.keyboard.press("Escape")


def tour(arrive, server):
    player, states = arrive("/", held=True), []
    page = player.page
    page.route_web_socket(
        "**/socket", lambda socket: socket.on_message(lambda _: socket.send(json.dumps(states[-1])))
    )

    def sit(match, **changes):
        table = f"shown{len(states)}"
        states.append(state_of(server, match, table=table, **changes))
        page.goto(f"{server.url}/t/{table}")
        player.sees(".board .seat")

    for players in (2, 3, 4):
        sit(in_play("pasur", players, 30))
        yield f"pasur for {players}", player
    sit(in_play("chorvoli", 4, 2))
    yield "chorvoli", player
    match, card = many_captures()
    sit(match)
    player.tap(f"{PASUR_CARD}[data-card='{card}']")
    player.sees(".choice")
    yield "many captures", player
    for game, players, rules in [
        ("pasur", 4, "basic"),
        ("pasur", 4, "traditional"),
        ("chorvoli", 4, "basic"),
    ]:
        sit(played(game, players, rules, seed=1), turn=0)
        if game == "chorvoli":
            skip_to(player, ".group.winner")
            yield "showdown", player
        skip_to(player, ONWARD)
        yield f"sheet of {rules} {game}", player
        player.press("table.moves")
        yield f"moves of {rules} {game}", player
    sit(played("pasur", 4, "basic", seed=1, target=1), status="finished", seat=None)
    player.sees(VERDICT)
    yield "result for a spectator", player
