import type { Action } from "../storage/format.ts";

/** The fraction of the screen's width, at each side, in which the pointer turns the camera. */
const EDGE = 0.035;

/** What the player is holding down and pointing at. */
export class InputState {
  /** As fractions of the window's size; undefined until the pointer has been seen. */
  pointer: { x: number; y: number } | undefined;
  /** Whether the pointer is still over the page. */
  pointerInside = true;
  weapon = 0;
  /** By the key or button that holds each, since two may hold the same action. */
  private readonly held = new Map<string, Action>();
  /** Pressed since the last command, so that a tap between two frames is not lost. */
  private readonly tapped = new Set<Action>();

  press(source: string, action: Action): void {
    this.held.set(source, action);
    this.tapped.add(action);
  }

  release(source: string): void {
    this.held.delete(source);
  }

  letGo(): void {
    this.held.clear();
    this.tapped.clear();
  }

  private level(action: Action): number {
    return Number(this.tapped.has(action) || [...this.held.values()].includes(action));
  }

  /** −1 to 1. */
  get look(): number {
    const x = this.pointerInside ? (this.pointer?.x ?? 0.5) : 0.5;
    return this.level("lookRight") - this.level("lookLeft") || Number(x > 1 - EDGE) - Number(x < EDGE);
  }

  takeControls(): { throttle: number; steer: number; fire: boolean; weapon: number } {
    const controls = {
      throttle: this.level("forward") - this.level("back"),
      steer: this.level("right") - this.level("left"),
      fire: this.level("fire") > 0,
      weapon: this.weapon,
    };
    this.tapped.clear();
    return controls;
  }
}
