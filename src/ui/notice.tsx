import type { JSX } from "preact";

/** Why something went wrong, in its place on the page. With no text it is nothing. */
export function FaultText({ text }: { text: string | false | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p class="fault" role="alert">
      {text}
    </p>
  );
}

type Props = { title?: string; text: string | undefined; action?: string; onAction(): void };

/** A warning over the screen, with the way on. With no text it is nothing. */
export function Notice({ title, text, action = "Close", onAction }: Props): JSX.Element | null {
  if (!text) return null;
  return (
    <div class={title ? "panel warning" : "panel warning row"} role="alert">
      {title && <h2>{title}</h2>}
      {title ? <pre>{text}</pre> : <p>{text}</p>}
      <button type="button" onClick={onAction}>
        {action}
      </button>
    </div>
  );
}
