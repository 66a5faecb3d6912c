import { MEGABYTE } from "../io/decode.ts";
import { InputError } from "../io/error.ts";

export const MOST_RECORDING_BYTES: number = 500 * MEGABYTE;
/** Over eleven days at 10 Hz. Reading that many takes under 1 GB. */
const MOST_ROWS = 10_000_000;
export const MOST_MOVERS = 100_000;

export function checkRows(rows: number): void {
  if (rows > MOST_ROWS) throw new InputError("the file is over the limit of 10 million rows");
}

export function checkMovers(movers: number): void {
  if (movers > MOST_MOVERS) throw new InputError("the file is over the limit of 100,000 movers");
}
