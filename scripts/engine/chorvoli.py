"""Chor Voli's part of the engine."""

from dataclasses import asdict

from numba import types

from scripts.engine.exports import BOOL, FLOAT, INT, Exports, array, constants_in
from yazdah.games.chorvoli import positions
from yazdah.games.chorvoli.bots import levels, stakes, styles
from yazdah.games.chorvoli.kernels import arrangements, closing, search, workspace, worlds
from yazdah.games.chorvoli.review import analyst, reasons, winning

_WORKSPACE = workspace.new_workspace().dtype
WORK, LEVELS, STYLES, THEIRS = array(_WORKSPACE), array("i2", 3), array("i8", 3), array("i8", 3)
FUTURES = array("i8", 2), array("f8")

EXPORTS = Exports(
    kernels={
        arrangements.list_candidates: (INT, LEVELS, BOOL, WORK),
        worlds.sample_worlds: (INT, LEVELS, STYLES, INT, WORK, array("i8", 2), THEIRS),
        worlds.play_showdowns: (array("i8", 2), THEIRS, INT, BOOL, array("i1", 3)),
        closing.winning_chance: (types.UniTuple(INT, 4), *FUTURES),
        closing.fill_closing_stakes: (array("i8"), *FUTURES, array("f8")),
        search.search: (
            *(INT, INT, BOOL, BOOL, LEVELS, STYLES),
            *(array("f8", 4), FLOAT, INT, WORK, THEIRS, array("i8")),
        ),
    },
    records={"workspace": _WORKSPACE},
    constants={
        "levels": {name: asdict(bot) for name, bot in levels.LEVELS.items()},
        **constants_in(stakes, styles, analyst, reasons, winning, positions),
    },
)
