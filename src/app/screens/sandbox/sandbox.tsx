import "./sandbox.css";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Legend } from "../../../ui/legend.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { LAYERS } from "../../../view/overlay/layers.ts";
import type { Host } from "../../host.ts";
import { keyName } from "../../storage/preferences.ts";
import { StorageNotice } from "../../storage/storage-notice.tsx";
import { useRenderLoop } from "../../use-render-loop.ts";
import { Transport } from "../../viewer/transport.tsx";
import { BugsPanel } from "./bugs/bugs-panel.tsx";
import { CodePanel } from "./code/code-panel.tsx";
import { ComparePanel } from "./compare/compare-panel.tsx";
import { Toolbar } from "./editing/toolbar.tsx";
import { ErrorNotice } from "./error-notice.tsx";
import { EvaluatePanel } from "./evaluate/evaluate-panel.tsx";
import { GunnerPanel } from "./gunner-panel.tsx";
import { MissionPanel } from "./mission/mission-panel.tsx";
import { ScenePanel } from "./scene-panel.tsx";
import { Score } from "./score.tsx";
import { TABS } from "./session.ts";
import { SettingsPanel } from "./settings/settings-panel.tsx";
import { ShotsPanel } from "./shots/shots-panel.tsx";
import { SandboxState } from "./state.ts";
import { Timeline } from "./timeline.tsx";
import { useInput } from "./use-input.ts";

const PANELS: Record<SandboxState["tab"], (props: { state: SandboxState }) => JSX.Element | null> = {
  gunner: GunnerPanel,
  shots: ShotsPanel,
  bugs: BugsPanel,
  settings: SettingsPanel,
  mission: MissionPanel,
  compare: ComparePanel,
  evaluate: EvaluatePanel,
  code: CodePanel,
};

function hintFor({ editor, driven, host }: SandboxState): string | undefined {
  if (editor.tool === "waypoint") return "Click the ground for each waypoint · Esc when done";
  if (editor.tool === "enemy")
    return `Click the ground for each ${editor.enemy.kind} of wave ${editor.enemy.wave} · Esc when done`;
  if (editor.tool) return `Click the ground to place the ${editor.tool} · Esc to cancel`;
  const keys = (["forward", "left", "back", "right"] as const).map((control) =>
    keyName(host.store.save.settings, control),
  );
  if (driven !== undefined) return `Drive with ${keys.join(" ")} or the arrows · Compare replays your drive`;
  return editor.selected && "Drag to move · Del to delete · its values are under Settings";
}

export function Sandbox({ host }: { host: Host }): JSX.Element {
  const state = useMemo(() => new SandboxState(host), [host]);
  useRenderLoop(host, state);
  useInput(state);
  // A list, a box or a slider shows what was chosen even if that was refused, until it is rendered again.
  const [, renderAfter] = useState<Event>();
  useWindowEvent("change", renderAfter);
  const { viewer, tab } = state;
  const Panel = PANELS[tab];
  return (
    <div class="workspace sandbox" data-tab={tab}>
      <div class="column">
        <ScenePanel state={state} />
        <Legend layers={LAYERS} shown={viewer.shownLayers} onToggle={(id) => viewer.toggleLayer(id)} />
      </div>
      <div class="middle">
        <Toolbar state={state} />
        <ErrorNotice state={state} />
        <Transport
          viewer={viewer}
          onRestart={() => state.run("edit", 0)}
          hint={hintFor(state)}
          isPlacing={state.editor.tool !== undefined}
          hasKeys
        >
          <Timeline state={state} />
        </Transport>
      </div>
      <aside class="panel side">
        <Segments label="Panel" values={TABS} value={tab} onChange={(tab) => Object.assign(state, { tab })} />
        {tab === "mission" ? <hr /> : <Score state={state} />}
        <div class="sheet" key={tab}>
          <Panel state={state} />
        </div>
      </aside>
      <StorageNotice store={state.work.store} />
    </div>
  );
}
