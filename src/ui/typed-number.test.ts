import { expect, test } from "vitest";
import { readTypedNumber } from "./typed-number.ts";

test("a number is read as the page prints it", () => {
  const numbers = [0, 0.125, 1.5, 999, 1000, 12_500, -20_000, 1234.5, 1_000_000];
  for (const print of [String, (number) => number.toLocaleString("en").replace("-", "−")])
    expect(numbers.map(print).map(readTypedNumber)).toEqual(numbers);
});

test("a comma that does not part thousands is a decimal one", () => {
  const typed = { "1,5": 1.5, "-9,81": -9.81, "0,125": 0.125, ",5": 0.5, "1,0005": 1.0005, "1234,567": 1234.567 };
  expect(Object.keys(typed).map(readTypedNumber)).toEqual(Object.values(typed));
  expect([" 10 000 ", "1e-7", " "].map(readTypedNumber)).toEqual([10_000, 1e-7, undefined]);
});

test("what is no number comes back as it was typed", () => {
  const typed = ["1,2,3", "1.000,5", "1,00,000", "1 5", "0x10", "Infinity", "1e999", "-", "fast"];
  expect(typed.map(readTypedNumber)).toEqual(typed);
});
