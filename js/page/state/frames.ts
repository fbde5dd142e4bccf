// The moments at which the table is drawn. A frame has only what one seat may know.

import type { Event, Game, Match, MatchDict, View } from "kozyr";

type MoveEvent = Extract<Event, { type: "move" }>;

export interface Frame {
  view: View;
  /** Of this deal, up to this moment. */
  events: Event[];
  match: MatchDict;
  /** The plies after which the seat had made a choice, and those that were passes made for it. */
  choices: number[];
  forcedPasses: number[];
  /** What led here, and the events that are new with it. */
  cause: "resume" | "deal" | "move" | "undo";
  news: Event[];
  /** A move that lies on the table of `view`, before what follows from it is shown. */
  played?: MoveEvent;
}

/** The events that take cards off the table, or bring new ones. */
const CLOSING = ["discard", "pick_up", "capture", "sweep", "penalty", "deal", "draw", "score"];

/** With nothing to throw in, the person is not asked. */
export function mustPass(view: View): boolean {
  return view.turn === view.seat && view.legalMoves().join() === "pass";
}

function ownMoves(game: Game, seat: number): Pick<Frame, "choices" | "forcedPasses"> {
  const [choices, forcedPasses]: number[][] = [[], []];
  const earlier = game.copy({ history: true });
  for (const [mover, move] of game.history.reverse()) {
    const { ply } = earlier;
    earlier.pop();
    if (mover !== seat) continue;
    (move.kind === "pass" && mustPass(earlier.view(seat)) ? forcedPasses : choices).unshift(ply);
  }
  return { choices, forcedPasses };
}

export function frameOf(match: Match, seat: number, cause: Frame["cause"], told = Infinity): Frame {
  const { game } = match;
  const events = game.events(seat);
  const news = events.slice(told);
  return {
    view: game.view(seat),
    events,
    match: match.toDict(),
    ...ownMoves(game, seat),
    cause,
    news,
  };
}

export function closesTable(frame: Frame): boolean {
  return frame.news.some((event) => CLOSING.includes(event.type));
}

/** Split the frame after a move in two: the move alone, and then what follows from it. */
export function split(before: Frame, after: Frame): [held: Frame, rest: Frame] {
  const closing = after.news.findIndex((event) => CLOSING.includes(event.type));
  const news = closing < 0 ? after.news : after.news.slice(0, closing);
  const events = [...before.events, ...news];
  return [
    {
      ...after,
      view: before.view,
      match: before.match,
      events,
      news,
      played: news[0] as MoveEvent,
    },
    { ...after, news: after.news.slice(news.length) },
  ];
}

/** The present deal as it stood after so many moves. */
export function frameAt(last: Frame, game: Game, ply: number): Frame {
  const earlier = game.copy({ history: true });
  while (earlier.ply > ply) earlier.pop();
  const { seat } = last.view;
  return { ...last, view: earlier.view(seat), events: earlier.events(seat), news: [] };
}
