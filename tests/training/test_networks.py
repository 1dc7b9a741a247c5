"""The trainer's loop, optimiser and files. Self-play is replaced, since it takes long to compile."""

import numpy as np
import pytest

from training.pasur import networks
from yazdah.games.pasur.bots.network.weights import VERSION


@pytest.fixture(autouse=True)
def small_training(monkeypatch):
    """One small matrix is pulled towards noisy ones."""

    def self_play(state, network, gradient, work, samples, positions):
        state["rng"] += 1
        if state["rng"] in interruptions:
            interruptions.clear()
            raise KeyboardInterrupt
        gradient["belief"] = network["belief"] - np.random.default_rng(state["rng"]).normal(1, 0.1, (65, 16))
        return 1, 0.0

    interruptions = []
    monkeypatch.setattr(networks, "self_play", self_play)
    monkeypatch.setattr(networks, "matrices", lambda network: [network["belief"]])
    monkeypatch.setattr(networks, "STEPS_A_CHECKPOINT", 50)
    return interruptions


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, small_training, capsys):
    out = tmp_path / "two.npz"
    words = ["two", "--positions", "0.2", "--batch", "1000", "--rate", "0.7", "--out", str(out)]
    networks.main(words)
    whole = dict(np.load(out))
    # They began about 1 away.
    assert np.abs(whole["weights"][-65 * 16 :] - 1).mean() < 0.4
    assert whole["version"] == VERSION
    out.unlink()

    small_training.append(networks.Run("two", None, 0).states["rng"][0] + np.uint64(120))
    with pytest.raises(KeyboardInterrupt):
        networks.main(words)
    with pytest.raises(SystemExit):
        networks.main([*words, "--seed", "1"])
    assert "is of another run" in capsys.readouterr().err
    networks.main(words)
    assert capsys.readouterr().out.split()[0] == "75%"
    assert np.array_equal(np.load(out)["weights"], whole["weights"])
    assert list(tmp_path.iterdir()) == [out]

    networks.main(["two", "--history", "--out", str(out)])
    assert "python -m training.pasur.networks two --positions 0.2" in capsys.readouterr().out
