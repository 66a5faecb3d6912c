import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { packReplay } from "../../replay/file.ts";
import type { Replay } from "../../replay/format.ts";
import { download } from "../download.ts";

/** `name` is the scenario's. */
export function saveReplayFile(name: string, file: Uint8Array<ArrayBuffer>): void {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["run"];
  download(`${words.join("-").slice(0, 60)}.replay`, file);
}

/** A button that saves an attempt as far as it has got. */
export function SaveReplay({ attempt }: { attempt: { readonly replay: Replay | undefined } | undefined }): JSX.Element {
  const [fault, setFault] = useState<string>();
  const save = async (): Promise<void> => {
    const replay = attempt?.replay;
    if (replay) saveReplayFile(replay.picture.scene.name, await packReplay(replay));
  };
  return (
    <button type="button" onClick={() => save().catch((error: Error) => setFault(error.message))}>
      {fault ?? "Save replay"}
    </button>
  );
}
