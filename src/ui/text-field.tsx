import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { readTypedNumber } from "./typed-number.ts";

type Props = {
  label: string;
  value: string | number | undefined;
  numeric?: boolean;
  placeholder?: string;
  /** An empty number is `undefined`, and one that cannot be read is the text. Says whether it was accepted. */
  onCommit(value: string | number | undefined): boolean;
};

/** A box whose text is the user's until Enter or a click elsewhere. Refused text stays, marked, until Escape. The arrows step a number. */
export function TextField({ label, value, numeric, placeholder, onCommit }: Props): JSX.Element {
  const box = useRef<HTMLInputElement>(null);
  const show = (): void => void Object.assign(box.current ?? {}, { value: String(value ?? ""), ariaInvalid: null });
  useLayoutEffect(show, [value]);
  return (
    <input
      ref={box}
      type="text"
      class={numeric ? "number" : ""}
      aria-label={label}
      placeholder={placeholder}
      autocomplete="off"
      onChange={({ currentTarget }) => {
        // What is accepted comes back as the value, unless it is the same one in other words.
        if (onCommit(numeric ? readTypedNumber(currentTarget.value) : currentTarget.value)) show();
        else currentTarget.ariaInvalid = "true";
      }}
      onKeyDown={(event) => {
        if (event.key === "Escape") show();
        if (event.key === "Escape" || event.key === "Enter") event.currentTarget.blur();
        if (event.key === "Enter" && event.currentTarget.ariaInvalid) event.currentTarget.focus();
        const way = { ArrowUp: 1, ArrowDown: -1 }[event.key];
        if (!way || typeof value !== "number") return;
        event.preventDefault();
        const isWhole = Number.isInteger(value);
        const step = isWhole ? 1 : 10 ** Math.floor(Math.log10(Math.abs(value)) - Number(Math.abs(value) >= 1));
        onCommit(Number((value + way * step).toPrecision(12)));
      }}
    />
  );
}
