"""An engine that is the expert of an earlier release. It runs with that release's kozyr.

Its argument, if it has one, is the level.
"""

import json
import random
import sys

import kozyr
from kozyr.bots import ExpertBot


def view_in_1_0(view):
    """Release 1.0 reads only whole positions, so any deal of the unseen cards stands in."""
    rules, _, *clauses = view["line"].split("; ")
    named = " ".join(clauses).replace("/", " ").split()
    hidden = {*map(str, kozyr.parse_rules(rules).deal(0).deck)} - {*named}
    while True:
        unseen, filled = random.sample(sorted(hidden), len(hidden)), {}
        for name, *words in sorted(map(str.split, clauses), key=lambda c: c[0] == "face-down"):
            if name == "face-down":  # These cards also have a place in the pile or the captures.
                placed = filled.get("pile", []) + filled.get("captured", [])
                unseen = [card for card in placed if card in hidden]
            filled[name] = [unseen.pop() if word == "??" else word for word in words]
        filled.pop("discard", None)
        line = "; ".join([rules, *(" ".join([name, *words]) for name, words in filled.items())])
        try:
            return kozyr.from_text(line).view(view["seat"])
        except kozyr.PositionError as error:
            if "jack" not in str(error):  # A jack may not end Pişti's deck.
                raise


tracker, level = None, {"level": int(sys.argv[1])} if sys.argv[1:] else {}
for request in map(json.loads, sys.stdin):
    events = request["events"]
    if not hasattr(kozyr, "Tracker"):
        seen = view_in_1_0(request["view"])
    elif events and events[0]["type"] == "start":
        seen = tracker = kozyr.Tracker.from_events(events, request["seat"])
    else:
        tracker.update(events)
    print(ExpertBot(seconds=request["seconds"], **level)(seen), flush=True)
