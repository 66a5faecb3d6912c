import { useRef } from "preact/hooks";
import type { Deployment } from "../../../../game/sentries/deployment.ts";
import { clamp } from "../../../../math/scalar.ts";
import { useWindowEvent } from "../../../../ui/use-window-event.ts";
import { Button } from "../../../input/buttons.ts";

type Spot = [number, number];

/** Steps across the whole map. */
const STEPS = 64;
const WAYS: Record<string, Spot> = {
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  [Button.up]: [0, 1],
  [Button.down]: [0, -1],
  [Button.left]: [-1, 0],
  [Button.right]: [1, 0],
};

/** A sentry being moved. It may be carried over anything, but is set down only where it can stand. */
export class Carrying {
  selected = 0;
  spot: Spot | undefined;
  /** Why it cannot stand where it is carried, or could not where it was dropped. */
  fault: string | null = null;

  constructor(private readonly deployment: Deployment) {}

  carry(spot: Spot, sentry: number = this.selected): void {
    if (sentry !== this.selected) this.select(sentry);
    this.spot = spot;
    this.fault = this.deployment.faultAt(this.deployment.placements[sentry], spot);
  }

  /** Where it cannot stand, it goes back to where it was. */
  drop(): void {
    if (this.spot) this.fault = this.deployment.move(this.deployment.placements[this.selected], this.spot);
    this.spot = undefined;
  }

  /** Sets down whatever is carried, unless it cannot stand there. Says whether nothing is carried now. */
  finish(): boolean {
    if (!this.fault) this.drop();
    return !this.spot;
  }

  cancel(): void {
    this.spot = undefined;
    this.fault = null;
  }

  select(sentry: number): void {
    this.drop();
    this.selected = sentry;
    this.fault = null;
  }
}

/** While a sentry is carried, the arrows and the pad move it in place of the focus. `size` is the map's, in metres. */
export function useCarrying(deployment: Deployment, size: number): Carrying {
  const carrying = useRef(new Carrying(deployment)).current;
  const take = (event: Event, input: string | number): void => {
    const { spot } = carrying;
    const way = WAYS[input];
    if (!spot || !(way || input === "Escape")) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    const stepped = (axis: number): number => clamp(spot[axis] + (way[axis] * size) / STEPS, -size / 2, size / 2);
    if (way) carrying.carry([stepped(0), stepped(1)]);
    else carrying.cancel();
  };
  useWindowEvent("keydown", (event) => take(event, event.key), true);
  useWindowEvent("padstep", (event) => take(event, event.detail.button), true);
  return carrying;
}
