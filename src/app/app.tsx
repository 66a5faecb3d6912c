import "@fontsource/barlow/latin-500.css";
import "@fontsource/barlow/latin-700.css";
import "../ui/theme.css";
import { type JSX, render } from "preact";
import { useState } from "preact/hooks";
import { findMission } from "../game/campaign/campaign.ts";
import { useWindowEvent } from "../ui/use-window-event.ts";
import { Stage } from "../view/stage.ts";
import { clearFault, showFault } from "./fault.ts";
import { FileDrop } from "./files/open-files.tsx";
import { GraphicsNotice } from "./graphics-notice.tsx";
import type { Host } from "./host.ts";
import { startPad } from "./input/start-pad.ts";
import { Bench } from "./screens/bench/bench.tsx";
import { OwnMission } from "./screens/play/own-mission.tsx";
import { PlayScreen } from "./screens/play/play-screen.tsx";
import { Replays } from "./screens/replay/replays.tsx";
import { Sandbox } from "./screens/sandbox/sandbox.tsx";
import { TitleScreen } from "./screens/title/title-screen.tsx";
import { TogetherScreen } from "./screens/together/together-screen.tsx";
import { SAVE } from "./storage/format.ts";
import { StorageNotice } from "./storage/storage-notice.tsx";
import { Store } from "./storage/store.ts";
import { openWorkStorage, workStorage } from "./storage/work-storage.ts";
import { SimClient } from "./workers/sim-client.ts";

function Screens({ host }: { host: Host }): JSX.Element {
  const [hash, setHash] = useState(location.hash);
  useWindowEvent("hashchange", () => {
    clearFault();
    setHash(location.hash);
  });
  const [, screen = "", detail = ""] = hash.split("/");
  const mission = screen === "play" ? findMission(detail) : undefined;
  if (mission) return <PlayScreen key={mission.id} host={host} mission={mission} />;
  if (screen === "replays") return <Replays host={host} id={detail} />;
  if (screen === "mission") return <OwnMission key={hash} host={host} />;
  if (screen === "together") return <TogetherScreen key={hash} host={host} code={detail} />;
  if (screen === "bench") return <Bench host={host} />;
  return screen === "sandbox" ? <Sandbox host={host} /> : <TitleScreen host={host} screen={screen} />;
}

export async function startApp(): Promise<void> {
  await openWorkStorage();
  const stage = new Stage(document.getElementById("stage") as HTMLCanvasElement);
  const host = { stage, sim: new SimClient(), store: new Store(SAVE), fail: showFault };
  startPad(host.store);
  render(
    <>
      <Screens host={host} />
      <FileDrop />
      <StorageNotice store={workStorage} />
      <GraphicsNotice stage={stage} />
    </>,
    document.getElementById("screen") as HTMLElement,
  );
}
