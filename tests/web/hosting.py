"""A plain file host, and a visitor who has been to the page once."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from tests.web.visitor import polling

READY = "[data-readiness=ready]"
# Until the page is loaded again. With luck, four of a kind would leave a test no move to make.
_SEED = """(seed) => {
    crypto.getRandomValues = (bytes) => bytes.map(() => (seed = (seed * 48271) % 2147483647) >> 8);
}"""


class _Quiet(SimpleHTTPRequestHandler):
    def log_request(self, code="-", size="-"):
        self.server.answered.append((self.path, code))

    def log_message(self, *_):
        pass


@contextmanager
def file_host(folder):
    """It sends no header of its own but a file's type and date. `answered` lists each path and status."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as host:
        host.url, host.answered = f"http://127.0.0.1:{host.server_port}", []
        Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


def visited_once(visit, address, **device):
    visitor = visit(address, service_workers="allow", **device)
    visitor.sees(READY)
    return visitor


def leave_until_the_new_worker_serves(visitor):
    """Chromium can lose a navigation that begins just as one service worker gives way to the next."""
    page, workers = visitor.page, {}
    page.goto("about:blank")
    tools = page.context.new_cdp_session(page)
    tools.on(
        "ServiceWorker.workerVersionUpdated",
        lambda news: workers.update({int(each["versionId"]): each["status"] for each in news["versions"]}),
    )
    tools.send("ServiceWorker.enable")
    for _ in polling(visitor):
        if workers and workers[max(workers)] == "activated":
            break
        if "activated" in workers.values():
            # As the browser does with an idle worker, unless that is being inspected.
            tools.send("ServiceWorker.stopWorker", {"versionId": str(min(workers))})
        page.wait_for_timeout(30)
    tools.detach()


def start_here(visitor, game, seats=(), **fields):
    """From the home page, by the set-up form."""
    visitor.tap(f"[data-game={game}] [href$='bots/{game}']")
    visitor.page.evaluate(_SEED, len(game))
    visitor.set_up(**fields, **{f"seat_{place}": kind for place, kind in enumerate(seats, 1)}, at="**/here/*")
