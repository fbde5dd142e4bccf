// The score sheet.

import { Pisti } from "kozyr";
import { useMemo } from "preact/hooks";
import type { InScene } from "./scene.js";

const PISTI_PARTS = ["card_points", "bonus", "majority"] as const;

/** With `last`, of the deals it has only the latest. */
export function Sheet({ scene, last }: InScene & { last?: boolean }) {
  const { words, view, sitting, frame } = scene;
  const [{ sides }, { score_sheet: lines, totals }] = [view.rules, frame.match];
  const games = useMemo(() => sitting.match.games(), [sitting, lines.length]);
  const row = (label: string, scores: number[], look?: string) => (
    <tr key={label} class={look}>
      <th scope="row">{label}</th>
      {sides.map(([seat]) => (
        <td key={seat}>{scores[seat]}</td>
      ))}
    </tr>
  );
  const deals = lines.map(({ scores }, at) => {
    const game = games[at];
    const parts = game instanceof Pisti ? game.scoreBreakdown() : undefined;
    return (
      <tbody key={at}>
        {row(words.say("dealNumber", { number: at + 1 }), scores)}
        {parts &&
          PISTI_PARTS.map((part) =>
            row(
              words.say(`sheet.${part}`),
              parts.map((score) => score[part]),
              "part",
            ),
          )}
      </tbody>
    );
  });
  return (
    <table>
      <thead>
        <tr>
          <td />
          {sides.map((side) => (
            <th key={side[0]} scope="col">
              {side.map((seat) => (
                <bdi key={seat}>{scene.name(seat)}</bdi>
              ))}
            </th>
          ))}
        </tr>
      </thead>
      {last ? !frame.match.over && deals.at(-1) : deals}
      <tfoot>{row(words.say(view.rules.name === "durak" ? "sheet.fool" : "total"), totals)}</tfoot>
    </table>
  );
}
