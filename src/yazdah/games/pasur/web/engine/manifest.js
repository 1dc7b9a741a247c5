// Written by `python -m scripts.engine`: change the Python, and run that.

export const built = {
  from: "e7d5fe322f7de54653eddfa7e33ef8f006aacb13c995dd1069338d46e60b07bb",
  to: "7a39d7579004fc3dcffc17ca959048cea03fad8ea39c91ef93b53a862e5fb7da",
};

export const signatures = {
  card_points: ["i8", "int64", "int64"],
  clears: ["?", "int64", "int64"],
  takers: ["i8", "int64"],
  begin: [null, "record"],
  play: [null, "record", "int64"],
  points: ["i8", "record", "int64"],
  sure_points: ["i8", "record", "int64"],
  sur_goes_to: ["i8", "record", "int64"],
  easy_gain: ["f8", "record", "int64"],
  margin: ["f8", "record", "int64"],
  like_cards: ["i8", "record", "int64"],
  list_choices: ["i8", "record", "record"],
  match_stake: ["f8", "record", "int64", "float64", "int64", "record"],
  replay: [null, "record", "record", "record"],
  sample_worlds: [null, "record", "array", "int64", "record", "record"],
  weigh: [null, "record", "array", "array", "array", "record", "record"],
  decide: [null, "record", "record", "array", "array", "array", "array", "record", "record"],
  play_out: [null, "array", "int64", "int64", "record", "record"],
  best_gain: ["i8", "record", "record", "record", "record"],
};

export const layouts = {
  state: {"size": 344, "fields": {"pool": [0, "i8"], "hands": [8, "i8", 4], "piles": [40, "i8", 4], "surs": [72, "i8", 4], "beliefs": [104, "i8", 4], "greedy": [136, "i8"], "seat": [144, "i8"], "played": [152, "i8"], "dealt": [160, "i8"], "last_taker": [168, "i8"], "over": [176, "i8"], "rng": [184, "u8"], "leader": [192, "i8"], "scores": [200, "i8", 4], "players": [232, "i8"], "sides": [240, "i8"], "target": [248, "i8"], "ten_of_diamonds": [256, "i8"], "sur_points": [264, "i8"], "sur_limit": [272, "i8"], "last_deal_sur": [280, "i1"], "surs_cancel": [281, "?"], "clubs_to_third": [282, "?"], "early_finish": [283, "?"], "redeal": [284, "?"], "deck": [285, "i1", 52]}},
  network: {"size": 1141056, "fields": {"first": [0, "f4", 232704], "reader": [1079808, "f4", 14272], "belief": [1136896, "f4", 1040]}},
  workspace: {"size": 900216, "fields": {"wide": [0, "f4", 256], "middle": [1024, "f4", 32], "narrow": [1152, "f4", 32], "reading": [1280, "f4", 64], "logs": [1536, "f4", 16], "gains": [1600, "f4", 16], "appeal": [1664, "f4", 16], "weights": [1728, "f4", 16], "shares": [1792, "f4", 16], "risks": [1856, "f4", 16], "inputs": [1920, "f4", 112], "rows": [2368, "i2", 112], "count": [2592, "i8"], "hauls": [2600, "f8", 21], "later_hauls": [2768, "f8", 21], "captures": [2936, "i8", 1024], "moves": [11128, "i8", 1024], "values": [19320, "f8", 1024], "trial": [27512, "state", 1], "line": [27856, "state", 1], "ending": [28200, "state", 9], "ending_moves": [31296, "i8", 8192], "for_match": [96832, "?"], "away_scale": [96840, "f8"], "gains_to_come": [96848, "f8", 4], "equity": [96880, "f4", 4225], "caching": [113780, "?"]}},
  reading: {"size": 676080, "fields": {"before": [0, "state", 49], "moves": [16856, "i8", 48], "plays": [17240, "i8"], "key": [17248, "u8"], "greed": [17256, "f8", 4], "temperatures": [17288, "f8", 8], "evidence": [17352, "f8", 6], "forms": [17400, "i8"], "place": [17408, "f8"], "form_hands": [17416, "i8", 27405], "form_bounds": [236656, "f8", 54810], "hands": [675136, "i8", 4], "fits": [675168, "f8", 8], "unseen": [675232, "i8"], "held": [675240, "i8"], "cards": [675248, "i8", 52], "holders": [675664, "i8", 52]}},
  level: {"size": 32, "fields": {"breadth": [0, "f8"], "trust": [8, "f8"], "blur": [16, "f8"], "temperature": [24, "f8"]}},
  runner: {"size": 64, "fields": {"move": [0, "i8"], "prior": [8, "f8"], "running": [16, "?"], "watched": [17, "?"], "worlds": [24, "i8"], "value": [32, "f8"], "rival": [40, "i8"], "loss": [48, "f8"], "error": [56, "f8"]}},
  playout: {"size": 800, "fields": {"end": [0, "state"], "moves": [344, "i8", 48], "surs": [728, "i1", 48], "turns": [776, "i8"], "in_deal": [784, "i8"], "leftovers": [792, "i8"]}},
  solving: {"size": 71632, "fields": {"ten": [0, "i8"], "surs_matter": [8, "i8"], "every_place": [16, "i8"], "nodes": [24, "i8"]}},
  transpositions: {"size": 2228224, "fields": {"tags": [2097152, "u1", 131072]}},
  tree: {"size": 866304, "fields": {}},
};

