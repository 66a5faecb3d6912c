import { InvalidArgumentError } from "commander";
import { suggest } from "../scenario/messages.ts";

export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    const value = /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : Number.NaN;
    if (value >= least && value <= most) return value;
    throw new InvalidArgumentError(`It must be a whole number from ${least} to ${most}.`);
  };
}

/** Reads a list of names with commas between them. */
export function namesFrom<Name extends string>(choices: Name[]): (text: string) => Name[] {
  return (text) => {
    const names = text.split(/[\s,]+/).filter((name) => name !== "");
    const unknown = names.length === 0 ? "" : names.find((name) => !choices.includes(name as Name));
    if (unknown !== undefined) throw new InvalidArgumentError(`There is no "${unknown}"; ${suggest(unknown, choices)}`);
    return [...new Set(names)] as Name[];
  };
}
