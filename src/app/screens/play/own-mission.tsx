import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Mission } from "../../../game/campaign/campaign.ts";
import { modulesFor } from "../../../runner/custom/assign.ts";
import { Menu } from "../../../ui/menu.tsx";
import { FaultText } from "../../../ui/notice.tsx";
import { hideLoadingNotice } from "../../fault.ts";
import type { Host } from "../../host.ts";
import { FROM_EDITOR, MISSION_ROUTE, SANDBOX_ROUTE } from "../../routes.ts";
import { scenarioAt } from "../../work/open-scenario.ts";
import { currentWork } from "../../work/work.ts";
import { PlayScreen } from "./play-screen.tsx";

/** Gives nothing for a scene that is no mission, which is sent on to the sandbox. */
async function missionAt(hash: string): Promise<Mission | undefined> {
  const scenario = await scenarioAt(hash);
  const isEdited = hash === FROM_EDITOR;
  if (!scenario.mission) {
    if (location.hash === hash) location.replace(isEdited ? SANDBOX_ROUTE : hash.replace(MISSION_ROUTE, SANDBOX_ROUTE));
    return undefined;
  }
  // A scenario holds no code, so "custom" is that of whoever plays it.
  const modules = modulesFor(scenario, currentWork().modules);
  return { id: "own", scenario: () => scenario, own: { back: isEdited ? SANDBOX_ROUTE : "#/", modules } };
}

/** Plays the mission that the address holds or names. It reads the address once, so give it that as its key. */
export function OwnMission({ host }: { host: Host }): JSX.Element | null {
  const [opened, setOpened] = useState<Mission | Error | undefined>(undefined);
  useLayoutEffect(() => {
    missionAt(location.hash).then(setOpened, (error: Error) => {
      hideLoadingNotice();
      setOpened(error);
    });
  }, []);
  if (!(opened instanceof Error)) return opened ? <PlayScreen host={host} mission={opened} /> : null;
  return (
    <Menu name="Mission not opened" onBack={() => location.assign("#/")}>
      <h2>That mission was not opened</h2>
      <FaultText text={opened.message} />
      <div class="actions">
        <a href="#/" class="primary" data-first>
          To the title
        </a>
      </div>
    </Menu>
  );
}
