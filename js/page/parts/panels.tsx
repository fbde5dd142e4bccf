// Beside the table: the score sheet, the story of the deal, and the rules.

import { changedOptions, howToPlay } from "./how-to-play.js";
import { type InScene, isNews } from "./scene.js";
import { Sheet } from "./sheet.js";

export function Panels({ scene }: InScene) {
  const [{ words, frame }, changes] = [scene, changedOptions(scene)];
  const events = frame.events.filter(isNews).reverse();
  return (
    <>
      <section class="panel sheet">
        <h2>{words.say("sheet")}</h2>
        <Sheet scene={scene} />
      </section>
      <section class="panel log">
        <h2>{words.say("log")}</h2>
        <ol reversed tabindex={0} aria-label={words.say("log")}>
          {events.map((event) => (
            <li key={event.index}>{scene.tell(event)}</li>
          ))}
        </ol>
      </section>
      <section class="panel rules">
        <h2>{words.say("howToPlay")}</h2>
        {howToPlay(scene).map((text) => (
          <p key={text}>{text}</p>
        ))}
        {changes.length > 0 && <h3>{words.say("changed")}</h3>}
        <ul>
          {changes.map((text) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </section>
    </>
  );
}
