"""The deck picker, apart from any tool that uses it."""

from tests.web.inspection import NARROW, overflow, violations

SHOW = """async () => {
    const module = (path) => import(new URL(path, document.scripts[0].src));
    const { deckPicker } = await module("real/picker.js"), { drawTool } = await module("real/page.js");
    const href = new URL("real/picker.css", document.scripts[0].src);
    const styles = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
    await new Promise((loaded) => (document.head.appendChild(styles).onload = loaded));
    window.chosen = [];
    const root = document.getElementById("app");
    const draw = () => drawTool(root, "Deck", deckPicker({ label: "Deck", pick, used: ["7S"], chosen }));
    function pick(code) {
        chosen = chosen.includes(code) ? chosen.filter((other) => other !== code) : [...chosen, code];
        draw();
    }
    draw();
}"""
BOXES = "all => all.map((key) => key.getBoundingClientRect().toJSON())"


def test_every_card_is_a_fingers_width_on_the_narrowest_phone_and_is_reached_by_keys(visit, shared_server):
    visitor = visit(f"{shared_server.url}/#/real", **NARROW)
    page = visitor.page
    visitor.sees(".tool")
    page.evaluate(SHOW)
    boxes = page.locator(".deck button").evaluate_all(BOXES)
    assert len(boxes) == 52
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert max(box["bottom"] for box in boxes) < NARROW["viewport"]["height"]
    assert overflow(page) + violations(page) == []

    page.locator(".deck [data-card='7S']").tap(force=True)
    page.dblclick(".deck [data-card='2S']")
    assert page.evaluate("chosen") == ["2S"]
    for keys in ["ArrowDown", "ArrowDown", "ArrowUp ArrowUp", "ArrowLeft ArrowLeft", "Shift+Tab Tab ArrowUp"]:
        for key in [*keys.split(), "Enter"]:
            page.keyboard.press(key)
    assert page.evaluate("chosen") == ["9S", "2H", "KD", "6D"]