export const presets = {
  basic: {"teams": false, "target": 62, "ten_of_diamonds": 0, "sur_points": 5, "last_deal_sur": "score", "surs_cancel": false, "sur_limit": 0, "clubs_tie": "nobody", "early_finish": false, "opening": "replace"},
  traditional: {"teams": true, "target": 62, "ten_of_diamonds": 3, "sur_points": 5, "last_deal_sur": "none", "surs_cancel": true, "sur_limit": 50, "clubs_tie": "third", "early_finish": true, "opening": "redeal"},
};

export const judging = {
  engine: "pasur-4",
  leastMistake: 1.0,
  plainLevel: "easy",
  strongestLevel: "master",
  coaching: {"STANDARD_ERRORS": 3, "LEAST_WIN_LOSS": 0.01, "LEAST_STAKE": 0.25, "LEAST_LEAD": 0.5, "PLAIN_DRAWS": 12},
  positions: {"LEAST_DOUBT": 0.001, "LEAST_WIN_LOSS": 0.01, "STANDARD_ERRORS": 2},
};

export const constants = {
  levels: {"medium": {"two": {"worlds": 2, "breadth": 3.0, "trust": 1, "blur": 1.5, "temperature": 0.0, "seed": null}, "more": {"worlds": 2, "breadth": 3.0, "trust": 1, "blur": 1.5, "temperature": 0.0, "seed": null}}, "hard": {"two": {"worlds": 8, "breadth": 2.0, "trust": 8, "blur": 0.4, "temperature": 0.0, "seed": null}, "more": {"worlds": 8, "breadth": 2.0, "trust": 8, "blur": 0.4, "temperature": 0.0, "seed": null}}, "master": {"two": {"worlds": 1024, "breadth": 2.0, "trust": 32, "blur": 0.0, "temperature": 0.04, "seed": "11400714819323198485"}, "more": {"worlds": 2048, "breadth": Infinity, "trust": 8, "blur": 0.0, "temperature": 0.04, "seed": "11400714819323198485"}}},
  cards: {"ACE": 1, "JACK": 11, "QUEEN": 12, "KING": 13},
  bitsets: {"EVERY_CARD": 4503599627370495, "CLUBS": 300239975158033, "ACES": 15, "NUMBERS": 1099511627775, "JACKS": 16492674416640, "QUEENS": 263882790666240, "KINGS": 4222124650659840, "TWO_OF_CLUBS": 16, "TEN_OF_DIAMONDS": 137438953472, "JACK": 10, "CARD_SHIFT": 52, "MOST_MOVES": 1024},
  turns: {"PLAYS": 48, "POINTS_A_ROUND": 17, "SCORE": 0, "CANCEL": 1, "NONE": 2},
  opening: {"HAND_SIZE": 4, "PLAYS_A_ROUND": 48, "POOL_SIZE": 4},
  scoring: {"CLUBS_POINTS": 7, "CLUBS_MAJORITY": 7},
  race: {"BATCH": 32, "CLEARLY": 2.0, "CLOSE": 0.03, "DOUBT": 6.0},
  stakes: {"VARIANCE": 4.0, "MATCH": 30.0, "ASIDE": 2.0, "HALF_ASIDE": 20.0, "SURS_A_ROUND": 0.6},
  completions: {"OUTLASTS": 0.7, "TRIES": 300, "TABLE": 9},
  conflicts: {"ELEVEN": 11},
  ranking: {"COMPLETIONS": 48, "WORLDS": 1536, "FEWEST_WORLDS": 4, "PLAYOUTS": 4608},
  analyst: {"WORLDS": 1536},
  findings: {"LEAST_CHANGE": 0.03, "LEAST_SHARE": 0.4, "LEAST_GAP": 0.1, "CLEAR_PART": 0.5, "MOST_NAMED": 3, "CLEARLY": 2.5},
  parts: {"ALL_CLUBS": 13, "CLEARLY": 1.5, "MOST_BATCHES": 4, "POOLED_BATCHES": 2},
  playouts: {"BATCH": 128, "NEAR": 3},
  proofs: {"LIKELY": 0.12},
  reasons: {"LEAST_LOSS": 0.25, "MOST_RIVALS": 3},
  winning: {"LONGEST": 62},
};
