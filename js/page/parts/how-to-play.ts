// The rules of the table in use, in a few paragraphs.

import { DostKazigiRules, type DurakRules, PistiRules } from "kozyr";
import { settingsOf, valuesOf } from "../state/choices.js";
import type { Details, Key } from "../words.js";
import type { Scene } from "./scene.js";

/** The keys of a paragraph's sentences, with false for one that does not apply. */
type Paragraph = (Key | false)[];
type Text = [Paragraph[], Details];

/** As in "J, A: 1; 2♣: 2". */
function pointList(scene: Scene, table: Readonly<Record<string, number>>): string {
  const groups = new Map<string | number, string[]>();
  for (const [key, points] of Object.entries(table).sort(([, one], [, other]) => one - other)) {
    const symbol = key.length > 1 ? scene.symbols(key) : scene.symbols(`${key}c`).slice(0, -1);
    const worth = symbol === String(points) ? scene.words.say("faceValue") : points;
    groups.set(worth, [...(groups.get(worth) ?? []), symbol]);
  }
  return [...groups].map(([worth, cards]) => `${cards.join(", ")} = ${worth}`).join("; ") || "0";
}

function pisti(scene: Scene, rules: PistiRules): Text {
  const { pistiPoints: pisti, jackPistiPoints: jacks, jackOnLoneCard } = rules;
  const paragraphs: Paragraph[] = [
    ["pisti.play", "pisti.sweep"],
    [
      "pisti.pisti",
      jackOnLoneCard !== "capture" && "pisti.loneJack",
      !rules.lastCardPisti && "pisti.lastCard",
    ],
    [rules.bluff && "pisti.bluff"],
    ["pisti.points", rules.teams && "partners", "pisti.target"],
  ];
  const details = {
    pisti,
    jacks,
    lone: jackOnLoneCard === "pisti" ? pisti : jacks,
    cards: pointList(scene, rules.cardPoints),
    majority: rules.majorityPoints,
    target: rules.target,
  };
  return [paragraphs, details];
}

function durak(scene: Scene, rules: DurakRules): Text {
  const throws = rules.throwers !== "nobody";
  const paragraphs: Paragraph[] = [
    [
      rules.trumps === "none" ? "durak.firstPlain" : "durak.first",
      rules.nextLeader !== "lowest_trump" && `durak.next.${rules.nextLeader}`,
      rules.multiCard ? "durak.leadSeveral" : "durak.leadOne",
      rules.trumps === "none" ? "durak.beatPlain" : "durak.beat",
      !!rules.protectedSuit && "durak.protected",
    ],
    [
      `durak.throw.${rules.throwers}`,
      throws && rules.freeOrder && "durak.freeOrder",
      throws && rules.attackerFirst && "durak.attackerFirst",
      throws && !rules.throwInAfterTake && "durak.notAfterTake",
      rules.attackLimit ? "durak.limit" : "durak.noLimit",
      !!rules.firstDiscardLimit && "durak.firstLimit",
    ],
    [
      rules.transfer && "durak.transfer",
      rules.showTransfer && "durak.show",
      rules.transfer && !rules.firstBoutTransfer && "durak.notFirstBout",
    ],
    [rules.trumpExchange && "durak.exchange"],
    [
      "durak.refill",
      rules.teams ? "durak.teams" : "durak.fool",
      rules.draws && "durak.draw",
      "durak.match",
    ],
  ];
  const details = {
    suit: rules.protectedSuit ? scene.suit(rules.protectedSuit) : "",
    limit: rules.attackLimit ?? "",
    first: rules.firstDiscardLimit ?? "",
    hand: rules.handSize,
  };
  return [paragraphs, details];
}

function dostKazigi(scene: Scene, rules: DostKazigiRules): Text {
  const paragraphs: Paragraph[] = [
    [
      rules.stackLays ? "dost.stack" : "dost.lay",
      rules.mustMatch !== "no" && `dost.must.${rules.mustMatch}`,
    ],
    [`dost.stake.${rules.deliver}`],
    [
      `dost.handOn.${rules.deliver}`,
      rules.carry === "run" && "dost.run",
      rules.cameFrom === "giver" && "dost.giver",
    ],
    ["dost.penalties", rules.teams && "partners", "dost.match"],
  ];
  return [paragraphs, { cards: pointList(scene, rules.penalties) }];
}

export function howToPlay(scene: Scene): string[] {
  const { rules } = scene.view;
  const [paragraphs, details] =
    (rules instanceof PistiRules && pisti(scene, rules)) ||
    (rules instanceof DostKazigiRules && dostKazigi(scene, rules)) ||
    durak(scene, rules as DurakRules);
  const sentences = (keys: Paragraph) =>
    keys.flatMap((key) => (key ? scene.words.say(key, details) : []));
  return paragraphs.map((keys) => sentences(keys).join(" ")).filter(Boolean);
}

/** Each option that is not the usual one, by its label. A table of points has its paragraph. */
export function changedOptions({ view: { rules }, words }: Scene): string[] {
  const settings = settingsOf(rules);
  return rules.describeOptions(words.language).flatMap((option) => {
    const text = settings[option.name];
    if (text === undefined || option.type === "points") return [];
    const value =
      option.type === "bool"
        ? words.say(text === "true" ? "yes" : "no")
        : valuesOf(option)?.find(([each]) => each === text)?.[1];
    return `${option.label}: ${value ?? text}`;
  });
}
