import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { tanksAsking } from "../../../runner/custom/assign.ts";
import { MODULE_KINDS } from "../../../runner/custom/fault.ts";
import type { Scenario } from "../../../scenario/schema.ts";
import { CopyButton } from "../../../ui/copy-button.tsx";
import { Dialog } from "../../../ui/dialog.tsx";
import { FileButton } from "../../../ui/file-button.tsx";
import { openFiles } from "../../files/open-files.tsx";
import { Gallery } from "./gallery.tsx";
import { type Links, makeLinks, saveFile } from "./sharing.ts";
import type { SandboxState } from "./state.ts";
import { Warnings } from "./warnings.tsx";

function Address({ label, link }: { label: string; link: string }): JSX.Element {
  return (
    <div class="row">
      <input aria-label={label} readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      <CopyButton name="Copy" text={link} />
    </div>
  );
}

function LinkDialog({ scenario, links, onClose }: { scenario: Scenario; links: Links; onClose(): void }): JSX.Element {
  const kind = links.play ? "mission" : "scene";
  const code = MODULE_KINDS.filter((each) => tanksAsking(scenario, each).length > 0);
  return (
    <Dialog name={`A link to this ${kind}`} kind="link" onClose={onClose}>
      <p>
        The whole {kind} is in the link.
        {code.length > 0 && ` A link never carries code, so whoever opens it runs their own ${code.join(" and ")}.`}
      </p>
      {links.play && <h3>To play it</h3>}
      <Address label="Address" link={links.play ?? links.edit} />
      {links.play && <h3>To edit it</h3>}
      {links.play && <Address label="Link to the editor" link={links.edit} />}
    </Dialog>
  );
}

export function ScenePanel({ state }: { state: SandboxState }): JSX.Element {
  const [inGallery, setInGallery] = useState(false);
  const [links, setLinks] = useState<Links | undefined>(undefined);
  const { name, description } = state.scenario;
  return (
    <header class="panel scene">
      <h1>
        <a href="#/" title="Back to the title">
          ‹ Deflection
        </a>
      </h1>
      <h2 data-scene>{name}</h2>
      {description && <p>{description}</p>}
      <Warnings state={state} />
      <button type="button" class="primary" onClick={() => setInGallery(true)}>
        Gallery
      </button>
      <div class="row">
        <FileButton
          title="Open a scenario, a replay, a recording or your code, or drop one on the page"
          onFiles={openFiles}
        >
          Open…
        </FileButton>
        <button type="button" title="Save the scene as a file (Ctrl+S)" onClick={() => saveFile(state)}>
          Save
        </button>
        <button type="button" title="Make a link that holds the scene" onClick={() => makeLinks(state).then(setLinks)}>
          Link
        </button>
      </div>
      {inGallery && <Gallery state={state} onClose={() => setInGallery(false)} />}
      {links && <LinkDialog scenario={state.scenario} links={links} onClose={() => setLinks(undefined)} />}
    </header>
  );
}
