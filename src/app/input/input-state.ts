import type { Action } from "../storage/format.ts";

/** What the player is holding down. */
export class InputState {
  weapon = 0;
  /** By the key or button that holds each, since two may hold the same action. */
  private readonly held = new Map<string, Action>();
  /** Pressed since the last command, so that a tap between two frames is not lost. */
  private readonly tapped = new Set<Action>();

  press(source: string, action: Action): void {
    this.held.set(source, action);
    this.tapped.add(action);
  }

  /** macOS reports no key that comes up while Cmd is down, so when Cmd comes up, everything does. */
  release(source: string): void {
    if (source.startsWith("Meta")) this.held.clear();
    else this.held.delete(source);
  }

  letGo(): void {
    this.held.clear();
    this.forgetTaps();
  }

  forgetTaps(): void {
    this.tapped.clear();
  }

  /** 1 or 0. */
  level(action: Action): number {
    return Number(this.tapped.has(action) || [...this.held.values()].includes(action));
  }

  takeControls(): { throttle: number; steer: number; fire: boolean; weapon: number } {
    const controls = {
      throttle: this.level("forward") - this.level("back"),
      steer: this.level("right") - this.level("left"),
      fire: this.level("fire") > 0,
      weapon: this.weapon,
    };
    this.forgetTaps();
    return controls;
  }
}
