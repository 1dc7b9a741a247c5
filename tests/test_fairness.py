import hashlib
import re
import tomllib
from itertools import count

import pytest

from tests.commands import ROOT, json_lines, yazdah

FORMATS = ROOT / "tests" / "formats"
SERVED = FORMATS / "record-1-pasur.toml"
PROOF = tomllib.loads(SERVED.read_text())["fairness"]


def documented_deck(record, number):
    """docs/fairness.md, followed without any of the package's code."""
    proof = record["fairness"]
    hashes = (
        hashlib.sha256(f"yazdah:{proof['seed']}:{','.join(proof['nonces'])}:{number}:{block}".encode())
        for block in count()
    )
    words = (int(word, 16) for digest in hashes for word in re.findall(".{8}", digest.hexdigest()))

    def below(n):
        return next(word for word in words if word < 2**32 - 2**32 % n) % n

    def shuffle(cards):
        for i in reversed(range(1, len(cards))):
            j = below(i + 1)
            cards[i], cards[j] = cards[j], cards[i]
        return cards

    while True:
        deck = shuffle([rank + suit for rank in "A23456789TJQK" for suit in "CDHS"])
        if record["game"] == "chorvoli":
            return deck
        first = 4 * len(record["players"])
        hands, pool, stock = deck[:first], deck[first : first + 4], deck[first + 4 :]
        jacks = [place for place in range(4) if pool[place][0] == "J"]
        if record["rules"] == "basic":
            for place in jacks:
                while pool[place][0] == "J":
                    pool[place], *stock = shuffle([pool[place], *stock])
            return hands + pool + stock
        if len(jacks) == 1:
            jack, pool[jacks[0]] = pool[jacks[0]], stock.pop(0)
            stock.insert(below(len(stock) + 1), jack)
        ranks = [card[0] for card in pool]
        if "J" not in ranks and max(map(ranks.count, "QK")) < 3:
            return hands + pool + stock


@pytest.mark.parametrize("path", sorted(FORMATS.glob("record-*.toml")), ids=lambda path: path.name)
def test_the_documented_procedure_gives_the_servers_decks(path):
    record = tomllib.loads(path.read_text())
    assert hashlib.sha256(record["fairness"]["seed"].encode()).hexdigest() == record["fairness"]["commitment"]
    decks = [recorded["deck"].split() for recorded in record["rounds"]]
    assert decks == [documented_deck(record, number + 1) for number in range(len(decks))]


def test_a_served_record_verifies_against_what_a_player_saw():
    seen = ["--commitment", PROOF["commitment"], "--nonce", PROOF["nonces"][0]]
    assert yazdah("verify", SERVED, *seen).returncode == 0
    assert "not the one that you saw" in yazdah("verify", SERVED, "--commitment", "0" * 64).stderr
    assert "your nonce" in yazdah("verify", SERVED, "--nonce", "abc").stderr


def test_verify_names_what_was_altered(tmp_path):
    text = SERVED.read_text()
    second = tomllib.loads(text)["rounds"][1]
    deck, last_move = second["deck"].split(), second["moves"][-1]
    alterations = {
        "the seed was altered": text.replace(PROOF["seed"], PROOF["seed"][::-1]),
        "the commitment was altered": text.replace(PROOF["commitment"], PROOF["commitment"][::-1]),
        "a nonce was altered": text.replace(PROOF["nonces"][0], "ff"),
        "the deck of round 2 was altered": text.replace(
            second["deck"], " ".join([deck[1], deck[0], *deck[2:]])
        ),
        "the moves of round 2 were altered": text.replace(
            f'"{second["moves"][-2]}", "{last_move}"]', f'"{last_move}"]'
        ),
        "the players were altered": text.replace("Sara", "Mina"),
        "the rules or options were altered": text.replace("[options]", "[options]\nten_of_diamonds = 1"),
        "it has no seed": re.sub("seed = .*", "", text),
        "it has no [fairness] section": text.partition("[fairness]")[0],
    }
    files = [tmp_path / f"{number}.toml" for number in range(len(alterations))]
    for file, altered in zip(files, alterations.values(), strict=True):
        file.write_text(altered)
    done = yazdah("verify", "--json", *files)
    assert done.returncode == 1
    for fault, line in zip(alterations, json_lines(done), strict=True):
        assert fault in line["error"]
