import { addScaled, vec3 } from "../../math/vec3.ts";
import type { Launch, Wreck } from "../../protocol/events.ts";
import type { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { Scene } from "../../protocol/scene.ts";
import { frameShot } from "../../view/orbit.ts";
import type { SceneRenderer } from "../../view/scene-renderer.ts";
import { DANGER, drawGhost } from "./cues.ts";
import { AIMS, nameOf, WEAPON_ADVICE } from "./wording.ts";

/** Ticks shown before the shot and after it lands. */
const BEFORE = 30;
const AFTER = 80;
const SLOW = 0.75;

/** The shot that wrecked the player, played over and over with what its gunner predicted. */
export class DeathReplay {
  readonly explanation: string;
  private elapsed = 0;

  private constructor(
    scene: Scene,
    private readonly frameHistory: FrameHistory,
    private readonly launch: Launch,
    private readonly launchTick: number,
    private readonly deathTick: number,
  ) {
    const gunner = scene.tanks[launch.shooter];
    const aim = AIMS[gunner.predictor ?? ""];
    const advice = WEAPON_ADVICE[launch.weapon.look] ?? aim?.counter;
    this.explanation = aim ? `${nameOf(gunner)} expected you ${aim.expects}. ${advice}` : "That was your own shell.";
  }

  /** Nothing if the player lives, or was rammed. */
  static find(scene: Scene, { frameHistory, time }: InterpolatedFrame): DeathReplay | undefined {
    let death: { wreck: Wreck; tick: number } | undefined;
    let replay: DeathReplay | undefined;
    frameHistory.recall(time, Infinity, (event, _, tick) => {
      if (event.kind === "wreck" && event.tank === scene.player) death = { wreck: event, tick };
      if (event.kind === "launch" && event.shell === death?.wreck.shell)
        replay = new DeathReplay(scene, frameHistory, event, tick, death.tick);
    });
    return replay;
  }

  /** Aims the camera and draws the gunner's plan. Gives the moment to show. */
  advance(renderer: SceneRenderer, seconds: number): InterpolatedFrame {
    const { launch, launchTick, deathTick, frameHistory } = this;
    const { pen, scene } = renderer;
    this.elapsed += seconds * SLOW * TICKS_PER_SECOND;
    const snapshot = new InterpolatedFrame(
      frameHistory,
      launchTick - BEFORE + (this.elapsed % (deathTick - launchTick + BEFORE + AFTER)),
    );
    renderer.showCraters(snapshot);
    frameShot(renderer, launch.shot);
    pen.use(DANGER).arc(launch.shot, 3);
    pen.label(launch.shot.start, nameOf(scene.tanks[launch.shooter]));
    pen
      .use("#ff8ae2")
      .line(frameHistory.at(launchTick).plans.find(({ tank }) => tank === launch.shooter)?.path ?? [], 4);
    if (launch.target === scene.player) {
      pen.label(addScaled(vec3(), launch.shot.point, vec3(0, 1, 0), 4), "It expected you here");
      if (snapshot.time < deathTick) drawGhost(renderer, snapshot, launch, launchTick, 1);
    }
    return snapshot;
  }
}
