"""An engine that is the expert of release 1.1 or a later one. It runs with that release's kozyr.

Its argument, if it has one, is the level.
"""

import json
import sys

import kozyr
from kozyr.bots import ExpertBot

tracker, level = None, {"level": int(sys.argv[1])} if sys.argv[1:] else {}
for request in map(json.loads, sys.stdin):
    events = request["events"]
    if events and events[0]["type"] == "start":
        tracker = kozyr.Tracker.from_events(events, request["seat"])
    else:
        tracker.update(events)
    print(ExpertBot(seconds=request["seconds"], **level)(tracker), flush=True)
