"""A dishonest host knows the seed and the nonces, and makes whole records that agree with themselves."""

import re
from dataclasses import replace
from itertools import permutations, product
from random import Random

import pytest

from tests.commands import ROOT, json_lines, yazdah
from tests.server.tables.bare import BareTable
from yazdah import Match, bot
from yazdah.fairness import bound_nonce, commitment_to, fair_deck, is_bound, sealed_record
from yazdah.games import GAMES
from yazdah.match import replayed
from yazdah.record import RecordedRound, format_record, read_record
from yazdah.server.tables import actions
from yazdah.verifying import Seen, verify

FORMATS = ROOT / "tests" / "formats"
SEED = "5" * 64
SHORT = {"pasur": {"target": 1, "early_finish": True}, "chorvoli": {"rounds": 1}}


def set_up(game, seats, **options):
    match = Match(game, len(seats), options=SHORT[game] | options)
    match.seats = tuple(seats)
    return match


def hosted(match, nonces, seed=SEED):
    match, rng = match.copy(), Random(0)
    while not match.over:
        match.deal(fair_deck(match, seed, nonces, len(match.log) + 1))
        while match.to_act:
            match.play(bot(match.game, "easy").choose(match.view(match.to_act[0]), rng))
    return sealed_record(match, seed, nonces)


def honest_table(rng, game, players, bound):
    """A set-up, its nonces, and all that its people saw. A bot may have stood in for some of them."""
    seats = [rng.choice(["human", "human", "easy"]) for _ in range(players)]
    seats[host := rng.randrange(len(seats))] = "human"
    match, commitment = set_up(game, seats), commitment_to(SEED)
    places = [n for n, kind in enumerate(seats) if n == host or (kind == "human" and rng.random() < 0.7)]
    nonces = [""] * len(seats)
    for place in places:
        random = rng.randbytes(16).hex()
        plain = rng.choice([random, random.upper(), "aB"])
        nonces[place] = bound_nonce(random, commitment, match, seats, place) if bound else plain
    seen = Seen(commitment, [nonces[place] for place in places], all_nonces=True)
    if not bound:
        seen = replace(seen, places=places, seats=seats, game=game, rules="basic", options=SHORT[game])
    return match, nonces, seen


def forgeries(match, nonces):
    game, seats, count = match.game, list(match.seats), len(nonces)
    for place, nonce in enumerate(nonces):
        others = {*nonces, "", "ff", ",", f"{nonce},", f"{nonce} ", f"0{nonce}", nonce.swapcase(), "\uff41"}
        for other, kind in product(sorted(others), ["human", "easy"]):
            forged = [*nonces[:place], other, *nonces[place + 1 :]]
            yield set_up(game, [*seats[:place], kind, *seats[place + 1 :]]), forged
        fewer = nonces[:place] + nonces[place + 1 :]
        yield match, fewer
        yield match, [*nonces[:place], "", *nonces[place:]]
        if count - 1 in GAMES[game].seat_counts:
            yield set_up(game, seats[:place] + seats[place + 1 :]), fewer
    for order in list(permutations(range(count)))[:: 2 if count == 4 else 1]:
        yield match, [nonces[place] for place in order]
        yield set_up(game, [seats[place] for place in order]), [nonces[place] for place in order]
    yield match, [",".join(nonces)]
    if count < 4:
        yield set_up(game, [*seats, "easy"]), [*nonces, ""]
    else:
        yield set_up("pasur" if game == "chorvoli" else "chorvoli", seats), nonces
    yield set_up(game, seats, **{"opening": "redeal"} if game == "pasur" else {"winner_deals": True}), nonces


@pytest.mark.parametrize(
    ("game", "players", "bound"),
    [*product(["pasur"], [2, 3], [True, False]), ("pasur", 4, False), ("chorvoli", 4, True)],
)
def test_exactly_one_deal_passes_and_where_less_is_given_a_second_only_with_a_warning(game, players, bound):
    match, nonces, seen = honest_table(Random(f"{game} {players} {bound}"), game, players, bound)
    honest = hosted(match, nonces)
    assert (verify(honest, seen).faults, verify(honest, seen).unbound) == ((), ())
    records = [hosted(*forgery) for forgery in forgeries(match, nonces)]
    records += [hosted(match, nonces, seed="6" * 64), hosted(match, nonces, seed=SEED + " ")]
    assert len({record.rounds[0].deck for record in records}) > 10
    assert [record for record in records if not verify(record, seen).faults and record != honest] == []
    for less in (
        {"all_nonces": False},
        {"places": ()},
        {"seats": None},
        {"game": None, "rules": None, "options": {}},
        {"nonces": seen.nonces[1:], "places": seen.places[1:], "all_nonces": False},
    ):
        verdicts = [(record, verify(record, replace(seen, **less))) for record in [honest, *records]]
        passed = [(record, verdict) for record, verdict in verdicts if not verdict.faults]
        assert passed[0][0] == honest
        if any(record != honest for record, _ in passed):
            assert all(verdict.unbound for _, verdict in passed)


