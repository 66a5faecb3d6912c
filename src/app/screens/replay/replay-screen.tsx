import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { clockTime } from "../../../game/campaign/medals.ts";
import { debriefFor, duelResult, tankLabel } from "../../../game/debrief/naming.ts";
import { Choice } from "../../../ui/choice.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { DebriefSections } from "../../debrief/debrief-panel.tsx";
import { DuelDebriefPanel } from "../../debrief/duel-panel.tsx";
import type { Host } from "../../host.ts";
import { pad } from "../../input/pad.ts";
import { useRenderLoop } from "../../use-render-loop.ts";
import { Transport } from "../../viewer/transport.tsx";
import { FREE } from "./replay-camera.ts";
import { outcomeName } from "./replay-list.tsx";
import { ReplayTimeline } from "./replay-timeline.tsx";
import type { ReplayViewer } from "./replay-viewer.ts";
import { ShotList } from "./shot-list.tsx";
import { useReplayInput } from "./use-replay-input.ts";
import { WaysOut } from "./ways-out.tsx";

const TABS = { fired: "Its shots", taken: "Shots at it", debrief: "Debrief" };
type Tab = keyof typeof TABS;

function Verification({ viewer: { verdict, verifier, frames } }: { viewer: ReplayViewer }): JSX.Element {
  return (
    <div class="verification" role="status" data-verified={verdict?.verified}>
      <b>
        {verdict
          ? verdict.verified
            ? "Verified"
            : "Not verified"
          : `Verifying… ${Math.round(100 * verifier.progress)}%`}
      </b>
      {verdict?.reason && <p>{verdict.reason} You can still watch what it holds.</p>}
      <p class="quiet">
        Hash <output aria-label="Recorded hash">{frames.hash}</output>
      </p>
    </div>
  );
}

function About({ viewer }: { viewer: ReplayViewer }): JSX.Element {
  const { frames, cast, loaded } = viewer;
  const { scene, ticks } = frames;
  const { mission } = frames.statusAt(ticks);
  const views = useMemo(
    () =>
      [FREE, ...cast].map((tank) => ({
        value: `${tank}`,
        name: tank === FREE ? "Free" : tankLabel(scene, tank, true),
      })),
    [viewer],
  );
  return (
    <section class="panel about" aria-label="Replay">
      <h2>{scene.name}</h2>
      {mission && (
        <p class="quiet">
          {duelResult(frames) ?? outcomeName(mission.outcome)} · {clockTime(mission.time)}
          {Object(loaded.replay.scenario.mission).goal === "survive" && ` · ${mission.score}\u00a0points`}
        </p>
      )}
      <Choice label="Camera" value={`${viewer.tank}`} options={views} onChange={(tank) => viewer.watch(Number(tank))} />
      <Verification viewer={viewer} />
      <WaysOut loaded={loaded} />
    </section>
  );
}

function AnyDebrief({ frames }: Pick<ReplayViewer, "frames">): JSX.Element {
  const debrief = useMemo(() => (frames.statusAt(0).mission?.duel ? undefined : debriefFor(frames)), [frames]);
  return debrief ? (
    <DebriefSections frames={frames} debrief={debrief} withAdvice />
  ) : (
    <DuelDebriefPanel frames={frames} />
  );
}

function hintFor({ camera }: ReplayViewer): string {
  if (pad.inUse) return "Bumpers change the camera · triggers skip 5 s · the right stick looks round";
  const look = camera.tank === FREE ? "Drag to orbit · right-drag to pan · scroll to zoom" : "Q and E look round";
  return `${look} · C changes the camera · ← → skip 5 s`;
}

/** `onFault` is told if the replay holds something that cannot be drawn. */
type Props = { host: Host; viewer: ReplayViewer; onFault(error: unknown): void };

export function ReplayScreen({ host, viewer, onFault }: Props): JSX.Element {
  useRenderLoop({ ...host, fail: onFault }, viewer);
  useReplayInput(viewer);
  const { frames, tank, picked } = viewer;
  const tabs = (Object.keys(TABS) as Tab[]).filter(
    (name) => name === "fired" || (name === "taken" ? tank !== FREE : frames.statusAt(0).mission),
  );
  const [chosen, setTab] = useState<Tab>("fired");
  const tab = tabs.includes(chosen) && !(picked && chosen === "debrief") ? chosen : "fired";
  const role = tab === "taken" ? "target" : "shooter";
  const shots = useMemo(
    () => [...frames.flights.values()].filter(({ launch }) => tank === FREE || launch[role] === tank),
    [frames, tank, role],
  );
  const isYou = tank === frames.scene.player;
  const names =
    tank === FREE
      ? { ...TABS, fired: "All shots" }
      : isYou
        ? { ...TABS, fired: "Your shots", taken: "Shots at you" }
        : TABS;
  return (
    <div class="workspace replay-screen">
      <About viewer={viewer} />
      <Transport viewer={viewer} hint={hintFor(viewer)} hasKeys>
        <ReplayTimeline viewer={viewer} shots={shots} />
      </Transport>
      <aside class="panel shots">
        <Segments
          label="Panel"
          values={tabs}
          value={tab}
          name={(name) => names[name]}
          onChange={(name) => {
            if (picked) viewer.resetView();
            setTab(name);
          }}
        />
        {tab === "debrief" ? <AnyDebrief frames={frames} /> : <ShotList viewer={viewer} shots={shots} />}
      </aside>
    </div>
  );
}
