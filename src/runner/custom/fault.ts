import { InputError } from "../../io/error.ts";

/** A user's module: its name for messages, and its code. Only one that is a file has a `url`, and may import. */
export type ModuleSource = {
  name: string;
  text: string;
  url?: string;
  /** The page has kept the code back, since the user has not asked for it to be run. */
  isHeld?: boolean;
};

export const MODULE_KINDS = ["predictor", "driver"] as const;
export type ModuleKind = (typeof MODULE_KINDS)[number];
export type Modules = { [Kind in ModuleKind]?: ModuleSource };

/** Seconds for which a module may keep the sim from moving before it is stopped. */
export const PATIENCE = 5;

export function moduleFault(name: string, message: string, line?: number): InputError {
  return new InputError(`${name}${line ? `:${line}` : ""}: ${message}`);
}

export function endlessLoop(name: string): InputError {
  return moduleFault(name, `it was stopped after ${PATIENCE} s without an answer. Is there an endless loop?`);
}

/** Told of every call into a module, so that the module's time can be told from the sim's. */
export type CallWatch = { enter(): void; leave(): void };

/** A running module. The addresses of its files end with `tag`, by which a stack trace shows its lines. */
export type Origin = { name: string; url?: string; tag?: string; watch?: CallWatch };

/** Words what a module threw, with the innermost of its own lines, which may be in a file that it imports. */
export function blame({ name, url, tag }: Origin, thrown: unknown): InputError {
  if (thrown instanceof InputError) return thrown;
  const stack = thrown instanceof Error ? (thrown.stack ?? "") : "";
  const [before, after] = tag ? stack.split(`${tag}:`) : [];
  const isImported = after && url && before.includes("file:") && !before.endsWith(url);
  const file = isImported ? `${name}, in ${decodeURIComponent(before.slice(before.lastIndexOf("/") + 1))}` : name;
  const message = thrown instanceof Error ? `${thrown.name}: ${thrown.message}` : String(thrown);
  return Object.assign(moduleFault(file, message, Number.parseInt(after, 10)), { cause: thrown });
}

/** Calls into a module. */
export function attempt<Result>(origin: Origin, call: () => Result): Result {
  origin.watch?.enter();
  try {
    return call();
  } catch (thrown) {
    throw blame(origin, thrown);
  } finally {
    origin.watch?.leave();
  }
}
