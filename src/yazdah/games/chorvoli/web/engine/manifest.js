// Written by `python -m scripts.engine`: change the Python, and run that.

export const built = {
  from: "a10a714760196d470e4b79044f1bfb99e8f595d5314ed41d214fb2e54d6883ce",
  to: "d23f5d7faff751f80538f3e8ff8fedff260fe1cdc8d4ca06510e264c4166267a",
};

export const signatures = {
  list_candidates: ["i8", "int64", "array", "bool", "array"],
  sample_worlds: ["i8", "int64", "array", "array", "int64", "array", "array", "array"],
  play_showdowns: [null, "array", "array", "int64", "bool", "array"],
  winning_chance: ["f8", "tuple", "array", "array"],
  fill_closing_stakes: [null, "array", "array", "array", "array"],
  search: ["i8", "int64", "int64", "bool", "bool", "array", "array", "array", "float64", "int64", "array", "array", "array"],
};

export const layouts = {
  workspace: {"size": 579272, "fields": {"unseen": [0, "i8", 39], "cards": [312, "u8", 13], "found": [416, "i4", 287], "groups": [1564, "i4", 286], "starts": [2708, "u2", 586], "holding": [3880, "i8", 80], "untried": [4520, "i8", 20], "candidates": [4680, "i8", 8192], "hands": [70216, "i8", 144], "running": [71368, "i8", 2048], "mine": [87752, "i8", 8192], "takers": [153288, "i1", 393216], "sums": [546504, "f8", 2048], "squares": [562888, "f8", 2048]}},
};

export const presets = {
  basic: {"ties": "later", "kickers": false, "threes_high": false, "fewer_groups": false, "winner_deals": false, "rounds": 8},
  traditional: {"ties": "earlier", "kickers": true, "threes_high": false, "fewer_groups": true, "winner_deals": true, "rounds": 8},
};

export const judging = {
  engine: "chorvoli-2",
  leastMistake: 0.15,
  plainLevel: "easy",
  strongestLevel: "master",
  coaching: {"STANDARD_ERRORS": 3, "LEAST_WIN_LOSS": 0.01, "LEAST_STAKE": 0.25, "LEAST_LEAD": 0.5, "PLAIN_DRAWS": 12},
  positions: {"LEAST_DOUBT": 0.001, "LEAST_WIN_LOSS": 0.01, "STANDARD_ERRORS": 2},
};

export const constants = {
  levels: {"medium": {"worlds": 12, "fondness": 0.8}, "hard": {"worlds": 32, "fondness": 0.3}, "master": {"worlds": 9600, "fondness": 0.0}},
  stakes: {"CLOSING_ROUNDS": 3},
  styles: {"LEVEL_BITS": 10, "DUTY_TO_LAY": 1125899906842624},
  analyst: {"WORLDS": 2400},
  reasons: {"LEAST_PERCENT": 4},
  winning: {"LISTED_ROUNDS": 3, "DRAWS": 8000},
  positions: {"LEAST_EXPLAINED": 0.02},
};
