import "./menu.css";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useWindowEvent } from "./use-window-event.ts";

const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** `aside` keeps the middle of the screen clear. */
type Props = { name: string; aside?: boolean; onBack?(): void; children: ComponentChildren };

/** A card that takes the keyboard: focus starts on its first `data-first` control, arrows move it, and Escape goes back. */
export function Menu({ name, aside, onBack, children }: Props): JSX.Element {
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
    if (!STEPS[event.key] || slides) return;
    event.preventDefault();
    const controls = [...(card.current?.querySelectorAll<HTMLElement>("a[href], button, input") ?? [])];
    controls
      .at((controls.indexOf(document.activeElement as HTMLElement) + STEPS[event.key]) % controls.length)
      ?.focus();
  });
  return (
    <section ref={card} class={aside ? "panel menu aside" : "panel menu"} aria-label={name}>
      {children}
    </section>
  );
}
