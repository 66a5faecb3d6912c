import { InputError } from "../../io/error.ts";
import { valuesIn } from "../cells.ts";
import { type Name, readName } from "../names.ts";
import { findPlaces, timeRank } from "../roles.ts";
import { type Entry, LIST_NAME } from "./records.ts";

// Finds the rows in a JSON value. A row is an item of a list that has no rows inside it. It also has the fields of the
// objects around it, such as its frame's time or its mover's name.

type Fields = Entry["fields"];
/** The row's line. With a `step` of 1 it counts rows. */
type Place = { line: number; step: number };
/** `list` is the keys on the way to it, and `owner` also has those that are numbers. `names` is a list's header. */
type Around = { list: string; owner: string; fields: Fields; names?: string[]; depth: number };
type Parts = { fields: Fields; arrays: Map<string, object> };

const MOST_DEPTH = 30;
/** An array of more numbers than this is no vector. */
const LONGEST_VECTOR = 4;
const MOST_INHERITED = 100;
const HEADER_KEY = /(^|\.)(columns|cols|fields|headers?|labels|names|keys|format|schema)$/i;

export function isContainer(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

/** Those of an array, or of an object whose keys are numbers, as pandas and maps by id have. */
function itemsOf(value: object): unknown[] | undefined {
  if (Array.isArray(value)) return value;
  for (const key in value)
    return /^\d/.test(key) && Object.keys(value).every(isNumber) ? Object.values(value) : undefined;
  return undefined;
}

const isNumber = (key: string): boolean => !Number.isNaN(Number(key));

function isList(value: object): boolean {
  return isContainer(itemsOf(value)?.find((item) => item !== null));
}

export function holdsRows(value: unknown, depth: number = 0): boolean {
  if (!isContainer(value) || depth > MOST_DEPTH) return false;
  return itemsOf(value) ? isList(value) : Object.values(value).some((each) => holdsRows(each, depth + 1));
}

/** Flattens objects, as `pos.x`. A short array is a vector, and the others are set aside. */
function addParts(parts: Parts, key: string | number, value: unknown, depth: number): Parts {
  if (depth > MOST_DEPTH) throw new InputError("its JSON is nested too deeply to be rows of a table");
  const items = isContainer(value) ? itemsOf(value) : undefined;
  if (!isContainer(value)) parts.fields.set(key, String(value ?? ""));
  else if (!items)
    for (const [name, each] of Object.entries(value))
      addParts(parts, key === "" || typeof key === "number" ? name : `${key}.${name}`, each, depth + 1);
  else if (items.length > LONGEST_VECTOR || isList(value)) parts.arrays.set(String(key), value);
  else if (items.length > 1) parts.fields.set(key, items.includes(null) ? "" : `(${items.join(", ")})`);
  return parts;
}

function partsOf(value: object, names: string[] = [], depth: number = 0): Parts {
  const parts: Parts = { fields: new Map(), arrays: new Map() };
  if (!Array.isArray(value)) return addParts(parts, "", value, depth);
  for (const [at, each] of value.entries()) addParts(parts, names[at] || at, each, depth);
  return parts;
}

/** Names come again in every row, and are slow to take apart. */
const meanings = new Map<string, { isTimed: boolean; isPlaced: boolean }>();

function meaningOf(fields: Fields): { isTimed: boolean; isPlaced: boolean } {
  const keys = [...fields].map(([key, text]) => (text.startsWith("(") ? `${key}.x\n${key}.y` : key)).join("\n");
  if (meanings.size > 1000) meanings.clear();
  let meaning = meanings.get(keys);
  if (!meaning) {
    const names: Name[] = keys.split("\n").map(readName);
    const isTimed = names.some((name) => timeRank(name) !== undefined);
    meaning = { isTimed, isPlaced: findPlaces(names).some(({ owner }) => owner === "") };
    meanings.set(keys, meaning);
  }
  return meaning;
}

function isSample(fields: Fields): boolean {
  const { isTimed, isPlaced } = meaningOf(fields);
  return isTimed && isPlaced;
}

export function isHeader(value: unknown): value is string[] {
  return Array.isArray(value) && value.length > 2 && value.every((each) => typeof each === "string" && !valuesIn(each));
}

/** The names that an object gives for the rows of the list beside them. */
function namesIn({ fields, arrays }: Parts): string[] | undefined {
  const short = [...fields].map(([key, text]) => [key, text.replace(/^\(|\)$/g, "").split(/, ?/)] as const);
  return [...arrays, ...short].find(
    (entry): entry is [string, string[]] => HEADER_KEY.test(`${entry[0]}`) && isHeader(entry[1]),
  )?.[1];
}

/** An array of times, beside arrays as long, makes them columns. */
function* zipped({ arrays }: Parts): Generator<object> {
  const columns = [...arrays].map(([key, value]) => [key, itemsOf(value) ?? []] as const);
  const rows = Math.max(...columns.map(([, items]) => items.length));
  for (let row = 0; row < rows; row++)
    yield Object.fromEntries(columns.map(([key, items]) => [key, items[row] ?? null]));
}

export function holdsColumns(value: object): boolean {
  return !Array.isArray(value) && hasTimes(partsOf(value));
}

function hasTimes({ arrays }: Parts): boolean {
  const isTimes = ([key, value]: [string, object]): boolean =>
    !isList(value) && meaningOf(new Map([[key, ""]])).isTimed;
  return arrays.size > 1 && [...arrays].some(isTimes);
}

function* entriesOfList(list: object, around: Around, place: Place): Generator<Entry> {
  const keys = Array.isArray(list) ? undefined : Object.keys(list);
  let { names } = around;
  for (const [at, item] of (itemsOf(list) ?? []).entries()) {
    if (isHeader(item)) names = item;
    else {
      const owner = keys ? `${around.owner} ${keys[at]}`.trim() : around.owner;
      yield* entriesOfItem(isContainer(item) ? item : {}, { ...around, owner, names }, place);
    }
  }
}

function* entriesOfItem(value: object, around: Around, place: Place): Generator<Entry> {
  const depth = around.depth + 1;
  if (depth > MOST_DEPTH) throw new InputError("its JSON is nested too deeply to be rows of a table");
  if (isList(value)) return yield* entriesOfList(value, { ...around, depth }, place);
  const parts = partsOf(value, around.names);
  const { fields, arrays } = parts;
  const isWhole = arrays.size > 0 && isSample(fields);
  for (const [key, text] of around.fields) fields.set(fields.has(key) ? `outer.${key}` : key, text);
  // A sample may have a list of its own, such as its bullets. That is passed over, unless it is a track too.
  const lists = [...arrays].filter(([, list]) => {
    const first = itemsOf(list)?.find(isContainer);
    return first && isList(list) && (!isWhole || isSample(partsOf(first).fields));
  });
  const isColumns = !isWhole && hasTimes(parts);
  if (lists.length === 0 && !isColumns) {
    place.line += place.step;
    yield { line: place.line, list: around.list, fields: fields.set(LIST_NAME, around.owner) };
    return;
  }
  const inner = { ...around, depth, fields: new Map([...fields].slice(0, MOST_INHERITED)), names: namesIn(parts) };
  if (isColumns) for (const row of zipped(parts)) yield* entriesOfItem(row, inner, place);
  else
    for (const [key, list] of lists) {
      const path = { list: around.list ? `${around.list}.${key}` : key, owner: `${around.owner} ${key}`.trim() };
      yield* entriesOfList(list, { ...inner, ...path }, place);
    }
}

export function entriesIn(value: object, place: Place, names?: string[]): Generator<Entry> {
  return entriesOfItem(value, { list: "", owner: "", fields: new Map(), names, depth: 0 }, place);
}
