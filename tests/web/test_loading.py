"""What the page costs to load, and what it does without a server."""

from tests.web.visitor import PASUR_CARD

TRANSFERS = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [new URL(name).pathname, transferSize])"""


def test_the_first_load_is_under_150_kb_and_the_next_fetches_no_file(visit, shared_server):
    player = visit(shared_server.url, locale="fa")
    player.tap("[data-game=pasur] .primary")
    player.sees(PASUR_CARD)
    first = sum(size for _, size in player.page.evaluate(TRANSFERS))
    print(f"first load, up to the first move: {first} bytes")
    assert 20_000 < first < 150_000

    player.page.goto(shared_server.url)
    player.sees(".match")
    assert [
        path
        for path, size in player.page.evaluate(TRANSFERS)
        if size and path.endswith((".js", ".css", ".json"))
    ] == []


def test_the_page_can_be_installed_opens_without_its_server_and_recovers(visit, server):
    player = visit(server.url, service_workers="allow")
    page = player.page
    player.tap("[data-game=pasur] .primary")
    player.sees(PASUR_CARD)
    hand = player.cards(".hand")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    objections = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
        "installabilityErrors"
    ]
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}

    server.kill()
    page.reload()
    player.reads("link.offline")
    server.start()
    player.sees(PASUR_CARD)
    assert player.cards(".hand") == hand
