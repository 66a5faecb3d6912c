import { expect, test } from "vitest";
import { wholeNumber } from "./arguments.ts";

test.each([
  ["1e300", "within ±9007199254740991"],
  ["99999999999999999999", "within ±9007199254740991"],
  ["1.5", "a whole number"],
])("%s is refused for the right reason", (text, reason) => {
  expect(() => wholeNumber()(text)).toThrow(reason);
});
