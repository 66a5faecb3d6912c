import type { Mission } from "../../game/campaign/campaign.ts";

/** A trip from an attempt's `results` to its `replay`, which are both routes. With `retries`, it ends in a new attempt. */
export type Detour = { results: string; replay: string; mission: Mission; retries?: boolean };

let current: Detour | undefined;

/** It lasts until the player leaves the replay for anywhere but the results, or leaves those again. */
export function startDetour(detour: Detour): void {
  current = detour;
  const listening = new AbortController();
  const follow = (): void => {
    if (current === detour && [detour.replay, detour.results].includes(location.hash)) return;
    if (current === detour) current = undefined;
    listening.abort();
  };
  addEventListener("hashchange", follow, listening);
}

/** The trip that the screen on show is part of, if any. */
export function currentDetour(): Detour | undefined {
  return current && [current.replay, current.results].includes(location.hash) ? current : undefined;
}

export function endDetour(): void {
  current = undefined;
}
