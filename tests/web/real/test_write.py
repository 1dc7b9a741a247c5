"""Writing down a game, by taps on a phone, and the rules that the page repeats for it."""

import json
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.commands import ROOT
from tests.matches import played
from tests.web.scorer import saved_record, scores
from tests.web.visitor import DESKTOP
from tests.web.writer import UNDO, begin, chorvoli_taps, pasur_taps, pick, tap_in
from yazdah import DECK, Match, review
from yazdah.games.chorvoli.groups import kind_of, strength
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.server.site.files import PACKAGE

LOAD = "const load = (path) => import(new URL(path, document.scripts[0].src));"
READ = f"""async ([game, matches]) => {{ {LOAD}
    const {{ readMatch }} = await load("real/write/notebook.js");
    const {{ recordText }} = await load("real/record.js");
    const {{ default: part }} = await load(`../games/${{game}}/web/real/write.js`);
    return JSON.stringify(JSON.parse(matches).map((match) => {{
        const {{ written, scores, winners, round }} = readMatch(match, part);
        const [surs, faults] = [round.plays?.map(({{ sur }}) => sur), round.holdings?.map((h) => h.fault)];
        return {{ record: recordText(match, written), scores, winners, surs, faults }};
    }}));
}}"""
STRENGTHS = f"""async ([groups, options]) => {{ {LOAD}
    const {{ strength }} = await load("../games/chorvoli/web/groups.js");
    return JSON.stringify(groups.split(" ").map((group) => strength(group.split("+"), options)));
}}"""
PASUR_RULES = [
    ("basic", {}),
    ("traditional", {}),
    ("traditional", {"teams": False, "last_deal_sur": "cancel", "sur_limit": 15, "target": 40}),
    ("basic", {"early_finish": True, "target": 25, "sur_points": 3, "surs_cancel": True}),
]


def kept(match, taps, **options):
    return {
        "game": match.game,
        "rules": match.rules,
        "options": match.options.as_dict() | options,
        "players": match.players,
        "leader": 0,
        "start": [0] * len(match.scores),
        "date": "2026-12-29",
        "taps": taps,
    }


def check_readings(writer, matches, stored):
    """The page's own scores, and those of its record, are the match's."""
    readings = json.loads(writer.page.evaluate(READ, [matches[0].game, json.dumps(stored)]))
    for match, reading in zip(matches, readings, strict=True):
        again = Match.loads(reading["record"])
        assert (again.rounds, again.winners) == (match.rounds, match.winners)
        assert (tuple(reading["scores"]), tuple(reading["winners"])) == (match.scores, match.winners)
        assert [{*logged.moves} for logged in again.log] == [{*logged.moves} for logged in match.log]
    return readings


@pytest.fixture
def writing(visit, shared_server):
    def writing(game, **device):
        writer = visit(f"{shared_server.url}/#/write/{game}", **device)
        writer.sees("form")
        return writer

    return writing


def test_the_page_counts_pasur_as_the_rules_do(writing):
    matches = [
        played("pasur", players, rules, seed=seed, rounds=99, **options)
        for rules, options in PASUR_RULES
        for players in (2, 3, 4)
        for seed in range(2)
    ]
    stored = [kept(match, list(map(pasur_taps, match.log))) for match in matches]
    # The same with a finish that nobody called.
    stored += [each | {"options": each["options"] | {"early_finish": True}} for each in stored[:6]]
    readings = check_readings(writing("pasur"), matches + matches[:6], stored)
    for match, reading in zip(matches, readings, strict=False):
        assert reading["surs"] == [play.sur for play in match.log[-1].state.plays]
    surs = {play.sur for match in matches for logged in match.log for play in logged.state.plays}
    assert surs == {None, "scored", "cancelled", "void"}
    assert any(match.log[-1].state.early for match in matches)


