import { InputError } from "../../scenario/error.ts";

/** A user's predictor module: its name for messages, and its code. */
export type PredictorSource = { name: string; text: string };

/** Seconds for which a predictor may keep the sim from moving before it is stopped. */
export const PATIENCE = 5;

export function predictorFault(name: string, message: string, line?: number): InputError {
  return new InputError(`${name}${line ? `:${line}` : ""}: ${message}`);
}

export function endlessLoop(name: string): InputError {
  return predictorFault(name, `it was stopped after ${PATIENCE} s without an answer. Is there an endless loop?`);
}

/** Words what a module threw, with the innermost of its own lines. `url` is what stack traces call it. */
export function blame(name: string, url: string, thrown: unknown): InputError {
  if (thrown instanceof InputError) return thrown;
  const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
  const line = Number.parseInt(stack.split(`${url}:`)[1], 10);
  return predictorFault(name, thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : String(thrown), line);
}
