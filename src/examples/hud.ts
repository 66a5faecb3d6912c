import { type Game, RECENT_SHOTS } from "./game.ts";
import { KINDS, type Tower } from "./tower.ts";

const MESSAGE_MS = 4000;

export const element = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;

let messageTimer = 0;

/** Shows a message for a few seconds. */
export function say(message: string): void {
  element("message").textContent = message;
  clearTimeout(messageTimer);
  messageTimer = window.setTimeout(() => (element("message").textContent = ""), MESSAGE_MS);
}

/** Covers the game with a notice and a button that starts it afresh. */
export function announce(message: string, button: string): void {
  write("notice-text", message);
  write("restart", button);
  element("restart").onclick = () => location.reload();
  element("restart").hidden = element("notice").hidden = false;
}

export function showGame({ waves, lives, gold, creeps, time, results }: Game): void {
  const figures = { wave: waves.number, lives, gold, creeps: creeps.list.length, time: Math.floor(time) };
  for (const [id, figure] of Object.entries(figures)) write(id, String(figure));
  for (const [kind, { cost }] of Object.entries(KINDS)) write(`${kind}-cost`, `${cost} gold`);
  const hits = results.filter(Boolean).length;
  write("rate", results.length > 0 ? `${Math.round((100 * hits) / results.length)}%` : "–");
  const dots = element("shots");
  while (dots.children.length < RECENT_SHOTS) dots.append(document.createElement("i"));
  for (let index = 0; index < RECENT_SHOTS; index++)
    dots.children[index].className = index < results.length ? (results[index] ? "hit" : "miss") : "";
}

export function showTower(game: Game, tower: Tower | undefined): void {
  element("tower").hidden = !tower;
  if (!tower) return;
  const { kind, level, weapon, upgradeCost } = tower;
  write("tower-name", `${kind.name}, level ${level}`);
  write(
    "tower-figures",
    `${Math.round(weapon.damage)} damage every ${weapon.reload.toFixed(2)} s, to ${weapon.maxRange} m`,
  );
  write("upgrade", upgradeCost ? `Upgrade for ${upgradeCost}` : "Fully upgraded");
  element<HTMLButtonElement>("upgrade").disabled = !game.canUpgrade(tower);
  // Only a blast can catch a crowd.
  element<HTMLOptionElement>("crowded").disabled = weapon.splashRadius === 0;
}

function write(id: string, text: string): void {
  if (element(id).textContent !== text) element(id).textContent = text;
}
