// Asking the worker one question at a time.

import type { Question, Reply } from "./worker.js";

let worker: Worker | undefined;
let busy = false;

/** A search cannot be interrupted, so its worker is ended. The question is never answered. */
export function dropQuestion(): void {
  if (!busy || !worker) return;
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  [worker, busy] = [undefined, false];
}

/** After a failure, the next question starts a new worker. */
export function ask<Answer>(question: Question, progress?: (share: number) => void) {
  dropQuestion();
  return new Promise<Answer>((resolve, reject) => {
    worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    busy = true;
    worker.onerror = (error) => {
      dropQuestion();
      reject(error);
    };
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ("share" in data) return progress?.(data.share);
      busy = false;
      resolve(data.answer as Answer);
    };
    worker.postMessage(question);
  });
}
