import type { ComponentProps, JSX } from "preact";
import { useRef } from "preact/hooks";

type Props = ComponentProps<"button"> & { onFiles(files: File[]): void };

/** A button that asks for one file or more. */
export function FileButton({ onFiles, ...button }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" {...button} onClick={() => picker.current?.click()} />
      <input
        ref={picker}
        type="file"
        multiple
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
