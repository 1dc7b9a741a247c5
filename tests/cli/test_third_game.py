"""A game with one preset and nothing optional: each command works, or says in one line why it cannot."""

from tests.commands import json_lines, yazdah


def test_it_is_played_resumed_and_replayed_but_not_solved_or_reviewed(third_game, tmp_path):
    def run(*words, typed=""):
        return yazdah(*words, typed=typed, env=third_game)

    path = tmp_path / "match.toml"
    started = run("play", "tricks", "--cards", 2, "--seed", 1, "--save", path, typed="help\nhint\n1\n")
    assert "Hint: " in started.stdout
    assert json_lines(run("hint", path, "--json"))[0]["seat"] == 0
    for command, cause in [("solve", "Tricks cannot be solved"), ("review", "Tricks has no review")]:
        done = run(command, path)
        assert (done.returncode, done.stderr.count("\n"), cause in done.stderr) == (1, 1, True)
    assert "Winner" in run("play", "resume", path, typed="1\n" * 9).stdout
    assert "Winner" in run("replay", path, "--hands").stdout


def test_the_arena_offers_it_and_plays_it_on_several_processes(third_game):
    assert "pasur, chorvoli or tricks" in yazdah("arena", "--help", env=third_game).stdout
    words = ["arena", "tricks", "easy", "random", "--matches", 4, "--jobs", 2, "--json"]
    assert json_lines(yazdah(*words, env=third_game))[0]["games"] == 8
    refused = yazdah(*words, "--rules", "traditional", env=third_game)
    assert 'unknown rules "traditional"; choose basic' in refused.stderr
