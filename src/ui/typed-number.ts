/** Thousands in threes, as the page prints them. */
const GROUPED = /^[-+]?[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?$/;
const PLAIN = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

/** "1,000" is a thousand, and any other comma is a decimal one. An empty box is `undefined`, and what is no number is the text. */
export function readTypedNumber(text: string): string | number | undefined {
  const typed = text.trim().replace("−", "-");
  if (typed === "") return undefined;
  const plain = GROUPED.test(typed) ? typed.replace(/[,\s]/g, "") : typed.replace(",", ".");
  return PLAIN.test(plain) && Number.isFinite(Number(plain)) ? Number(plain) : text;
}
