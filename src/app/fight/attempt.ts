import { CAMPAIGN, type Mission } from "../../game/campaign/campaign.ts";
import type { Debrief } from "../../game/debrief/debrief.ts";
import { debriefFor } from "../../game/debrief/naming.ts";
import type { Difficulty } from "../../game/difficulty.ts";
import type { Frame } from "../../protocol/frame.ts";
import { TICKS_PER_SECOND } from "../../protocol/rules.ts";
import type { MissionStatus } from "../../protocol/status.ts";
import { packReplay } from "../../replay/file.ts";
import type { Replay } from "../../replay/format.ts";
import { Recorder } from "../../replay/recorder.ts";
import { ReplayFrames } from "../../replay/replay-frames.ts";
import type { Scenario } from "../../scenario/schema.ts";
import type { Host } from "../host.ts";
import { linkToReplay } from "../replays/open.ts";
import { recentKey, replayStore } from "../replays/store.ts";
import { keepDriving, type Study, studyFor, withPast } from "../storage/driving.ts";
import type { Playback } from "../workers/playback.ts";
import type { StartOptions } from "../workers/sim-client.ts";
import type { DraftInput, ReplayDraft } from "./draft.worker.ts";

/** Ticks. An attempt that was left sooner is not worth keeping. */
const SHORTEST = TICKS_PER_SECOND;
/** Ticks after the outcome that are simulated at once, so that the replay is whole by the time of the results. */
const RUN_OUT = 9 * TICKS_PER_SECOND;

/** One attempt at a mission, which it records and keeps. */
export class Attempt {
  /** What the enemy has studied, in a mission where it does. */
  readonly study: Study | undefined;
  /** Names it among the kept replays. */
  private readonly startedAt = Date.now();
  private readonly scenario: Scenario;
  private readonly listening = new AbortController();
  private recorder: Recorder | undefined;
  private drafter: Worker | undefined;
  /** What the drafter is to be told once it has started, which is not before there is something worth keeping. */
  private readonly backlog: DraftInput[] = [];
  private latest: Replay | undefined;
  private keptTicks = 0;
  private analysis: { frames: ReplayFrames; debrief?: Debrief } | undefined;

  constructor(
    private readonly host: Host,
    private readonly difficulty: Difficulty,
    scenario: Scenario,
    /** Left out for a match with others, which is apart from the player's own progress. */
    private readonly mission?: Mission,
  ) {
    this.study = mission && scenario.mission?.studiesPlayer ? studyFor(mission.id) : undefined;
    this.scenario = this.study ? withPast(scenario, this.study) : scenario;
    // A tab that is hidden may never come back.
    document.addEventListener("visibilitychange", () => document.hidden && this.keep(), this.listening);
  }

  /** As `SimClient.start`. */
  async start(options: StartOptions & { onFrames?(frames: Frame[]): void }): Promise<Playback | undefined> {
    const playback = await this.host.sim.start(this.scenario, {
      ...options,
      record: (stamped) => {
        this.draft({ command: stamped });
        return this.recorder?.addCommand(stamped) ?? stamped;
      },
      inspect: true,
    });
    if (!playback) return undefined;
    const recorder = new Recorder(this.scenario, playback.scene, playback.frameHistory.latest);
    this.recorder = recorder;
    this.draft({ scenario: this.scenario, scene: playback.scene, first: recorder.latest });
    playback.onFrames = (frames) => {
      this.draft({ frames: frames.map((frame) => ({ ...frame, plans: [] })) });
      for (const frame of frames) this.take(frame, recorder, playback);
      options.onFrames?.(frames);
    };
    return playback;
  }

  get replayRoute(): string {
    return linkToReplay(recentKey(this.startedAt));
  }

  /** The attempt so far. */
  get replay(): Replay | undefined {
    if (this.latest?.ticks !== this.recorder?.latest.tick) this.latest = this.recorder?.replay();
    return this.latest;
  }

  /** Nothing until the mission has an outcome. */
  get report(): { frames: ReplayFrames; debrief: Debrief } | undefined {
    const { frames } = this;
    if (!frames || !this.analysis) return undefined;
    this.analysis.debrief ??= debriefFor(frames);
    return { frames, debrief: this.analysis.debrief };
  }

  /** Stores the attempt as it now stands. It can be called again when there is more of it. */
  private keep(): void {
    const { mission } = this;
    const { tick = 0, mission: status = null } = this.recorder?.latest ?? {};
    this.store(tick, status, () => packReplay(this.replay as Replay));
    if (mission && CAMPAIGN.includes(mission) && this.frames) keepDriving(mission.id, this.frames);
  }

  /** Call it when the attempt is over, left or replaced. */
  end(): void {
    if (this.listening.signal.aborted) return;
    this.keep();
    this.listening.abort();
    this.drafter?.terminate();
  }

  /** So that a reload or a crash loses only the last few seconds. */
  private startDrafts(): void {
    if (this.listening.signal.aborted) return;
    this.drafter = new Worker(new URL("./draft.worker.ts", import.meta.url), { type: "module" });
    this.drafter.onmessage = ({ data: { tick, status, file } }: MessageEvent<ReplayDraft>) =>
      this.store(tick, status, async () => file);
    for (const input of this.backlog.splice(0)) this.draft(input);
  }

  private draft(input: DraftInput): void {
    if (this.drafter) this.drafter.postMessage(input);
    else this.backlog.push(input);
  }

  private store(tick: number, status: MissionStatus | null, pack: () => Promise<ReplayDraft["file"]>): void {
    if (!status || tick < SHORTEST || tick <= this.keptTicks) return;
    this.keptTicks = tick;
    const { mission, difficulty, startedAt } = this;
    const { outcome, time, score } = status;
    const about = { mission: mission && !mission.own ? mission.id : null, name: this.scenario.name, difficulty };
    replayStore.keep({ ...about, startedAt, outcome, time, score }, pack);
  }

  /** Nothing until the mission has an outcome. */
  get frames(): ReplayFrames | undefined {
    if (this.recorder?.latest.mission?.outcome) this.analysis ??= { frames: new ReplayFrames(this.replay as Replay) };
    return this.analysis?.frames;
  }

  private take(frame: Frame, recorder: Recorder, playback: Playback): void {
    recorder.addFrame(frame);
    if (frame.tick === SHORTEST) this.startDrafts();
    if (frame.mission?.outcome) playback.fetchUntil ||= frame.tick + RUN_OUT;
    if (frame.hash !== null) this.end();
  }
}
