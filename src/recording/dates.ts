import { InputError } from "../io/error.ts";
import { Ambiguity, DATE_ORDERS, quoted, type ReadOptions } from "./options.ts";

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const DAY = 86_400_000;

/** Days from 1970; NaN if it is no date in that order. A spreadsheet's serial number is a count of days as it stands. */
function dayOf(text: string, order: ReadOptions["dates"]): number {
  if (/^\d{5}$/.test(text)) return Number(text);
  const named = MONTHS.findIndex((month) => text.toLowerCase().includes(month)) + 1;
  const packed = /^(\d{4})(\d\d)(\d\d)$|^(\d\d)(\d\d)(\d\d)$/.exec(text)?.slice(1).filter(Boolean);
  const [a, b, c] = (packed ?? text.match(/\d+/g) ?? []).map(Number);
  const [year, month, day] = named ? [b, named, a] : a > 31 ? [a, b, c] : order === "dmy" ? [c, b, a] : [c, a, b];
  if (!(month >= 1 && month <= 12 && day <= 31)) return Number.NaN;
  // biome-ignore lint/style/noRestrictedGlobals: Date.UTC is calendar arithmetic, and reads no clock.
  return Date.UTC(year < 100 ? 2000 + year : year, month - 1, day) / DAY;
}

/** For each date, the days since the first. Whether the day or the month comes first matters only if they differ. */
export function daysOf(dates: string[], given: ReadOptions["dates"]): number[] {
  if (dates.length === 1) return [0];
  // Those who write dates with points put the day first.
  const orders = given ? [given] : dates[0].includes(".") ? DATE_ORDERS.slice(0, 1) : DATE_ORDERS;
  const readings = orders.map((order) => dates.map((date) => dayOf(date, order) - dayOf(dates[0], order)));
  const [days, other = days] = readings.filter((reading) => !reading.some(Number.isNaN));
  if (!days) {
    const bad = dates.find((date) => Number.isNaN(dayOf(date, orders[0]))) ?? "";
    throw new InputError(`${quoted(bad)} is not a date${given ? ` in the order ${given}` : ""}`);
  }
  const differs = days.findIndex((day, index) => day !== other[index]);
  if (differs < 0) return days;
  throw new Ambiguity(
    `in ${quoted(dates[0])} and ${quoted(dates[differs])}, either the day or the month could come first`,
    "dates",
    "dmy or mdy",
  );
}
