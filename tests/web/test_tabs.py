"""A tab that another test has used shows no trace of it."""

from tests.web.visitor import PASUR_CARD, polling

TRACES = """async () => [
    history.length, "planted" in localStorage, await (await fetch("/api/visit")).json()]"""


def test_a_used_tab_is_as_a_new_one_and_an_altered_one_is_not_kept(visit, tabs, shared_server):
    def arrive():
        visitor = visit(shared_server.url, locale="en-GB")
        visitor.sees(".game-tile")
        return visitor, visitor.page.evaluate(TRACES)

    first, at_first = arrive()
    first.tap("[data-game=pasur] .primary")
    first.sees(PASUR_CARD)
    first.page.evaluate("console.error(localStorage.planted = 'planted')")
    for _ in polling(first):
        if first.page.evaluate(TRACES)[-1]["me"]:
            break
    assert all(now != before for now, before in zip(first.page.evaluate(TRACES), at_first, strict=True))
    assert tabs.take_back() == ["planted"]

    assert arrive() == (first, at_first)
    first.page.route("**/nothing", lambda route: route.abort())
    assert tabs.take_back() == []
    assert first.page.is_closed()
