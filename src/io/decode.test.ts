import { expect, test } from "vitest";
import { decodeText } from "./decode.ts";

test("Windows-1252 keeps the characters in which it differs from Latin-1", () => {
  expect(decodeText(Uint8Array.of(0x93, 0x35, 0x80, 0x94, 0x20, 0xe9), "f")).toBe("“5€” é");
});

test("UTF-8 is not taken for it, even with a replacement character of its own", () => {
  expect(decodeText(Buffer.from("é \uFFFD 鞠"), "f")).toBe("é \uFFFD 鞠");
});
