import { expect, test } from "vitest";
import { toCsv } from "./csv.ts";

test.each([
  ["=1+1", `"'=1+1"`],
  [" @SUM(A1)", `"' @SUM(A1)"`],
  ["-2+3", `"'-2+3"`],
  ["<b>x</b>", "<b>x</b>"],
  ['a,"b"\nc', '"a,""b""\nc"'],
  ["a;=1+1", '"a;=1+1"'],
  [-2.123456, "-2.1235"],
  [null, ""],
])("%j is written as %s", (name, cell) => {
  expect(toCsv([{ name, hits: 1 }])).toBe(`name,hits\n${cell},1`);
});
