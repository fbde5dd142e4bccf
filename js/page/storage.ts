// What outlasts the page: the browser's storage, and files.

import { h } from "./dom.js";

type Item = "match" | "language" | "quick";

/** A browser may refuse storage altogether, and the page plays on without it. */
export function recall(item: Item): string | null {
  try {
    return localStorage.getItem(`kozyr-${item}`);
  } catch {
    return null;
  }
}

export function keep(item: Item, text: string): boolean {
  try {
    localStorage.setItem(`kozyr-${item}`, text);
    return true;
  } catch {
    return false;
  }
}

export function download(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Of a file that is far too large, only enough is read for it to be refused. */
export function chooseFile(use: (bytes: Uint8Array) => void): void {
  const input = h("input", { type: "file" });
  input.addEventListener("change", async () => {
    for (const file of input.files ?? [])
      use(new Uint8Array(await file.slice(0, 2 ** 26).arrayBuffer()));
  });
  input.click();
}
