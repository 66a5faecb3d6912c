import { InvalidArgumentError, Option } from "commander";
import { suggest } from "../scenario/messages.ts";

export function wholeNumber(least = -Infinity, most = Infinity): (text: string) => number {
  return (text) => {
    const value = /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (Number.isSafeInteger(value) && value >= least && value <= most) return value;
    if (most === Infinity && Math.abs(Number(text)) > Number.MAX_SAFE_INTEGER)
      throw new InvalidArgumentError(`It must be within ±${Number.MAX_SAFE_INTEGER}.`);
    throw new InvalidArgumentError(`It must be a whole number${most < Infinity ? ` from ${least} to ${most}` : ""}.`);
  };
}

/** An option that takes some of the choices, with commas or spaces between them, and has them all by default. */
export function listOption(name: string, choices: string[], usual: string[] = choices): Option {
  return new Option(`--${name} <names...>`, `some of: ${choices.join(", ")}`)
    .default(usual, "all")
    .argParser((text, earlier: string[]) => {
      const names = text.split(/[\s,]+/).filter((word) => word !== "");
      const unknown = names.length === 0 ? "" : names.find((word) => !choices.includes(word));
      if (unknown !== undefined)
        throw new InvalidArgumentError(`There is no "${unknown}"; ${suggest(unknown, choices)}`);
      return [...new Set([...(earlier === usual ? [] : earlier), ...names])];
    });
}
