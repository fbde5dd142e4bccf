// A modal box. It is open for as long as it is rendered.

import { type ComponentChildren, createPortal } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { guard } from "../touch.js";
import type { Words } from "../words.js";

interface Props {
  words: Words;
  title: string;
  /** Without it, the box cannot be dismissed. */
  close?: () => void;
  /** In place of a button that closes it. */
  buttons?: ComponentChildren;
  alert?: boolean;
  children: ComponentChildren;
}

export function Dialog({ words, title, close, buttons, alert, children }: Props) {
  const [box, id] = [useRef<HTMLDialogElement>(null), useId()];
  useLayoutEffect(() => {
    const dialog = box.current as HTMLDialogElement;
    dialog.showModal();
    guard(dialog);
    return () => {
      dialog.close();
      // The second half of a double tap would land on whatever lay beneath.
      for (const beneath of document.querySelectorAll("#page, dialog")) guard(beneath);
    };
  }, []);
  return createPortal(
    <dialog
      ref={box}
      role={alert ? "alertdialog" : undefined}
      aria-labelledby={id}
      aria-describedby={alert ? `${id}-body` : undefined}
      onClose={({ currentTarget: dialog }) =>
        dialog.isConnected && (close ? close() : dialog.showModal())
      }
    >
      <h2 id={id} tabindex={-1}>
        {title}
      </h2>
      <div id={`${id}-body`} class="body">
        {children}
      </div>
      <div class="buttons">
        {buttons ?? (
          <button type="button" onClick={close}>
            {words.say("close")}
          </button>
        )}
      </div>
    </dialog>,
    document.body,
  );
}
