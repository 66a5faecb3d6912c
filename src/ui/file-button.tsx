import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

type Props = { title: string; children: ComponentChildren; onFile(file: File): void };

/** A button that asks for a file. */
export function FileButton({ title, children, onFile }: Props): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" title={title} onClick={() => picker.current?.click()}>
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          // So that the same file can be chosen again once it is fixed.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
