import { expect, test } from "vitest";
import { savedNameOf } from "./names.ts";

test.each([
  ["export const apiVersion = 1;", "predictor.js"],
  ["export const apiVersion: number = 1;", "predictor.ts"],
  ["export const = ;", "predictor.js"],
])("%s is saved as %s", async (text, name) => {
  expect(await savedNameOf({ name: "predictor.js", text })).toBe(name);
});
