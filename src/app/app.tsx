import "@fontsource/barlow/latin-500.css";
import "@fontsource/barlow/latin-700.css";
import "../ui/theme.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { useWindowEvent } from "../ui/use-window-event.ts";
import { Stage } from "../view/stage.ts";
import { Bench } from "./bench/bench.tsx";
import { clearFault, showFault } from "./fault.ts";
import { findMission } from "./game/campaign.ts";
import { Game } from "./game/game.tsx";
import { GraphicsNotice } from "./graphics-notice.tsx";
import type { Host } from "./host.ts";
import { startPad } from "./input/start-pad.ts";
import { Lobby } from "./menus/lobby.tsx";
import { OwnMission } from "./own-mission/own-mission.tsx";
import { ReplayDrop } from "./replay/drop.tsx";
import { Replays } from "./replay/replays.tsx";
import { Sandbox } from "./sandbox/sandbox.tsx";
import { SimClient } from "./sim-client.ts";
import { SAVE } from "./storage/format.ts";
import { Store } from "./storage/store.ts";

function Screens({ host }: { host: Host }): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  useWindowEvent("hashchange", () => {
    clearFault();
    setHash(location.hash);
  });
  const [, screen = "", detail = ""] = hash.split("/");
  const mission = screen === "play" ? findMission(detail) : undefined;
  if (mission) return <Game key={mission.id} host={host} mission={mission} />;
  if (screen === "replays") return <Replays host={host} id={detail} />;
  if (screen === "mission") return <OwnMission key={hash} host={host} />;
  if (screen === "bench") return <Bench host={host} />;
  return screen === "sandbox" ? <Sandbox host={host} /> : <Lobby host={host} screen={screen} />;
}

export function startApp(): void {
  const stage = new Stage(document.getElementById("stage") as HTMLCanvasElement);
  const host = { stage, sim: new SimClient(), store: new Store(SAVE, () => localStorage), fail: showFault };
  startPad(host.store);
  render(
    <>
      <Screens host={host} />
      <ReplayDrop />
      <GraphicsNotice stage={stage} />
    </>,
    document.getElementById("screen") as HTMLElement,
  );
}
