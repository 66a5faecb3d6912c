import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** The text must also be on the page, since a browser may refuse the clipboard. */
export function CopyButton({ name, text }: { name: string; text: string }): JSX.Element {
  const [last, setLast] = useState<{ text: string; outcome: string } | undefined>(undefined);
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setLast({ text, outcome: "Copied" });
    } catch {
      setLast({ text, outcome: "Select it and copy by hand" });
    }
  }
  return (
    <button type="button" onClick={copy}>
      {last?.text === text ? last.outcome : name}
    </button>
  );
}
