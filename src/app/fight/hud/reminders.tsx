import type { JSX } from "preact";
import { pad } from "../../input/pad.ts";
import { ActionPrompt, Prompt } from "../../input/prompt.tsx";
import type { Action, Settings } from "../../storage/format.ts";
import { keyName, mouseName, stickNames } from "../../storage/preferences.ts";

/** The main controls, for the device in use. */
export function Reminders({ settings, canMark }: { settings: Settings; canMark?: boolean }): JSX.Element {
  const { drive, aim } = stickNames(settings);
  const driveKeys = (["forward", "left", "back", "right"] as const).map((action) => keyName(settings, action));
  // A trackpad has no middle button.
  const clickOr = (action: Action): JSX.Element => {
    const click = pad.inUse ? undefined : mouseName(settings, action);
    return click && !click.startsWith("Middle") ? (
      <kbd>{click}</kbd>
    ) : (
      <ActionPrompt settings={settings} action={action} />
    );
  };
  return (
    <p class="reminders">
      <span>
        <Prompt keys={driveKeys.join(" ")} button={drive} /> drive
      </span>
      <span>
        <Prompt keys="Mouse" button={aim} /> aim
      </span>
      <span>{clickOr("fire")} fire</span>
      <span>{clickOr("zoom")} zoom</span>
      {canMark && <span>{clickOr("mark")} mark a spot</span>}
    </p>
  );
}
