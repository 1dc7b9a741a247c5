"""The games for learning agents; see docs/environments.md.

`gymnasium`, `pettingzoo` and `openspiel` need their extras.
"""

from yazdah.adapters.batch import BatchEnv, BatchStep
from yazdah.adapters.encoding import Encoding
from yazdah.adapters.seating import PolicyBot, view_from_wire

__all__ = ["BatchEnv", "BatchStep", "Encoding", "PolicyBot", "view_from_wire"]
