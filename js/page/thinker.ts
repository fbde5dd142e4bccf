// Asking the worker one question at a time.

import type { Question, Reply } from "./worker.js";

export class Thinker {
  #worker?: Worker;
  #busy = false;

  /** A question that is dropped is never answered. */
  ask<Answer>(question: Question, progress?: (share: number) => void): Promise<Answer> {
    this.drop();
    const worker =
      this.#worker ?? new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    [this.#worker, this.#busy] = [worker, true];
    worker.postMessage(question);
    return new Promise((resolve, reject) => {
      worker.onerror = ({ message }) =>
        reject(new Error(message ?? "the worker could not be loaded"));
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("share" in data) return progress?.(data.share);
        this.#busy = false;
        if ("error" in data) reject(new Error(data.error));
        else resolve(data.answer as Answer);
      };
    });
  }

  /** A search cannot be interrupted, so its worker is ended. */
  drop(): void {
    if (!this.#busy || !this.#worker) return;
    this.#worker.onmessage = null;
    this.#worker.terminate();
    [this.#worker, this.#busy] = [undefined, false];
  }
}
