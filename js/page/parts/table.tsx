// The middle of the table, for each game.

import { type Card, DostKazigiView, DurakView, type Event, PistiView } from "kozyr";
import type { ComponentChildren } from "preact";
import { Backs, CardImage, CardImages, classes, EmptyPlace } from "./cards.js";
import type { InScene, Scene } from "./scene.js";

const MOST_FANNED = 5;

interface HeapProps {
  place: string;
  caption: string;
  children: ComponentChildren;
}

function Heap({ place, caption, children }: HeapProps) {
  return (
    <figure class={`heap ${place}`}>
      <div class="cards" data-place={place}>
        {children}
      </div>
      <figcaption>{caption}</figcaption>
    </figure>
  );
}

/** Cards side by side, which shrink so that so many fit. */
function Spread({ count, children }: { count: number; children: ComponentChildren }) {
  const columns = Math.max(3, Math.ceil(Math.sqrt(1.4 * count)));
  const style = { "--columns": columns, "--rows": Math.max(2, Math.ceil(count / columns)) };
  return (
    <div class="spread" style={style}>
      <div>{children}</div>
    </div>
  );
}

export function trumpLine(scene: Scene): string {
  const { view, words } = scene;
  if (!(view instanceof DurakView)) return "";
  return view.trump ? words.say("trump", { suit: scene.suit(view.trump) }) : words.say("noTrumps");
}

function Stock({ scene, bottom }: InScene & { bottom?: Card | null }) {
  const { view, words } = scene;
  const [count, trump] = [view.stockSize, view instanceof DurakView && view.trump];
  const shown = count ? bottom : null;
  return (
    <Heap place="stock" caption={`${words.say("stock", { count })}\n${trumpLine(scene)}`}>
      {shown && <CardImage scene={scene} card={shown} look="under" />}
      {trump && !shown && (
        <span class={`card token suit-${trump}`}>
          <i class="pip" />
        </span>
      )}
      {!trump && !count && <EmptyPlace />}
      <Backs count={Math.min(count - Number(!!shown), 1)} />
    </Heap>
  );
}

function DurakMiddle({ scene, view }: InScene & { view: DurakView }) {
  const { words, frame } = scene;
  const { played } = frame;
  const added = played && played.kind !== "beat" ? scene.playedBy(played.seat).cards : [];
  const pairs = [...view.table, ...added.map((card) => [card])].map(([attack, cover]) =>
    played?.target === attack ? [attack, played.cards[0]] : [attack, cover],
  );
  const count = view.discard.length;
  return (
    <>
      <Stock scene={scene} bottom={view.trumpCard} />
      <Spread count={pairs.length}>
        {pairs.map(([attack, cover]) => (
          <div key={attack} class="pair">
            <CardImage scene={scene} card={attack} look={attack === scene.target() && "target"} />
            {cover && <span class="unseen">{words.say("beatenBy")}</span>}
            {cover && <CardImage scene={scene} card={cover} look="cover" />}
          </div>
        ))}
      </Spread>
      <Heap place="discard" caption={words.say("discard", { count })}>
        {count ? <Backs count={1} /> : <EmptyPlace />}
      </Heap>
    </>
  );
}

/** From the bottom up, with null for a card face down. A view does not keep the order. */
function pileOf(events: Event[]): (Card | null)[] {
  let pile: (Card | null)[] = [];
  for (const event of events) {
    if (event.type === "centre") {
      const beneath = event.cards.filter((card) => card !== event.top);
      pile = [...Array(event.count - event.cards.length).fill(null), ...beneath, event.top];
    }
    if (event.type === "move") pile.push(...(event.kind === "bluff" ? [null] : event.cards));
    if (event.type === "bluff_shown") pile.splice(-1, 1, event.cards[0]);
    if (event.type === "capture" || event.type === "sweep") pile = [];
  }
  return pile;
}

function PistiMiddle({ scene, view }: InScene & { view: PistiView }) {
  const pile = pileOf(scene.frame.events);
  const images = pile.map((card, at) => <CardImage key={card ?? at} scene={scene} card={card} />);
  return (
    <>
      <Stock scene={scene} bottom={view.bottomCard} />
      <Heap place="pile" caption={scene.words.say("pile", { count: pile.length })}>
        {pile.length ? images.slice(-MOST_FANNED) : <EmptyPlace />}
      </Heap>
    </>
  );
}

function DostKazigiMiddle({ scene, view }: InScene & { view: DostKazigiView }) {
  const { played } = scene.frame;
  const stacks = view.stack && played?.kind === "lay";
  const table = [...view.table, ...(played && !stacks ? played.cards : [])].toSorted(byRank);
  const stack = view.stack && [...view.stack, ...(stacks ? played.cards : [])];
  return (
    <>
      <Stock scene={scene} />
      <Spread count={table.length}>
        <CardImages scene={scene} cards={table} />
      </Spread>
      {stack && (
        <Heap place="stack" caption={scene.words.say("stack", { count: stack.length })}>
          {stack.length ? <CardImages scene={scene} cards={stack.slice(-1)} /> : <EmptyPlace />}
        </Heap>
      )}
    </>
  );
}

function byRank(one: Card, other: Card): number {
  const place = (card: Card) => "23456789TJQKA".indexOf(card[0]);
  return place(one) - place(other) || one.localeCompare(other);
}

export function Middle({ scene }: InScene) {
  const { view } = scene;
  return (
    <div class={classes("middle", view.rules.name)}>
      {view instanceof DurakView && <DurakMiddle scene={scene} view={view} />}
      {view instanceof PistiView && <PistiMiddle scene={scene} view={view} />}
      {view instanceof DostKazigiView && <DostKazigiMiddle scene={scene} view={view} />}
    </div>
  );
}
