import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";
import { FORMAT_VERSION } from "./schema.ts";

export type Fault = { path: PropertyKey[]; message: string };

const TYPE_NAMES: Record<string, string> = {
  number: "a number",
  int: "a whole number",
  string: "text in double quotes",
  boolean: "true or false",
  array: "a list in [ ]",
  tuple: "a list in [ ]",
  object: "an object in { }",
};

/** Characters of a wrong value that a message shows. */
export const LONGEST_QUOTE = 40;

function quote(value: unknown): string {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/** Names the likely choice, or else all of them. */
export function suggest(given: unknown, choices: string[]): string {
  const word = typeof given === "string" ? given.slice(0, 100).toLowerCase() : "";
  const begun = word.length > 3 ? choices.find((choice) => choice.toLowerCase().startsWith(word)) : undefined;
  const likely = begun ?? closest(word, choices);
  const near = begun || distance(word, likely.toLowerCase()) <= Math.max(1, Math.floor(likely.length / 3) + 1);
  return near ? `did you mean "${likely}"?` : `the choices are ${choices.join(", ")}`;
}

function describeTuple({ def: { items } }: z.ZodTuple, name: PropertyKey | undefined): string {
  if (items.at(-1)?._zod.optin) return "[x, z], or [x, y, z] for a flying tank, with 2 or 3 entries";
  if (String(name).endsWith("Limits")) return "[least, most], with 2 entries";
  return `${["[x, z]", "[x, y, z]", "[t, x, y, z]"][items.length - 2]}, with ${items.length} entries`;
}

function describeLimit(
  issue: z.core.$ZodRawIssue<z.core.$ZodIssueTooBig | z.core.$ZodIssueTooSmall>,
  fullLength?: number,
): string {
  const big = issue.code === "too_big";
  const limit = big ? issue.maximum : issue.minimum;
  const bound = issue.inclusive === false ? (big ? "under" : "above") : big ? "at most" : "at least";
  if (Array.isArray(issue.input)) {
    const length = fullLength ?? issue.input.length;
    const list = issue.inst as z.ZodTuple | undefined;
    if (list?.type === "tuple") return `must be ${describeTuple(list, issue.path?.at(-1))}, not ${length}`;
    return `must have ${bound} ${limit} ${limit === 1 ? "entry" : "entries"}, not ${length}`;
  }
  if (typeof issue.input === "string") return big ? `must be at most ${limit} characters long` : "must not be empty";
  return `must be ${bound} ${limit}, not ${quote(issue.input)}`;
}

/** Words one of zod's findings, to follow the field's name. `fullLength` is that of a list which was cut short. */
export function wordIssue(issue: z.core.$ZodRawIssue, fullLength?: number): string | undefined {
  const { input } = issue;
  switch (issue.code) {
    case "invalid_type":
      return input === undefined
        ? "is missing"
        : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${quote(input)}`;
    case "too_big":
    case "too_small":
      return describeLimit(issue, fullLength);
    case "invalid_value":
      return `cannot be ${quote(input)}; ${suggest(input, issue.values.map(String))}`;
    case "invalid_union": {
      const kind = (input as { kind?: unknown }).kind;
      const kinds = (issue.options as unknown[]).filter((option) => typeof option === "string");
      return `${kind === undefined ? "is missing" : `cannot be ${quote(kind)}`}; ${suggest(kind, kinds)}`;
    }
    case "unrecognized_keys": {
      // One line for each key, which `faultsOf` parts again.
      const known = Object.keys((issue.inst as z.ZodObject).shape).filter((name) => name !== "$schema");
      return issue.keys
        .slice(0, MOST_FAULTS)
        .map((key) => `is not a setting; ${suggest(key, known)}`)
        .join("\n");
    }
    default:
      return undefined;
  }
}

export const MOST_FAULTS = 10;

export function faultsOf(issues: z.core.$ZodIssue[]): Fault[] {
  return issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.message.split("\n").map((message, index) => ({ path: [...issue.path, issue.keys[index]], message }))
      : [issue],
  );
}

/** The version is checked alone: other faults mean nothing in a format that this release does not know. */
export function versionFault(version: unknown): Fault | undefined {
  if (version === 1 || version === FORMAT_VERSION) return undefined;
  const path = ["version"];
  if (version === undefined) return { path, message: `is missing; add "version": ${FORMAT_VERSION}` };
  return typeof version === "number" && version > FORMAT_VERSION
    ? { path, message: `is ${version}, which is newer than this release reads (${FORMAT_VERSION}); update Deflection` }
    : { path, message: `must be ${FORMAT_VERSION}, not ${quote(version)}` };
}

/** As `tanks[0].gunner.speed`. */
export function fieldName(path: PropertyKey[]): string {
  const steps = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${String(step).slice(0, 60)}`));
  return steps.join("").slice(1) || "the scenario";
}
