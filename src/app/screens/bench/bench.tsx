import "./bench.css";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { count } from "../../../bench/scale/format.ts";
import { TICK } from "../../../protocol/rules.ts";
import { InlineCheckbox } from "../../../ui/checkbox.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import { Notice } from "../../../ui/notice.tsx";
import { Segments } from "../../../ui/segments.tsx";
import { useWindowEvent } from "../../../ui/use-window-event.ts";
import { layerOfKey } from "../../../view/overlay/layers.ts";
import type { Host } from "../../host.ts";
import type { Job } from "../../jobs/job.ts";
import { StorageNotice } from "../../storage/storage-notice.tsx";
import { useRenderLoop } from "../../use-render-loop.ts";
import { BattlePanel } from "./battle-panel.tsx";
import { FollowPanel } from "./follow-panel.tsx";
import { BENCH_LAYERS } from "./follower.ts";
import { LivePanel } from "./live-panel.tsx";
import { causeOfSlowness, KEEPS_UP } from "./slowness.ts";
import { SquadPanel } from "./squad-panel.tsx";
import { BenchState, VIEWS, type View } from "./state.ts";
import { SweepPanel } from "./sweep-panel.tsx";

/** Milliseconds between updates of the text. */
const TEXT_INTERVAL = 250;
/** Pixels by which the pointer may move in a click, and radians by which that may miss a tank. */
const CLICK = { pixels: 5, slack: 0.02 };

function Status({ state: { fault, isStarting, measuring, paused, load, gauges } }: { state: BenchState }): JSX.Element {
  const say = (text: string, kind = ""): JSX.Element => (
    <p class={`panel pace ${kind}`} role={fault ? "alert" : "status"}>
      {text}
    </p>
  );
  const pace = gauges.latest("pace");
  if (fault) return say(`${fault.message} Restart it, or choose fewer gunners.`, "fault");
  if (measuring) return say("Paused while the measurement runs");
  if (isStarting || (pace === null && !paused)) return say(`Placing ${count(load.gunners)} tanks…`);
  if (paused || pace === null) return say("Paused");
  if (pace >= KEEPS_UP) return say("Running in real time", "good");
  return say(`Slowed to ${pace.toFixed(2)}× real time: ${causeOfSlowness(gauges)}`, "slow");
}

/** The scale benchmark's battle, live. */
export function Bench({ host }: { host: Host }): JSX.Element {
  const state = useMemo(() => new BenchState(host), [host]);
  useRenderLoop(host, state, TEXT_INTERVAL);
  const togglePause = (): void => {
    state.paused = !state.paused;
  };
  /** The sweep that Escape would have ended. */
  const [spared, setSpared] = useState<Job>();
  useWindowEvent("dblclick", ({ target }) => target instanceof HTMLCanvasElement && state.look(state.settings.view));
  const pressed = useRef({ x: 0, y: 0 });
  useWindowEvent("pointerdown", ({ x, y }) => Object.assign(pressed.current, { x, y }));
  useWindowEvent("click", ({ target, x, y, offsetX, offsetY }) => {
    const isDrag = Math.hypot(x - pressed.current.x, y - pressed.current.y) > CLICK.pixels;
    if (target instanceof HTMLCanvasElement && target === host.stage.canvas && !isDrag)
      state.followAt(offsetX / target.clientWidth, offsetY / target.clientHeight, CLICK.slack);
  });
  const isFollowing = state.follower.tank >= 0;
  useWindowEvent("keydown", ({ key, code, target }) => {
    // In a box, Escape gives up what was typed.
    if ((target as Element).matches("[type=text]")) return;
    const { job } = state.sweeps;
    const layer = isFollowing && layerOfKey(code, BENCH_LAYERS);
    if (layer) state.follower.toggleLayer(layer.id);
    if (key === "Escape" && isFollowing) state.follow(-1);
    else if (key === "Escape" && job?.isRunning) setSpared(spared === job ? undefined : job);
    else if (key === "Escape") location.assign("#/");
    // Space belongs to a control that has the focus.
    if (key === " " && !(target as Element).matches("button, select, [type=checkbox]")) togglePause();
  });
  const tick = state.playback?.snapshot.frame.tick ?? 0;
  return (
    <div class="workspace bench">
      <div class="column">
        <BattlePanel state={state} />
        <SweepPanel state={state} />
        <SquadPanel state={state} />
      </div>
      <div class="middle">
        <Status state={state} />
        <p class="hint">Click a tank to follow it · drag to orbit · right-drag to pan · scroll to zoom</p>
        <div class="panel row">
          <IconButton icon="restart" name="Restart" onClick={() => state.change({})} />
          <IconButton
            icon={state.paused ? "play" : "pause"}
            name={state.paused ? "Play" : "Pause"}
            shortcut="Space"
            onClick={togglePause}
          />
          <Segments
            label="View"
            values={Object.keys(VIEWS) as View[]}
            value={state.settings.view}
            onChange={(view) => state.look(view)}
          />
          <InlineCheckbox
            label="All arcs"
            checked={state.settings.showsArcs}
            onChange={(showsArcs) => state.set({ showsArcs })}
          />
          <button type="button" onClick={() => (isFollowing ? state.follow(-1) : state.followAt(0.5, 0.5, Infinity))}>
            {isFollowing ? "Let go" : "Follow"}
          </button>
          <span class="seconds" data-tick={state.isStarting ? "" : tick}>
            {(tick * TICK).toFixed(1)} s
          </span>
        </div>
      </div>
      <div class="column">
        <FollowPanel state={state} />
        <LivePanel state={state} />
      </div>
      <Notice
        text={
          spared?.isRunning
            ? "A sweep is running. Leaving stops it, and keeps only the sizes that it has finished."
            : undefined
        }
        action="Stop it and leave"
        onAction={() => location.assign("#/")}
      />
      <StorageNotice store={state.store} />
    </div>
  );
}
