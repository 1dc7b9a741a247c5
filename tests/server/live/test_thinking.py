import asyncio
from threading import Event
from types import SimpleNamespace

import pytest

from yazdah.server.live import thinking
from yazdah.server.live.thinking import Thinker


class Steady:
    def choose(self, view, rng):
        return view()


class Hasty:
    """Its move is its share of the budget."""

    def __init__(self, share=1):
        self.share = share

    def choose(self, view, rng):
        view()
        return self.share

    def hurried(self, share):
        return Hasty(share)


@pytest.fixture(autouse=True)
def fake_game(monkeypatch):
    bots = {"easy": Steady(), "steady": Steady(), "master": Hasty()}
    monkeypatch.setattr(thinking, "GAMES", {"fake": SimpleNamespace(bot=bots.get, levels=tuple(bots))})
    loaded = SimpleNamespace(bring_forward=lambda game: None, bots_loaded=lambda game: asyncio.sleep(0, True))
    monkeypatch.setattr(thinking, "WarmUps", lambda: loaded)


def shares(thinker, levels, threads=1, cancelled=()):
    """The moves of `levels`, all asked for while every thread is taken. Then one thread is let go."""

    async def ask(level):
        if level == "hint":
            return (await thinker.hint("fake", lambda: 1))["move"]
        return await thinker.choose("fake", level, lambda: 1)

    async def crowd():
        gates = [Event() for _ in range(threads)]
        holding = [asyncio.create_task(thinker.choose("fake", "easy", gate.wait)) for gate in gates]
        tasks = [asyncio.create_task(ask(level)) for level in [*levels, *cancelled]]
        try:
            for _ in range(3):
                await asyncio.sleep(0)
            for task in tasks[len(levels) :]:
                task.cancel()
            await asyncio.gather(*tasks[len(levels) :], return_exceptions=True)
            gates[0].set()
            return list(map(float, await asyncio.gather(*tasks[: len(levels)])))
        finally:
            for gate in gates:
                gate.set()
            await asyncio.gather(*holding)

    return asyncio.run(crowd())


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("asked", ["master", "hint"])
def test_the_share_falls_with_the_queue_to_a_floor_and_comes_back(asked, threads):
    thinker = Thinker(threads=threads)
    by_waiting = shares(thinker, [asked] * 100, threads)[::-1]
    stated = {0: 1, 4: 1, 5: 0.8, 8: 0.5, 16: 0.25, 32: 0.125, 49: 0.125}
    assert {waiting: by_waiting[waiting * threads] for waiting in stated} == stated
    assert shares(thinker, [asked], threads) == [1]


def test_plain_levels_and_cancelled_thoughts_hurry_nobody_and_a_steady_bot_just_plays(caplog):
    thinker = Thinker(threads=1)
    assert set(shares(thinker, ["master", *["easy"] * 20])) == {1}
    assert shares(thinker, ["master"], cancelled=["hint"] * 20) == [1]
    assert shares(thinker, ["steady"] * 20) == [1] * 20
    assert caplog.messages == []
    assert shares(thinker, ["master", *["steady"] * 8])[0] == 0.5


def test_the_host_is_told_at_once_and_then_every_ten_minutes_at_most(caplog, monkeypatch):
    thinker = Thinker(threads=1)
    for now, crowd, lines in [(0, 9, 1), (599, 17, 1), (600, 1, 2), (5000, 1, 2)]:
        monkeypatch.setattr(thinking, "monotonic", lambda now=now: now)
        shares(thinker, ["master"] * crowd)
        assert len(caplog.messages) == lines
    assert [message.partition(": ")[2] for message in caplog.messages] == [
        "1 move, with as little as 50% of the budget",
        "15 moves, with as little as 25% of the budget",
    ]
    assert {record.levelname for record in caplog.records} == {"WARNING"}
