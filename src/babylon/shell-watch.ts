import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { Logger } from "@babylonjs/core/Misc/logger.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { diagnose, type Sample } from "../ballistics/diagnosis/diagnose.ts";
import type { FiredShot } from "../gunner/api.ts";
import { ZERO } from "../math/vec3.ts";
import { bodyOf } from "./physics.ts";

/** Shells that are watched before a gun is taken to be sound. Each takes some milliseconds to judge. */
const MOST_WATCHED = 4;

/** The causes that have been told in each scene, so that a hundred towers with one fault make one message. */
const told = /* @__PURE__ */ new WeakMap<Scene, Set<string>>();

function reachOf(samples: Sample[]): number {
  const { x, y, z = 0 } = samples.at(-1)?.position ?? ZERO;
  const first = samples[0]?.position ?? ZERO;
  return Math.hypot(x - first.x, y - first.y, z - (first.z ?? 0));
}

/** Follows a gun's first shells, one at a time, and says once what makes them stray from their plans. */
export class ShellWatch {
  private watched = 0;
  private flight: { shot: FiredShot; firedAt: number; nodes: TransformNode[]; samples: Sample[][] } | undefined;

  constructor(
    private readonly scene: Scene,
    private readonly gunName: string,
  ) {}

  /** Calls `spawn`, and follows what that makes. `time` is the squad's. */
  follow(shot: FiredShot, time: number, spawn: () => void): void {
    const { meshes, transformNodes } = this.scene;
    const before = this.flight || this.watched >= MOST_WATCHED ? undefined : new Set([...meshes, ...transformNodes]);
    spawn();
    if (!before) return;
    const made = [...meshes, ...transformNodes].filter((node) => !before.has(node));
    const withBodies = made.filter(bodyOf);
    const nodes = withBodies.length > 0 ? withBodies : made;
    this.watched++;
    if (nodes.length > 0) this.flight = { shot, firedAt: time - shot.age, nodes, samples: nodes.map(() => []) };
  }

  /** Call it once a frame, before any `follow`. */
  update(time: number): void {
    if (!this.flight) return;
    const { shot, firedAt, nodes, samples } = this.flight;
    const flying = nodes.filter((node) => !node.isDisposed());
    for (const node of flying)
      samples[nodes.indexOf(node)].push({
        time: time - firedAt,
        position: node.computeWorldMatrix(true).getTranslation(),
      });
    if (flying.length > 0 && time - firedAt < shot.time) return;
    this.flight = undefined;
    // A flash or a spent case may be made with the shell, which is whatever went furthest.
    const [longest] = samples.toSorted((a, b) => reachOf(b) - reachOf(a));
    if (reachOf(longest) === 0) return;
    const { cause, message } = diagnose(shot, longest);
    if (cause !== "none" && cause !== "unknown") this.tell(cause, message);
  }

  private tell(cause: string, message: string): void {
    const causes = told.get(this.scene) ?? new Set();
    if (!causes.has(cause)) Logger.Warn(`The shells of "${this.gunName}" do not fly as its gunner plans. ${message}`);
    told.set(this.scene, causes.add(cause));
    this.watched = MOST_WATCHED;
  }
}
