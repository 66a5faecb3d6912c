// A tower defence to copy, with the other files of this folder. All of its aiming is in aiming.ts.
import "@babylonjs/core/Physics/physicsEngineComponent.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { HavokPlugin } from "@babylonjs/core/Physics/v2/Plugins/havokPlugin.js";
import { Scene } from "@babylonjs/core/scene.js";
import HavokPhysics from "@babylonjs/havok";
import havokUrl from "@babylonjs/havok/lib/esm/HavokPhysics.wasm?url"; // Vite's way to get a file's address
import { Controls } from "./controls.ts";
import { Game } from "./game.ts";
import { announce, element, showGame, showTower } from "./hud.ts";
import { Stage } from "./stage.ts";

/** Seconds. The game moves in fixed steps, so it plays the same at any frame rate, and in fast-forward. */
const STEP = 1 / 60;
/** A frame that takes longer than these steps slows the game down. */
const MOST_STEPS = 6;

function play(havok: unknown): void {
  const options = { deterministicLockstep: true, timeStep: STEP, lockstepMaxSteps: MOST_STEPS };
  const engine = new Engine(document.querySelector("canvas"), true, options, true);
  Scene.MaxDeltaTime = 1000 * STEP * MOST_STEPS;
  const scene = new Scene(engine);
  scene.enablePhysics(new Vector3(0, -9.81, 0), new HavokPlugin(true, havok));
  const stage = new Stage(scene);
  const game = new Game(stage);
  const controls = new Controls(stage, game);
  scene.onAfterPhysicsObservable.add(() => game.step(STEP));

  addEventListener("resize", () => {
    engine.resize();
    stage.fitWindow();
  });
  element("notice").hidden = true;
  engine.runRenderLoop(() => {
    // Fast-forward takes a frame's steps several times over. `render` takes them once.
    for (let pass = 1; pass < controls.speed; pass++) scene.animate();
    scene.render();
    showGame(game);
    showTower(game, controls.selected);
    if (!game.isOver) return;
    engine.stopRenderLoop();
    announce(`The keep fell in wave ${game.waves.number}.`, "Play again");
  });
}

HavokPhysics({ locateFile: () => havokUrl })
  .then(play, () => announce("Havok, the physics engine, failed to load, so the game cannot start.", "Try again"))
  .catch((error) => announce(`The game could not start: ${error.message}`, "Try again"));
