import "./menu.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { type Direction, moveFocus } from "./focus.ts";
import { useWindowEvent } from "./use-window-event.ts";

const ARROWS: Record<string, Direction> = { ArrowDown: "down", ArrowRight: "right", ArrowUp: "up", ArrowLeft: "left" };

/** `wide` has room for two columns. */
type Props = { name: string; wide?: boolean; onBack?(): void; children: ComponentChildren };

/** A card that takes the keyboard: focus starts on its first `data-first` control, arrows move it, and Escape goes back. */
export function Menu({ name, wide, onBack, children }: Props): JSX.Element {
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => card.current?.querySelector<HTMLElement>("[data-first]")?.focus(), [name]);
  const spaceIsFresh = useRef(false);
  // A button fires when Space comes up, even if it went down in the fight.
  useWindowEvent("keyup", (event) => {
    if (event.key === " " && !spaceIsFresh.current) event.preventDefault();
  });
  useWindowEvent("keydown", (event) => {
    if (event.key === " " && !event.repeat) spaceIsFresh.current = true;
    // A key still held from the fight must not work the menu.
    if (event.repeat && event.key !== "Tab" && !(event.target instanceof HTMLInputElement))
      return event.preventDefault();
    const slides = (event.target as HTMLInputElement).type === "range" && /Left|Right/.test(event.key);
    if (event.key === "Escape") {
      event.preventDefault();
      onBack?.();
    }
    if (!ARROWS[event.key] || slides || !card.current) return;
    event.preventDefault();
    moveFocus(card.current, ARROWS[event.key]);
  });
  return (
    <section ref={card} class={wide ? "panel menu wide" : "panel menu"} aria-label={name}>
      {children}
    </section>
  );
}
