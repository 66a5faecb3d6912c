import type { JSX } from "preact";
import type { Store } from "./store.ts";

export function StorageNotice({ store }: { store: Pick<Store<unknown>, "notice"> }): JSX.Element | null {
  if (!store.notice) return null;
  return (
    <div class="panel warning row" role="alert">
      <p>{store.notice}</p>
      <button
        type="button"
        onClick={() => {
          store.notice = undefined;
        }}
      >
        Close
      </button>
    </div>
  );
}
