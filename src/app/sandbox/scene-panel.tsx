import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { CUSTOM } from "../../tracking/predictors/registry.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Dialog } from "../../ui/dialog.tsx";
import { Gallery } from "./gallery.tsx";
import { makeLink, openFile, saveFile } from "./sharing.ts";
import type { SandboxState } from "./state.ts";

export function ScenePanel({ state }: { state: SandboxState }): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const [inGallery, setInGallery] = useState(false);
  const [link, setLink] = useState<string | undefined>(undefined);
  const { name, description, tanks } = state.scenario;
  return (
    <header class="panel scene">
      <h1>
        <a href="#/" title="Back to the title">
          ‹ Deflection
        </a>
      </h1>
      <h2 data-scene>{name}</h2>
      {description && <p>{description}</p>}
      <button type="button" class="primary" onClick={() => setInGallery(true)}>
        Gallery
      </button>
      <div class="row">
        <button
          type="button"
          title="Open a scenario or a recording, or drop one on the page"
          onClick={() => picker.current?.click()}
        >
          Open…
        </button>
        <button type="button" title="Save the scene as a file (Ctrl+S)" onClick={() => saveFile(state)}>
          Save
        </button>
        <button type="button" title="Make a link that holds the scene" onClick={() => makeLink(state).then(setLink)}>
          Link
        </button>
      </div>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          // Cleared, so that the same file can be chosen again once it is fixed.
          if (file) openFile(state, file).then(() => Object.assign(currentTarget, { value: "" }));
        }}
      />
      {inGallery && <Gallery state={state} onClose={() => setInGallery(false)} />}
      {link && (
        <Dialog name="A link to this scene" kind="link" onClose={() => setLink(undefined)}>
          <p>
            The whole scene is in the link.
            {tanks.some(({ gunner }) => gunner?.predictor === CUSTOM) &&
              " Your predictor is not: a link never carries code, so whoever opens it runs their own."}
          </p>
          <div class="row">
            <input aria-label="Address" readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
            <CopyButton name="Copy" text={link} />
          </div>
        </Dialog>
      )}
    </header>
  );
}
