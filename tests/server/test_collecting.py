import gc
import weakref

from yazdah.server.collecting import Collector


class Cycle:
    def __init__(self):
        self.itself = self


def test_young_garbage_goes_at_once_and_old_garbage_once_memory_has_grown(monkeypatch):
    def pass_seconds(seconds, blocks):
        monkeypatch.setattr("sys.getallocatedblocks", lambda: blocks)
        for _ in range(seconds):
            collector.pass_a_second()

    collector, kept = Collector(), Cycle()
    gc.disable()
    try:
        young, old = weakref.ref(Cycle()), weakref.ref(kept)
        pass_seconds(6, blocks=100)
        assert young() is None
        del kept
        pass_seconds(60, blocks=100)
        pass_seconds(60, blocks=110)
        assert old() is not None
        pass_seconds(60, blocks=200)
        assert old() is None
    finally:
        gc.enable()
