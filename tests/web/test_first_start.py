import json

from playwright.sync_api import expect

from tests.web.company import confirm
from tests.web.visitor import PASUR_CARD, open_table, reach_decision


class SlowHints:
    """Stands between a page and its server, and says "warming" to a hint, which it holds back."""

    def __call__(self, page):
        page.route_web_socket("**/socket", self._intercept)

    def _intercept(self, socket):
        self.server = socket.connect_to_server()
        warming = json.dumps({"type": "warming", "progress": 0.42})
        socket.on_message(
            lambda text: (
                socket.send(warming) if json.loads(text)["type"] == "hint" else self.server.send(text)
            )
        )


def test_a_waiting_hint_shows_its_progress_until_its_turn_passes_or_it_comes(visit, shared_server):
    player = visit(open_table(shared_server, "pasur", ["human", "easy"]), before=(hints := SlowHints()))
    waiting = reach_decision(player).page.get_by_text(player.text("table.hint_waits", n=42))
    confirm(player, "review.hint")
    expect(waiting).to_be_visible()
    player.tap(PASUR_CARD)
    while len(player.cards(".hand")) == 4:
        player.step()
    expect(waiting).to_have_count(0)
    confirm(reach_decision(player), "review.hint")
    expect(waiting).to_be_visible()
    hints.server.send(json.dumps({"type": "hint"}))
    player.sees(".reason")
    expect(waiting).to_have_count(0)