@pytest.mark.parametrize(
    ("seats", "nonces", "fault"),
    [
        (["human", "easy"], ["ab", "01"], "seat 1 is a bot's, yet it has a nonce"),
        (["human", "easy"], ["ab"], "its 2 seats need one nonce each, but it has 1"),
        (["human", "easy"], ["ab", "", ""], "its 2 seats need one nonce each, but it has 3"),
        (["human", "human"], ["ab", "1,2"], "the nonce of seat 1 is not up to 128 hexadecimal digits"),
        (["human", "easy"], ["AB", ""], "in another letter case"),
        (["human", "guest"], ["ab", ""], 'seat 1 is "guest", which is neither'),
        (["human", "human"], ["ab", f"{'0' * 32}{'5ea7ed00' * 2}{'0' * 32}"], "made for another seat"),
        (None, ["ab", ""], "seats is missing"),
    ],
)
def test_a_commitment_and_a_nonce_are_enough_to_refuse(seats, nonces, fault):
    match = set_up("pasur", ["human"] * 2)
    match.seats = seats and tuple(seats)
    (found,) = verify(hosted(match, nonces), Seen(commitment_to(SEED).upper(), ["ab"])).faults
    assert fault in found


def test_a_copy_of_a_nonce_is_not_vouched_for():
    twice = hosted(set_up("pasur", ["human"] * 2), ["ab", "ab"])
    assert "the nonce of seat 0" in verify(twice, Seen(nonces=["ab"], places=[1])).unbound
    assert "nobody sent" in verify(twice, Seen(nonces=["ab"], all_nonces=True)).faults[0]
    once = hosted(set_up("pasur", ["human"] * 2), ["ab", ""])
    assert "in fewer seats" in verify(once, Seen(nonces=["ab", "ab"])).faults[0]


def test_an_altered_resignation_or_mark_on_a_bots_move_is_named():
    resigned = read_record(FORMATS / "record-2-pasur-resigned.toml")
    assert verify(replace(resigned, resigned=0), Seen()).faults == ("the resignation was altered",)
    covered = read_record(FORMATS / "record-2-pasur-covered.toml")
    unmarked = replace(covered, rounds=(covered.rounds[0], replace(covered.rounds[1], covered=())))
    assert verify(unmarked, Seen()).faults == ("the marks on a bot's moves of round 2 were altered",)


def test_another_leader_or_points_in_place_of_cards_do_not_pass():
    record = read_record(FORMATS / "record-1-chorvoli.toml")
    *earlier, last = record.rounds
    match = replayed(record)
    # The same moves are legal, but other people held the cards.
    turned = replace(last, leader=(match.log[-1].state.leader + 1) % 4)
    assert verify(replace(record, rounds=(*earlier, turned)), Seen()).faults == (
        f"the leader of round {len(record.rounds)} was altered",
    )
    counted = RecordedRound(None, (), points=match.rounds[-1])
    assert "the deck of round" in verify(replace(record, rounds=(*earlier, counted)), Seen()).faults[0]


def test_the_command_says_what_was_bound_and_what_was_not(tmp_path):
    file, match = tmp_path / "match.toml", set_up("pasur", ["human", "human"])
    match.resign(0)
    file.write_text(format_record(sealed_record(match, SEED, ["ab", "cd"])))
    own = [file, "--commitment", commitment_to(SEED), "--nonce", "ab"]
    assert yazdah("verify", *own).stdout.splitlines()[:3] == [
        f"{file}: verified. The seed gives the commitment, but there is no counted round to check.",
        "Bound to what you gave: the commitment and the nonce of seat 0.",
        "Not bound, since nobody vouched for it: the game, the rules, who is a bot, "
        "which seat sent which nonce and the nonce of seat 1.",
    ]
    rest = ["--nonce", "cd", "--seats", "human,human", "--game", "pasur", "--rules", "basic"]
    rest += ["-o", "target=1", "-o", "early_finish=true"]
    assert "No other deal" in yazdah("verify", *own, *rest, "--seat", 0, "--seat", 1).stdout
    (line,) = json_lines(yazdah("verify", "--json", *own, *rest, "--seat", 1, "--seat", 0))
    assert (line["verified"], line["faults"][0]) == (False, "your nonce is in seat 0, not in seat 1")
    assert "one --seat for each --nonce" in yazdah("verify", *own, *rest, "--seat", 0).stderr
    assert 'unknown rules "modern"' in yazdah("verify", *own, "--rules", "modern").stderr


def test_the_documented_client_makes_a_nonce_that_the_server_takes():
    example = {}
    exec(re.search(r"(?s)```python\n(.*?)```", (ROOT / "docs" / "fairness.md").read_text())[1], example)
    bare = BareTable("pasur", ("human", "easy"), rules="traditional")
    nonce = example["bound_nonce"](bare.state(0), GAMES["pasur"].presets["basic"].as_dict())
    assert is_bound(nonce)
    assert bare.do(actions.ready, "0", nonce)