def test_the_page_counts_chor_voli_as_the_rules_do(writing):
    writer = writing("chorvoli")
    matches = [
        played("chorvoli", rules=rules, seed=seed, rounds=99, level=level)
        for rules in ("basic", "traditional")
        for seed, level in enumerate(["easy", "random"])
    ]
    taps = [[chorvoli_taps(logged, range(n % 5)) for n, logged in enumerate(m.log)] for m in matches]
    check_readings(writer, matches, list(map(kept, matches, taps)))
    # What the rules would refuse is pointed out, and stays out of the record.
    short = [["card", 0, card] for card in ["AS", "KS", "QS"]] + [["done", 0]]
    wrong = {
        "too_few": [["card", 0, card] for card in ["2D", "5D", "9D"]],
        "has_four": [["card", 0, card] for card in ["AC", "AD", "AH"]],
    }
    for fault, discards in wrong.items():
        stored = json.dumps([kept(matches[0], [short + discards])])
        (reading,) = json.loads(writer.page.evaluate(READ, ["chorvoli", stored]))
        assert (reading["faults"][0], Match.loads(reading["record"]).log) == (f"chorvoli.write.{fault}", ())
    groups = [group for group in combinations(DECK, 3) if kind_of(group)]
    for options in (ChorVoliOptions(), ChorVoliOptions(kickers=True, threes_high=True)):
        spelled = " ".join("+".join(map(str, group)) for group in groups)
        theirs = json.loads(writer.page.evaluate(STRENGTHS, [spelled, options.as_dict()]))
        pairs = sorted({*zip(theirs, (strength(group, options) for group in groups), strict=True)})
        assert [ours for _, ours in pairs] == sorted({ours for _, ours in pairs})
        assert len(pairs) == len({*theirs})


def test_a_persian_table_taps_in_a_round_with_slips_and_no_connection_through_to_its_review(writing):
    match = played("pasur", seed=2)
    (logged,), writer = match.log, writing("pasur", locale="fa", service_workers="allow")
    taps, page = pasur_taps(logged), writer.page
    assert any(what == "take" for what, _ in taps)
    begin(writer)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.context.set_offline(True)
    expect(page.locator(".deck [data-card=JS]")).to_have_attribute("aria-disabled", "true")
    top = page.locator(".deck").bounding_box()["y"]

    # A wrong card in the pool is seen only later, and a wrong play at once.
    pick(writer, next(card for _, card in reversed(taps) if len(card) == 2 and card[0] in "KQ"))
    tap_in(writer, taps[1:4])
    pick(writer, "JS")
    writer.tap(UNDO)
    writer.tap(".write-history summary")
    page.locator(".write-history button").last.tap()
    pick(writer, taps[0][1])
    assert writer.cards(".write-pool") == [card for _, card in taps[:4]]
    tap_in(writer, taps[4:30])
    page.reload()
    tap_in(writer, taps[30:-1])
    assert page.locator(".deck").bounding_box()["y"] == top
    tap_in(writer, taps[-1:])
    assert scores(writer) == match.scores
    assert Match.load(saved_record(writer)).log[0].state == logged.state

    writer.press("write.review")
    writer.reads("error.offline")
    page.context.set_offline(False)
    writer.press("write.review")
    writer.sees(".stepper")
    address = page.url.partition("#")[0]
    page.goto(address.partition("/r/")[0] + "/me")
    see_review = page.get_by_role("link", name=writer.text("write.see_review"))
    assert address.endswith(see_review.get_attribute("href"))
    # The review is the game's for as long as its cards are the same.
    writer.tap(".kept")
    writer.press("write.next")
    writer.tap(UNDO)
    writer.press("real.title")
    see_review.wait_for()
    writer.tap(".kept")
    writer.tap(UNDO)
    writer.press("real.title")
    writer.sees(".kept")
    expect(see_review).to_have_count(0)


def test_a_missed_card_an_extra_one_and_a_capture_are_mended_and_the_rest_stays(writing):
    writer = writing("pasur")
    begin(writer)

    def mend(from_last, key):
        writer.page.locator(".write-history button").nth(from_last).tap()
        writer.press(f"pasur.write.{key}")

    def moves():
        return " ".join(map(str, Match.load(saved_record(writer)).log[-1].moves))

    pick(writer, "AC", "AS", "9D", "KD", "QC", "7H", "TH")
    tap_in(writer, [["take", "THxAS"]])
    pick(writer, "KS")
    writer.tap(".write-history summary")
    mend(1, "other_capture")
    tap_in(writer, [["take", "THxAC"]])
    mend(3, "remove")
    mend(0, "missed")
    pick(writer, "4D")
    assert moves() == "7H THxAC 4Dx7H KSxKD"
    writer.tap(UNDO)
    writer.tap(UNDO)
    assert moves() == "QC 7H THxAC KSxKD"
    writer.press("write.review")
    writer.reads("pasur.write.too_soon")


