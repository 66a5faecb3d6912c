import type { JSX } from "preact";
import { Notice } from "../../ui/notice.tsx";
import type { Store } from "./store.ts";

export function StorageNotice({ store }: { store: Pick<Store<unknown>, "notice"> }): JSX.Element {
  return <Notice text={store.notice} onAction={() => Object.assign(store, { notice: undefined })} />;
}
