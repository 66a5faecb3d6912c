import type { JSX } from "preact";
import { useState } from "preact/hooks";

/** `action` is a verb, and `what` its object, for a screen reader. */
type Props = { action: string; what: string; disabled?: boolean; onConfirm(): void };

/** For what cannot be undone. It takes two presses, and neither a double click nor a held key counts as two. */
export function ConfirmButton({ action, what, disabled, onConfirm }: Props): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  return (
    <button
      type="button"
      aria-label={`${isAsking ? `Really ${action.toLowerCase()}` : action} ${what}`}
      disabled={disabled}
      data-keeps-focus
      onKeyDown={(event) => event.repeat && event.key === "Enter" && event.preventDefault()}
      onClick={({ detail }) => {
        if (detail > 1) return;
        setAsking(!isAsking);
        if (isAsking) onConfirm();
      }}
      onBlur={() => setAsking(false)}
    >
      {isAsking ? "Sure?" : action}
    </button>
  );
}
