import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { WEAPON_NAMES } from "../../sim/weapons/registry.ts";
import { Menu } from "../../ui/menu.tsx";
import { Segments } from "../../ui/segments.tsx";
import { Button, buttonName } from "../input/buttons.ts";
import { MenuPrompts } from "../input/menu-prompts.tsx";
import { pad } from "../input/pad.ts";
import { buttonOf, keysOf } from "../settings/bindings.tsx";
import type { Action, Settings } from "../storage/format.ts";
import { stickNames } from "../storage/preferences.ts";
import { GUNNER_KINDS, UNIT_KINDS } from "./enemies.ts";
import { GuideEntries, type GuideEntry, weaponEntryWithFigures } from "./entries.tsx";

const PAGES = ["Controls", "Aiming", "Weapons", "Enemies"] as const;

const SIGHT: GuideEntry[] = [
  { name: "Lead", text: "A shell flies for seconds. Aim where the enemy will be when it lands." },
  {
    name: "Dotted path",
    text: "Where the enemy goes if it carries on. Near it the sight turns yellow and finds the range.",
  },
  { name: "Ring", text: "Where the shell bursts if it misses. It fills as you reload." },
  { name: "Green ring", text: "Where to aim. It is shown on easy, and in missions that teach." },
  { name: "Blocked", text: "Ground or cover is in the way, at the red cross. Move, lob over it, or shoot it down." },
];

const SIGNS: GuideEntry[] = [
  { name: "Plate", text: "Says how that tank aims, and calls your hits and misses. It flashes when the tank fires." },
  { name: "Red ring", text: "An enemy shell will land there." },
  { name: "Blue ghost", text: "Where a gunner expected you to be." },
  { name: "Map", text: "Enemies are red and friends blue. Brown cover can be shot down, and a falling tower hurts." },
  { name: "Ramming", text: "At speed, it hurts the enemy four times as much as it hurts you." },
];

function controls(settings: Settings): GuideEntry[] {
  const nameOf = pad.inUse ? buttonOf : keysOf;
  const on = (...actions: Action[]): string => actions.map((action) => nameOf(settings, action)).join(" / ");
  const { drive, aim } = stickNames(settings);
  const either = (keys: () => string, buttons: string): string => (pad.inUse ? buttons : keys());
  return [
    {
      name: either(() => `${on("forward", "left", "back", "right")}, or the arrows`, drive),
      text: "Drive. The blue chevron on the ground shows which way your hull points.",
    },
    { name: either(() => "Mouse", aim), text: "Aim. The gun allows for your own motion." },
    { name: on("fire"), text: "Fire. Hold it to fire as soon as you are loaded." },
    { name: on("zoom"), text: "Hold it to zoom in on what you are aiming at." },
    {
      name: either(
        () => `${on("weapon1", "weapon2", "weapon3", "weapon4")}, or the wheel`,
        on("previousWeapon", "nextWeapon"),
      ),
      text: "Change weapon.",
    },
    {
      name: on("lookLeft", "lookRight"),
      text: "Look round, as does aiming at the screen's side. Left alone, the camera follows your enemy.",
    },
    { name: on("overhead"), text: "Switch to the view from overhead, and back." },
    { name: on("mark"), text: "Playing together, show your team the spot under the pointer." },
    { name: on("overlay"), text: "Show how your enemy is aiming at you." },
    {
      name: either(() => "Esc", buttonName(Button.start, pad.id)),
      text: "Pause. The controls can be changed in Settings.",
    },
  ];
}

/** All that a player needs to know, so that nothing needs the manual. */
export function GuideMenu({ settings, onBack }: { settings: Settings; onBack(): void }): JSX.Element {
  const [page, setPage] = useState<(typeof PAGES)[number]>("Controls");
  const weapons = WEAPON_NAMES.filter((name) => name !== "shell");
  return (
    <Menu name="How to play" wide onBack={onBack}>
      <header>
        <h2>How to play</h2>
        <Segments label="Page" values={PAGES} value={page} isFirst onChange={(page) => setPage(page)} />
      </header>
      <div class="guide">
        {page === "Controls" && (
          <GuideEntries heading={pad.inUse ? "Gamepad" : "Keyboard and mouse"} of={controls(settings)} />
        )}
        {page === "Weapons" && <GuideEntries heading="Your weapons" of={weapons.map(weaponEntryWithFigures)} />}
        {page === "Aiming" && (
          <div class="columns">
            <GuideEntries heading="Your sight" of={SIGHT} />
            <GuideEntries heading="On the field" of={SIGNS} />
          </div>
        )}
        {page === "Enemies" && (
          <div class="columns">
            <GuideEntries heading="How they aim" of={GUNNER_KINDS} />
            <GuideEntries heading="What they are" of={UNIT_KINDS} />
          </div>
        )}
      </div>
      <div class="actions">
        <button type="button" class="primary" onClick={onBack}>
          Done
        </button>
        <MenuPrompts />
      </div>
    </Menu>
  );
}
