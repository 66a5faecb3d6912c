import "@babylonjs/core/Culling/ray.js";
import { PointerEventTypes } from "@babylonjs/core/Events/pointerEvents.js";
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import { CreateTorus } from "@babylonjs/core/Meshes/Builders/torusBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import type { Game } from "./game.ts";
import { element, say } from "./hud.ts";
import type { Stage } from "./stage.ts";
import { type Kind, type Priority, TOWER_RADIUS, type Tower } from "./tower.ts";

/** The value of the radio button that is on. */
const chosen = (name: string): string => (document.querySelector(`[name=${name}]:checked`) as HTMLInputElement).value;

/** Turns the player's clicks into orders. */
export class Controls {
  selected: Tower | undefined;
  private readonly game: Game;
  private readonly stage: Stage;
  /** Markers: where a click would build, and how far the selected tower reaches. */
  private readonly site: Mesh;
  private readonly range: Mesh;

  constructor(stage: Stage, game: Game) {
    this.stage = stage;
    this.game = game;
    this.site = CreateCylinder("site", { diameter: 2 * TOWER_RADIUS, height: 0.4 });
    this.range = stage.glow(CreateTorus("range", { diameter: 2, thickness: 0.012, tessellation: 64 }), "#ffffff", 0.8);
    this.site.isVisible = this.range.isVisible = false;

    // Otherwise a quick second click is no tap.
    Scene.DoubleClickDelay = 0;
    stage.scene.onPointerObservable.add(() => this.click(), PointerEventTypes.POINTERTAP);
    stage.scene.onPointerObservable.add(() => this.hover(), PointerEventTypes.POINTERMOVE);
    stage.scene
      .getEngine()
      .getRenderingCanvas()
      ?.addEventListener("pointerleave", () => (this.site.isVisible = false));
    element("aiming").onchange = () => game.setKnowsRoad(chosen("aiming") === "known");
    element("upgrade").onclick = () => {
      if (this.selected) game.upgrade(this.selected);
      this.select(this.selected);
    };
    const priority = element<HTMLSelectElement>("priority");
    priority.onchange = () => this.selected && game.setPriority(this.selected, priority.value as Priority);
    element("close").onclick = () => this.select(undefined);
  }

  /** How many times faster than life the game runs. */
  get speed(): number {
    return Number(chosen("speed"));
  }

  private get kind(): Kind {
    return chosen("kind") as Kind;
  }

  private click(): void {
    const { tower, point } = this.pick();
    const refusal = point && this.game.refusal(this.kind, point);
    say(refusal ?? "");
    if (!refusal) this.select(point ? this.game.build(this.kind, point) : tower);
    this.site.isVisible = false;
  }

  private hover(): void {
    const { point } = this.pick();
    this.site.isVisible = point !== undefined;
    if (!point) return;
    this.site.position.set(point.x, 0.2, point.z);
    this.stage.glow(this.site, this.game.refusal(this.kind, point) ? "#ff3b30" : "#ffffff", 0.6);
  }

  /** The tower that is under the pointer, or else the point on the ground. */
  private pick(): { tower?: Tower; point?: Vector3 } {
    const { scene } = this.stage;
    const { pickedMesh, pickedPoint } = scene.pick(scene.pointerX, scene.pointerY);
    if (!(pickedMesh && pickedPoint)) return {};
    const tower = [...this.game.towers.keys()].find(
      ({ base }) => base === pickedMesh || pickedMesh.isDescendantOf(base),
    );
    return tower ? { tower } : { point: pickedPoint.multiplyByFloats(1, 0, 1) };
  }

  /** The selected tower shows its range, and the arc of the shot that it would fire now. */
  private select(tower: Tower | undefined): void {
    this.selected = tower;
    for (const [each, gunner] of this.game.towers) gunner.overlay = each === tower;
    this.range.isVisible = tower !== undefined;
    if (!tower) return;
    this.range.position.set(tower.base.position.x, 0.2, tower.base.position.z);
    this.range.scaling.setAll(tower.weapon.maxRange);
    element<HTMLSelectElement>("priority").value = tower.priority;
  }
}
