"""For the authors of variants: test one rule's behaviour, and check that it keeps the contract.

Nothing here needs pytest. A failure is an `AssertionError` that says what went wrong.
"""

from ._contract import check_variant
from ._scenario import Scenario, given

__all__ = ["Scenario", "check_variant", "given"]
