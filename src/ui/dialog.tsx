import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

type Props = { name: string; kind: string; onClose(): void; children: ComponentChildren };

/** A card over everything else. Escape, its button or a click outside closes it. */
export function Dialog({ name, kind, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    dialog.current?.setAttribute("closedby", "any");
    dialog.current?.showModal();
  }, []);
  return (
    <dialog ref={dialog} class={`panel ${kind}`} aria-label={name} onClose={onClose}>
      <header class="row">
        <h2>{name}</h2>
        <button type="button" onClick={onClose}>
          Close
        </button>
      </header>
      {children}
    </dialog>
  );
}
