// A position from one seat's side, labels with names, and refusals for a form.

import assert from "node:assert/strict";
import { test } from "node:test";
import { parseRules, Tracker, viewFromDict, viewFromText } from "kozyr";
import { analyse } from "kozyr/search";

const LINE = "durak; seat 1; hands ?? ?? ?? / 7d Kd Ah; trump h; stock ?? 6h; table 9d";

test("a view's line leaves the forgotten cards unseen", () => {
  const view = viewFromText(LINE);
  assert.deepEqual([view.unseen.length, view.sample(1).discard.length], [31, 27]);
  assert.equal(viewFromDict(JSON.parse(JSON.stringify(view))).toText(), view.toText());
  assert.throws(() => viewFromText(`${LINE}; discard Kd`), /K♦ is in both/);
  assert.ok([...analyse(view, { iterations: 200, seed: 1 }).values()].every(({ exact }) => !exact));
});

test("a tracker follows play from a view, and is saved as its events", () => {
  const tracker = Tracker.fromView(viewFromText(LINE));
  tracker.push("beat:Kd");
  tracker.push("Ks");
  assert.equal(tracker.view.unseen.length, 30);
  const again = Tracker.fromEvents(JSON.parse(JSON.stringify(tracker.events())), 1);
  assert.equal(again.view.toText(), tracker.view.toText());
  assert.deepEqual(again.events(3), tracker.events().slice(3));
  assert.equal(again.sample(1, { history: true }).history.length, 2);
});

test("a label takes names, unless they are shared", () => {
  const move = parseRules("dost-kazigi").move("3h:2-1");
  assert.equal(move.label("en", { names: ["A", "B", "C", "D"] }), "3♥: C's pile → B");
  assert.equal(move.label("en", { names: ["B", "B", "C", "D"] }), "3♥: C's pile → seat 1");
});

test("a refusal of rules names the options at fault", () => {
  assert.throws(
    () => parseRules("durak attacker_first=true"),
    (error) => {
      assert.deepEqual(error.options, ["attacker_first", "free_order"]);
      assert.match(error.message, /^attacker_first needs/);
      assert.match(error.messageIn("ru"), /«Первым подкидывает заходящий»/);
      return true;
    },
  );
});
