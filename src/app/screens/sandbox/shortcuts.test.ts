import { expect, test } from "vitest";
import { shortcutOf } from "./shortcuts.ts";

test.each([
  ["QWERTY", "Z", "KeyZ", "z"],
  ["AZERTY", "z", "KeyW", "z"],
  ["AZERTY", "é", "Digit2", "é"],
  ["Cyrillic", "я", "KeyZ", "z"],
  ["Cyrillic", "ю", "Period", "."],
  ["any", "Escape", "Escape", "escape"],
])("on %s, %s at %s is the shortcut %s", (_, key, code, shortcut) => {
  expect(shortcutOf({ key, code })).toBe(shortcut);
});
