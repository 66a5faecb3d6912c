import type { JSX } from "preact";
import { UPGRADES } from "../../protocol/upgrades.ts";
import { Menu } from "../../ui/menu.tsx";
import { Button } from "../input/buttons.ts";
import { Prompt } from "../input/prompt.tsx";
import type { Fight } from "./fight.ts";

/** `wayOut` is where giving up leads, in a fight that can be given up from here. */
export function UpgradeMenu({ fight, wayOut }: { fight: Fight; wayOut?: string }): JSX.Element | null {
  const { playback } = fight;
  const status = playback?.snapshot.frame.mission;
  if (!playback || !status) return null;
  const health = playback.snapshot.health(playback.scene.player);
  return (
    <Menu name="Upgrade" wide>
      <h3>
        Before wave {status.wave} · {status.score} points · {Math.ceil(100 * health)}% armour
      </h3>
      <h2>Choose an upgrade</h2>
      <div class="upgrades">
        {status.offer.map((upgrade) => {
          const taken = upgrade === "repair" ? 0 : status.upgrades.filter((other) => other === upgrade).length;
          return (
            <button key={upgrade} type="button" data-first onClick={() => fight.takeUpgrade(upgrade)}>
              <b>{UPGRADES[upgrade].name}</b>
              <span>{UPGRADES[upgrade].effect}</span>
              <small class="quiet">{taken > 0 && `You have ${taken}`}</small>
            </button>
          );
        })}
      </div>
      <div class="actions">
        {wayOut && <a href={wayOut}>Give up</a>}
        <small class="menu-prompts">
          <Prompt keys="Enter" button={Button.south} /> choose
        </small>
      </div>
    </Menu>
  );
}
