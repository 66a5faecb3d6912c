import examplePredictor from "../../../assets/example-predictor.js?raw";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { writeScenario } from "../../scenario/write.ts";
import { OPENING_PRESET, PRESETS } from "../presets.ts";
import type { Store } from "../storage/store.ts";
import type { StoredWork } from "../storage/work-format.ts";
import { LESSONS, presetNameOf, sceneFor } from "./bugs/lessons.ts";

const MOST_UNDOS = 100;
const MOST_EARLIER = 8;
/** Characters of scenes that are stored. A browser gives a site about five million. */
const ROOM = 2_000_000;
const TOO_LARGE = "This scene is too large for the browser to keep. Save it as a file before you leave.";

/** `preset` is set while it is a preset that nobody has changed. `lineage` is the same for all edits of one scene. */
type Version = { scenario: Scenario; preset?: string; lineage: object };

/** A preset that this release does not have gives way to the opening one. */
function presetNamed(preset: string = OPENING_PRESET): Version {
  const lesson = LESSONS.find((each) => presetNameOf(each) === preset);
  const scenario = lesson ? sceneFor(lesson) : PRESETS.get(preset);
  return scenario ? { scenario, preset, lineage: {} } : presetNamed();
}

/** The user's work in progress: the open scene with its history, and their predictor. It is stored as it changes. */
export class Work {
  /** What the editor holds. */
  code: string;
  private now: Version;
  private readonly undos: Version[] = [];
  private redos: Version[] = [];
  /** What this tab last read or wrote as the open scene, and of which lineage. */
  private stored: { text: string | undefined; lineage: object };

  constructor(readonly store: Store<StoredWork>) {
    const { scene, preset, predictor } = store.save;
    this.now = scene ? { scenario: readScenario(scene, "stored"), lineage: {} } : presetNamed(preset);
    this.stored = { text: scene, lineage: this.now.lineage };
    this.code = predictor ?? examplePredictor;
  }

  get scenario(): Scenario {
    return this.now.scenario;
  }

  get preset(): string | undefined {
    return this.now.preset;
  }

  get earlier(): Scenario[] {
    return this.store.save.earlier.map((text) => readScenario(text, "stored"));
  }

  get canUndo(): boolean {
    return this.undos.length > 0;
  }

  get canRedo(): boolean {
    return this.redos.length > 0;
  }

  open(scenario: Scenario, preset?: string): void {
    this.advance({ scenario, preset, lineage: {} });
  }

  edit(scenario: Scenario): void {
    this.advance({ scenario, lineage: this.now.lineage });
  }

  /** One step back or forward. Says whether that led to another scene altogether. */
  travel(way: "undo" | "redo"): boolean {
    const [from, to] = way === "undo" ? [this.undos, this.redos] : [this.redos, this.undos];
    const [left, reached] = [this.now, from.pop()];
    if (!reached) return false;
    to.push(left);
    this.now = reached;
    this.keep();
    return reached.lineage !== left.lineage;
  }

  write(code: string): void {
    this.code = code;
    this.store.update((work) => {
      work.predictor = code;
    });
  }

  private advance(next: Version): void {
    if (this.undos.push(this.now) > MOST_UNDOS) this.undos.shift();
    this.redos = [];
    this.now = next;
    this.keep();
  }

  private keep(): void {
    const { scenario, preset, lineage } = this.now;
    const text = preset ? undefined : writeScenario(scenario);
    if (text && text.length > ROOM / 2) {
      this.store.notice = TOO_LARGE;
      return;
    }
    this.store.update((work) => {
      // An edit replaces its own last version. Any other scene, another tab's too, is put by.
      const isOwn = work.scene === this.stored.text && lineage === this.stored.lineage;
      const earlier = new Set([...(work.scene && !isOwn ? [work.scene] : []), ...work.earlier]);
      let used = text?.length ?? 0;
      work.earlier = [...earlier].slice(0, MOST_EARLIER).filter((other) => {
        used += other.length;
        return other !== text && used <= ROOM;
      });
      Object.assign(work, { scene: text, preset });
    });
    this.stored = { text, lineage };
  }
}
