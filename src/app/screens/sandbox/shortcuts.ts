const PUNCTUATION: Record<string, string> = { Period: ".", Comma: ",", Minus: "-", Equal: "=" };

/**
 * The shortcut that a key stands for. That is what it types, wherever the layout puts it. In a layout without Latin
 * letters, such as Cyrillic, it is what the key in that place types in English.
 */
export function shortcutOf({ key, code }: Pick<KeyboardEvent, "key" | "code">): string {
  const isForeign = /^\p{L}$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  return (isForeign ? (PUNCTUATION[code] ?? code.replace(/^Key/, "")) : key).toLowerCase();
}
