import type { ComponentProps, JSX } from "preact";
import { useRef } from "preact/hooks";
import { useWindowEvent } from "./use-window-event.ts";

/** It is given one file or more. */
type OnFiles = (files: File[]) => void;
type Props = ComponentProps<"button"> & { multiple?: boolean; onFiles: OnFiles };

/** A button that asks for a file, or for several. */
export function FileButton({ multiple, onFiles, ...button }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple={multiple}
        hidden
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          // So that the same file can be chosen again once it is fixed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}

/** Takes the files that are dropped on the page, unless something on it has taken them. */
export function useFileDrop(onFiles: OnFiles): void {
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("drop", (event) => {
    if (!event.dataTransfer?.files.length || event.defaultPrevented) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}