def test_a_finish_from_a_score_may_be_called_or_played_past(writing):
    writer = writing("pasur", locale="fa")
    writer.page.get_by_text(writer.text("real.start")).tap()
    writer.page.fill("[name=start-0]", "۶۱")
    begin(writer)
    pick(writer, "AC", "3S", "9D", "KD", "TH")
    assert scores(writer) == Match.load(saved_record(writer)).scores == (62, 0)
    writer.press("pasur.write.play_on")
    pick(writer, "KS")
    assert Match.load(saved_record(writer)).to_act == (0,)


def test_chor_voli_is_written_by_its_groups_and_reviewed_for_a_whole_hand(writing):
    match = played("chorvoli", rules="basic", seed=1, level="easy")
    (logged,), writer = match.log, writing("chorvoli")
    begin(writer)
    writer.tap(".write-start summary")
    writer.tap(".write-start [data-key='1']")
    writer.reads("chorvoli.write.surplus", sum="\u2066+1\u2069")
    writer.page.locator(".write-start [data-key='-1']").last.tap()
    pick(writer, "2C", "2D", "9H")
    writer.reads("chorvoli.fault.pair")
    pick(writer, "2D", "9H", "2C")
    tap_in(writer, chorvoli_taps(logged))
    assert scores(writer) == tuple(map(sum, zip(match.scores, (1, 0, 0, -1), strict=True)))
    writer.press("write.review")
    writer.reads("chorvoli.write.too_soon")
    writer.tap(".write-seats [data-key='1']")
    (discard,) = {*logged.state.hands[1]} - {*logged.state.moves[1].cards}
    writer.tap(f".few-cards [data-card='{discard}']")
    writer.press("write.next")
    writer.press("chorvoli.write.four")
    pick(writer, "7H")
    again = Match.load(saved_record(writer))
    assert again.rounds == ((1, 0, 0, -1), match.scores, (-1, 3, -1, -1))
    assert [again.log[1].state.knows_hand(seat) for seat in range(4)] == [False, True, False, False]
    with writer.page.expect_request("**/api/reviews") as sent:
        writer.page.route("**/api/reviews", lambda route: route.abort())
        writer.press("write.review")
    assert Match.loads(sent.value.post_data_json["record"]).dumps() == again.dumps()


def test_a_double_click_chooses_no_capture_and_the_keyboard_keeps_its_place(writing):
    writer = writing("pasur", **DESKTOP)
    page = writer.page
    page.click("form .primary")
    for card in ("AC", "AS", "AH", "AD"):
        page.click(f".deck [data-card='{card}']")
    page.dblclick(".deck [data-card=TH]")
    expect(page.locator(".write-choices button")).to_have_count(4)
    page.locator(".write-choices button").first.focus()
    page.keyboard.press("Enter")
    expect(page.locator(".deck-key:focus")).to_have_count(1)
    assert writer.cards(".write-pool") == ["AS", "AH", "AD"]
    # The deck moves up once a card is mended.
    page.click(".write-history summary")
    page.click(".write-history button")
    page.dblclick(".deck [data-card=KS]")
    assert writer.cards(".write-pool") == ["AC", "AS", "AH", "AD", "KS"]


def test_what_an_earlier_release_kept_still_opens(visit, shared_server):
    sample = json.loads((ROOT / "tests" / "formats" / "written-games-1.json").read_text(encoding="utf-8"))
    writer = visit(shared_server.url)
    for key, match in sample.items():
        writer.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, json.dumps(match)])
        writer.page.goto(f"{shared_server.url}/#/write/{match['game']}/{match['id']}")
        writer.sees(f".write-{'pool' if match['game'] == 'pasur' else 'seats'}")
        assert list(Match.load(saved_record(writer)).scores) == match["scores"]


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_the_example_beside_the_box_is_a_record_with_a_move_to_judge(game):
    about = json.loads((PACKAGE / "games" / game / "web" / "about.json").read_text(encoding="utf-8"))
    (reviewed,) = review(Match.loads(about["record"]))
    assert reviewed.moves[0].judged
