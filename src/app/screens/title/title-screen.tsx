import "./title.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Scenario } from "../../../scenario/schema.ts";
import { FileButton } from "../../../ui/file-button.tsx";
import { Menu } from "../../../ui/menu.tsx";
import { openFiles } from "../../files/open-files.tsx";
import { GuideMenu } from "../../guide/guide-menu.tsx";
import type { Host } from "../../host.ts";
import { OPENING_PRESET, PRESETS } from "../../presets.ts";
import { TOGETHER_ROUTE } from "../../routes.ts";
import { SettingsMenu } from "../../settings/settings-menu.tsx";
import { StorageNotice } from "../../storage/storage-notice.tsx";
import { useOtherTabs } from "../../storage/use-other-tabs.ts";
import { useRenderLoop } from "../../use-render-loop.ts";
import { Backdrop } from "../../viewer/backdrop.ts";
import { Transport } from "../../viewer/transport.tsx";
import { MissionList } from "./mission-list.tsx";
import { RangeMenu } from "./range-menu.tsx";

/** Rem from the page's left edge to the right of the title's menu, with a margin. */
const MENU_EDGE = 28;

const LINKS = [
  ["#/play", "Play", "Two acts, and endless"],
  [TOGETHER_ROUTE, "Play together", "Duels and co-op, by a link"],
  ["#/guide", "How to play", "Controls, weapons and enemies"],
  ["#/replays", "Replays", "Your attempts, and saved files"],
  ["#/sandbox", "Sandbox", "See how a gunner aims"],
  ["#/bench", "Bench", "Thousands of gunners, timed"],
  ["src/examples/tower-defence.html", "Example", "The gunner in another game"],
  ["#/settings", "Settings", "Sound, picture and controls"],
];

function Title({ backdrop }: { backdrop: Backdrop }): JSX.Element {
  return (
    <div class="title">
      <Menu name="Title">
        <h1>Deflection</h1>
        <p>Hit what moves. Outwit gunners that learn.</p>
        {LINKS.map(([link, name, meaning], index) => (
          <a key={link} href={link} class={index === 0 ? "primary" : ""} data-first>
            <b>{name}</b> <small>{meaning}</small>
          </a>
        ))}
        <div class="row">
          <FileButton title="A mission, a replay, a recording or code. You can also drop it here." onFiles={openFiles}>
            Open a file
          </FileButton>
          <a href="#/sandbox/mission">Make a mission</a>
        </div>
      </Menu>
      {import.meta.env.PROD && (
        <a class="notices" href="third-party-notices.txt" target="_blank" rel="noopener">
          Third-party notices
        </a>
      )}
      <Transport viewer={backdrop} />
    </div>
  );
}

/** The title and its menus, over the live patrol scene. */
export function TitleScreen({ host, screen }: { host: Host; screen: string }): JSX.Element {
  useOtherTabs(host.store);
  const backdrop = useMemo(() => {
    const viewer = new Backdrop(host, MENU_EDGE);
    viewer.gunner = 0;
    viewer.show({ scenario: PRESETS.get(OPENING_PRESET) as Scenario, as: "new" });
    return viewer;
  }, [host]);
  useRenderLoop(host, backdrop);
  const menus: Record<string, JSX.Element> = {
    play: <MissionList store={host.store} />,
    guide: <GuideMenu settings={host.store.save.settings} onBack={() => location.assign("#/")} />,
    range: <RangeMenu />,
    settings: <SettingsMenu host={host} onBack={() => location.assign("#/")} />,
  };
  return (
    <>
      {Object.hasOwn(menus, screen) ? menus[screen] : <Title backdrop={backdrop} />}
      <StorageNotice store={host.store} />
    </>
  );
}
