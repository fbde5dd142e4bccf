"""Runs on the new build: replays the cases that old_side prints, and reports what differs."""

import json
import sys
import traceback
from typing import Any

from .cases import Case
from .differences import Difference, first_difference
from .parts import ACROSS_RELEASES, observe
from .report import Report


def check(part: str, case: Case, old: list[list[Any]], report: Report) -> None:
    title = f"`{case.line}`, seed {case.seed}, dealer {case.dealer}\n"
    try:
        difference = first_difference(old, observe(part, case))
    except Exception as error:  # Where the release raised nothing, any part is broken by that.
        raised = Difference(traceback.format_exc(limit=-2).strip(), "no error", error)
        report.add(part, len(old), raised, True, title)
    else:
        report.add(part, len(old), difference, part in ACROSS_RELEASES, title)


if __name__ == "__main__":
    report = Report(strict="--strict" in sys.argv)
    for fields, parts in map(json.loads, sys.stdin):
        for part, old in parts.items():
            check(part, Case(**fields), old, report)
    print(report)
    sys.exit(report.failed())
