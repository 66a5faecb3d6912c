import type { JSX } from "preact";
import { UPGRADES } from "../../../../protocol/upgrades.ts";
import { Menu } from "../../../../ui/menu.tsx";
import { Button } from "../../../input/buttons.ts";
import { Prompt } from "../../../input/prompt.tsx";
import { wayBack } from "../../../routes.ts";
import type { Battle } from "../battle.ts";

export function UpgradeMenu({ battle }: { battle: Battle }): JSX.Element | null {
  const { playback, mission } = battle;
  const status = playback?.snapshot.frame.mission;
  if (!playback || !status) return null;
  const health = playback.snapshot.health(playback.scene.player);
  const back = wayBack(mission);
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
            <button key={upgrade} type="button" data-first onClick={() => battle.takeUpgrade(upgrade)}>
              <b>{UPGRADES[upgrade].name}</b>
              <span>{UPGRADES[upgrade].effect}</span>
              <small class="quiet">{taken > 0 && `You have ${taken}`}</small>
            </button>
          );
        })}
      </div>
      <div class="actions">
        <a href={back.link}>Give up</a>
        <small class="menu-prompts">
          <Prompt keys="Enter" button={Button.south} /> choose
        </small>
      </div>
    </Menu>
  );
}
