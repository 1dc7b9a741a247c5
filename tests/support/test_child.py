import os
import signal
import subprocess
import sys

import pytest

from yazdah.support.child import Child, ChildDied, tell_parent

PARENT = """
import os
from yazdah.support.child import Child

if __name__ == "__main__":
    child = Child(niceness=2)
    print(child.call(os.nice, 0) - os.nice(0), flush=True)
    child.call(exec, "print('busy', flush=True)\\nwhile True: pass")
"""


def test_a_child_returns_and_raises_what_the_function_does_and_ignores_ctrl_c():
    with Child() as child:
        with pytest.raises(ValueError, match="eleven"):
            child.call(int, "eleven")
        os.kill(child.call(os.getpid), signal.SIGINT)
        assert child.call(divmod, 11, 4) == (2, 3)
    assert not child.alive


def test_a_child_tells_its_news_before_its_answer():
    heard = []
    with Child(1, heard.append) as child:
        assert (child.call(tell_parent, (1, 2)), child.call(divmod, 11, 4)) == (None, (2, 3))
    assert heard == [(1, 2)]


def test_a_background_child_leaves_later_processes_their_current_folder():
    with Child(niceness=1):
        said = subprocess.check_output([sys.executable, "-c", "import sys; print(sys.flags.safe_path)"])
    assert said.strip() == b"False"


def test_a_death_is_told_to_every_later_call():
    with Child() as child:
        for _ in range(2):
            with pytest.raises(ChildDied):
                child.call(os._exit, 3)


def test_a_background_child_is_not_misled_by_the_folder_and_ends_silently_with_its_parent(tmp_path):
    (tmp_path / "parent.py").write_text(PARENT)
    (folder := tmp_path / "current").mkdir()
    (folder / "signal.py").write_text("raise SystemExit('shadowed')")
    command, pipe = [sys.executable, tmp_path / "parent.py"], subprocess.PIPE
    with subprocess.Popen(command, cwd=folder, stdout=pipe, stderr=pipe, text=True) as parent:
        started = parent.stdout.readline(), parent.stderr.readline()
        parent.kill()
        # The child shares these pipes, so this returns only once it is gone.
        assert (started, parent.communicate(timeout=60)) == (("2\n", "busy\n"), ("", ""))
