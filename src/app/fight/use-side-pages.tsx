import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { GuideMenu } from "../guide/guide-menu.tsx";
import { SaveReplay } from "../replays/save-replay.tsx";
import { SettingsMenu } from "../settings/settings-menu.tsx";
import type { Fight } from "./fight.ts";

/** The row of buttons that ends a fight's menu, and the page that one has opened in the menu's place. */
export function useSidePages({ host, attempt }: Fight): { buttons: JSX.Element; page: JSX.Element | undefined } {
  const [open, setOpen] = useState<"settings" | "guide" | undefined>(undefined);
  const close = (): void => setOpen(undefined);
  const pages = {
    settings: <SettingsMenu host={host} onBack={close} />,
    guide: <GuideMenu settings={host.store.save.settings} onBack={close} />,
  };
  const buttons = (
    <div class="actions">
      <button type="button" onClick={() => setOpen("guide")}>
        How to play
      </button>
      <button type="button" onClick={() => setOpen("settings")}>
        Settings
      </button>
      <SaveReplay attempt={attempt} />
    </div>
  );
  return { buttons, page: open && pages[open] };
}
