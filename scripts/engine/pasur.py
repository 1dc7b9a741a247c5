"""Pasur's part of the engine."""

from dataclasses import asdict

from numba import from_dtype

from scripts.engine.exports import FLOAT, INT, Exports, array, constants_in
from yazdah import cards
from yazdah.games.pasur import opening, scoring
from yazdah.games.pasur.bots import heuristics, levels, opponent_model, stakes
from yazdah.games.pasur.bots.network import weights, workspace
from yazdah.games.pasur.bots.search import decision, race, reading, rollouts
from yazdah.games.pasur.kernels import bitsets, turns
from yazdah.games.pasur.kernels.state import KERNEL_STATE
from yazdah.games.pasur.positions import completions, conflicts, ranking
from yazdah.games.pasur.review import analyst, findings, parts, playouts, proofs, reasons, winning
from yazdah.games.pasur.solver import alpha_beta, children, layout, transpositions

_RECORDS = {
    "state": KERNEL_STATE,
    "network": weights.NETWORK,
    "workspace": workspace.WORKSPACE,
    "reading": reading.READING,
    "level": decision.LEVEL,
    "runner": race.RUNNER,
    "playout": playouts.PLAYOUT,
    "solving": layout.WORKSPACE,
    "transpositions": transpositions.TABLE,
    "tree": children.TREE,
}
STATE, NETWORK, WORK, READING, LEVEL, _, _, SOLVING, TABLE, TREE = map(from_dtype, _RECORDS.values())
RACE = array(race.RUNNER), array("f8", 2), array(KERNEL_STATE)


def _level(bot: levels.SearchBot, players: int) -> dict[str, object]:
    own = bot._at_table(players)
    seed = str(levels._FIXED_SEED) if isinstance(bot, levels.MixingBot) else None
    return {**asdict(own), "temperature": own.temperature, "seed": seed}


EXPORTS = Exports(
    kernels={
        bitsets.card_points: (INT, INT),
        bitsets.clears: (INT, INT),
        bitsets.takers: (INT,),
        turns.begin: (STATE,),
        turns.play: (STATE, INT),
        turns.points: (STATE, INT),
        turns.sure_points: (STATE, INT),
        turns.sur_goes_to: (STATE, INT),
        heuristics.easy_gain: (STATE, INT),
        heuristics.margin: (STATE, INT),
        opponent_model.like_cards: (STATE, INT),
        opponent_model.list_choices: (STATE, WORK),
        stakes.match_stake: (STATE, INT, FLOAT, INT, WORK),
        reading.replay: (READING, NETWORK, WORK),
        rollouts.sample_worlds: (READING, array(KERNEL_STATE), INT, NETWORK, WORK),
        race.weigh: (READING, *RACE, NETWORK, WORK),
        decision.decide: (READING, LEVEL, *RACE, array("f8"), NETWORK, WORK),
        playouts.play_out: (array(playouts.PLAYOUT), INT, INT, NETWORK, WORK),
        alpha_beta.best_gain: (SOLVING, TABLE, TREE, STATE),
    },
    imports=[race.has_time],
    records=_RECORDS,
    constants={
        "levels": {
            name: {"two": _level(bot, 2), "more": _level(bot, 3)} for name, bot in levels.LEVELS.items()
        },
        **constants_in(
            cards, bitsets, turns, opening, scoring, race, stakes, completions, conflicts, ranking
        ),
        **constants_in(analyst, findings, parts, playouts, proofs, reasons, winning),
    },
)
