import { InvalidArgumentError } from "commander";
import { evenlySpaced, MOST_VALUES, type SweepValue } from "../../runner/sweep.ts";

/** One `--set`: a setting's name, and its values. */
export type Assignment = { name: string; values: SweepValue[] };

const FORMS = "Write it as gunner.speed=40:160:20 (from, to and step), or as gunner.predictor=linear,auto.";

function refuse(reason: string): never {
  throw new InvalidArgumentError(reason);
}

const numberIn = (word: string): number => (word.trim() === "" ? Number.NaN : Number(word));

function stepped(text: string): number[] {
  const numbers = text.split(":").map(numberIn);
  if (numbers.length !== 3 || !numbers.every(Number.isFinite)) refuse(`A range is three numbers. ${FORMS}`);
  const [from, to, size] = numbers;
  if (size === 0) refuse("The step must not be 0.");
  const step = Math.abs(size) * Math.sign(to - from);
  // An end that the steps reach but for rounding is included.
  const steps = from === to ? 0 : Math.floor((to - from) / step + 1e-9);
  if (!(steps < MOST_VALUES))
    refuse(`That is ${steps + 1} values, and the most is ${MOST_VALUES}. Take a larger step.`);
  return evenlySpaced(from, from + steps * step, steps + 1);
}

function single(word: string): SweepValue {
  if (word === "") refuse(`A value is missing. ${FORMS}`);
  if (word === "true" || word === "false") return word === "true";
  return Number.isFinite(Number(word)) ? Number(word) : word;
}

export function parseAssignment(text: string, earlier: Assignment[] = []): Assignment[] {
  const [, name, list] = /^\s*(\w[^=]*?)\s*=(.*)$/s.exec(text) ?? refuse(FORMS);
  const values = list.split(",").flatMap((word) => (word.includes(":") ? stepped(word) : single(word.trim())));
  if (values.length > MOST_VALUES) refuse(`That is ${values.length} values, and the most is ${MOST_VALUES}.`);
  if (earlier.some((other) => other.name === name)) refuse(`${name} is set twice.`);
  if (values.length > 1 && earlier.some((other) => other.values.length > 1))
    refuse("Only one setting can be swept. Give the others one value each.");
  return [...earlier, { name, values: [...new Set(values)] }];
}
