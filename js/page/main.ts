// The package compiles its WebAssembly as it loads, so it is imported where a failure can be told.

import { chosenWords } from "./words.js";

const page = document.getElementById("page") as HTMLElement;

try {
  const { start } = await import("./parts/app.js");
  start(page);
} catch (error) {
  const words = chosenWords();
  const lacksWasm = !("WebAssembly" in globalThis) || error instanceof WebAssembly.CompileError;
  document.documentElement.lang = words.language;
  Object.assign(page, {
    className: "panel",
    role: "alert",
    textContent: words.say(lacksWasm ? "noWebAssembly" : "notStarted"),
  });
  console.warn(error);
}
