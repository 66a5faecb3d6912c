import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import { ChaseCamera } from "../chase.ts";
import { countDrawCalls } from "../draw-calls.ts";
import { drawOverlay, LAYERS } from "../overlay/layers.ts";
import { Music } from "../sound/music.ts";
import { Soundtrack } from "../sound/soundtrack.ts";
import { Speaker } from "../sound/speaker.ts";
import { LAUNCHES, VOICES } from "../sound/voices.ts";
import { Stage } from "../stage.ts";

// A page with the view alone on it, which shows and plays the frames that a test hands it.

const SAMPLE_RATE = 22_050;
const canvas = document.querySelector("canvas");
const stage = new Stage(canvas);
let history: FrameHistory;
let drawCalls: () => number;

function load(text) {
  const { scene, frames } = JSON.parse(text, (_, value) =>
    value?.typed ? window[value.typed].from(value.numbers) : value,
  );
  history = new FrameHistory(frames[0], Infinity);
  history.add(frames.slice(1), 0);
  drawCalls = countDrawCalls(stage.build(scene, new InterpolatedFrame(history, 0), "low"));
}

/** Draws a tick from behind the player. `settings` are the renderer's. */
async function draw(tick, settings = {}) {
  const renderer = Object.assign(stage.renderer, settings);
  const { scene } = renderer;
  const snapshot = new InterpolatedFrame(history, tick);
  const render = () => {
    new ChaseCamera(0).follow(renderer, snapshot.tankPosition(scene.player), 0, 0, 0);
    if (settings.overlay) {
      drawOverlay(renderer.pen, { scene, snapshot, gunner: 1 }, new Set(LAYERS.map(({ id }) => id)));
      renderer.topPen.dot(snapshot.tankPosition(scene.player), 5);
    }
    stage.render(snapshot);
  };
  // A batch's shader is only compiled once there is something in it. That first frame need fill no pixels.
  Object.assign(stage.engine, { drawElementsType() {} });
  render();
  await renderer.babylon.whenReadyAsync();
  delete stage.engine.drawElementsType;
  render();
  const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  return { pixels: pen.getImageData(0, 0, canvas.width, canvas.height).data.join(), drawCalls: drawCalls() };
}

async function loseAndRestoreContext() {
  const loss = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
  const { onContextLostObservable, onContextRestoredObservable } = stage.engine;
  for (const [cause, effect] of [
    [() => loss.loseContext(), onContextLostObservable],
    [() => loss.restoreContext(), onContextRestoredObservable],
  ]) {
    await new Promise((resolve) => {
      effect.addOnce(() => setTimeout(resolve));
      cause();
    });
  }
}

/** Renders sound with `play` called ten times a second, and gives each second's peak and root mean square. */
async function record(seconds, make) {
  const audio = new OfflineAudioContext(2, seconds * SAMPLE_RATE, SAMPLE_RATE);
  const play = make(audio);
  for (let frame = 0; frame < 10 * seconds; frame++) {
    audio.suspend(frame / 10).then(() => {
      play(frame / 10);
      audio.resume();
    });
  }
  const samples = (await audio.startRendering()).getChannelData(0);
  return Array.from({ length: seconds }, (_, second) => {
    const part = samples.subarray(second * SAMPLE_RATE, (second + 1) * SAMPLE_RATE);
    const power = part.reduce((sum, sample) => sum + sample * sample, 0) / SAMPLE_RATE;
    return { peak: part.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0), rms: Math.sqrt(power) };
  });
}

/** `moods` has one for each second. */
const hearMusic = (moods, volume) =>
  record(moods.length, (audio) => {
    const music = new Music(audio);
    return (time) => music.play(moods[Math.floor(time)], 3, volume);
  });

const hearFight = (seconds, volumes) =>
  record(seconds, (audio) => {
    const soundtrack = new Soundtrack(audio);
    const { scene } = stage.renderer;
    const at = (time) => new InterpolatedFrame(history, Math.round(time * TICKS_PER_SECOND));
    return (time) => soundtrack.play(scene, at(time), at(time + 0.1), { tank: scene.player, yaw: 0 }, volumes);
  });

/** The left and right peaks of a voice, for a listener at the origin who faces +x. */
async function hear(voice, place?) {
  const audio = new OfflineAudioContext(2, SAMPLE_RATE, SAMPLE_RATE);
  const speaker = new Speaker(audio);
  speaker.listenFrom({ x: 0, y: 0, z: 0 }, Math.PI / 2, 1);
  speaker.play(voice, place, 0.3);
  const sound = await audio.startRendering();
  return [0, 1].map((side) => Math.max(...sound.getChannelData(side).map(Math.abs)));
}

const hearVoices = () => Promise.all(Object.values({ ...LAUNCHES, ...VOICES }).map((voice) => hear(voice)));
const hearCannon = (place) => hear(LAUNCHES.cannon, place);

Object.assign(window, { probe: { load, draw, loseAndRestoreContext, hearMusic, hearFight, hearVoices, hearCannon } });
