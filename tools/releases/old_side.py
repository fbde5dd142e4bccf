"""Runs on the release: `old_side GAMES` prints a line of JSON for each case, and all it saw."""

import json
import sys

from . import adapter_parts, stored_parts
from .cases import random_case
from .parts import PARTS, observe

if __name__ == "__main__":
    for number in range(int(sys.argv[1])):
        case = random_case(number)
        case.stored = stored_parts.written(case) | adapter_parts.written(case)
        print(json.dumps([vars(case), {part: observe(part, case) for part in PARTS}]))
