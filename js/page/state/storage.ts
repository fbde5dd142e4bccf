// What outlasts the page: the browser's storage, and files.

type Item = "match" | "language" | "quick" | "setup";

/** Of a file that is far too large, only enough is read for it to be refused. */
const MOST_BYTES = 2 ** 26;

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
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function chooseFile(use: (file: Blob) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file" });
  input.onchange = () => input.files?.[0] && use(input.files[0].slice(0, MOST_BYTES));
  input.click();
}

/** Unlike `file.text()`, a `FileReader` knows UTF-16 by its mark. */
export function textOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
