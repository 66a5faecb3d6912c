import type { ModuleKind, Modules } from "../../runner/custom/fault.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { writeScenario } from "../../scenario/write.ts";
import { observe } from "../observe.ts";
import { OPENING_PRESET, PRESETS } from "../presets.ts";
import { Store } from "../storage/store.ts";
import type { StoredWork } from "../storage/work-format.ts";
import { WORK } from "../storage/work-format.ts";
import { Draft } from "./draft.ts";
import { lessonScenes } from "./lessons.ts";

const MOST_UNDOS = 100;
/** Characters of scenes that are stored. A browser gives a site about five million. */
const ROOM = 2_000_000;
const TOO_LARGE = "This scene is too large for the browser to keep. Save it as a file before you leave.";
const NO_ROOM =
  "The browser has no room for this scene. Save it as a file, or remove some earlier scenes in the Gallery.";

/** `preset` is set while it is a preset that nobody has changed. `lineage` is the same for all edits of one scene. */
type Version = { scenario: Scenario; preset?: string; lineage: object };

/** A preset that this release does not have gives way to the opening one. */
function presetNamed(preset: string = OPENING_PRESET): Version {
  const scenario = PRESETS.get(preset) ?? lessonScenes().get(preset);
  return scenario ? { scenario, preset, lineage: {} } : presetNamed();
}

/** The user's work in progress: the open scene with its history, and their code. It is stored as it changes. */
export class Work {
  readonly drafts: Record<ModuleKind, Draft>;
  private now: Version;
  private undos: Version[] = [];
  private redos: Version[] = [];
  /** What this tab last read or wrote as the open scene, and of which lineage. */
  private stored: { text: string | undefined; lineage: object };

  constructor(readonly store: Store<StoredWork>) {
    const { scene, preset } = store.save;
    this.now = scene ? { scenario: readScenario(scene, "stored"), lineage: {} } : presetNamed(preset);
    this.stored = { text: scene, lineage: this.now.lineage };
    this.drafts = { predictor: new Draft("predictor", store), driver: new Draft("driver", store) };
    observe(this);
  }

  get scenario(): Scenario {
    return this.now.scenario;
  }

  get preset(): string | undefined {
    return this.now.preset;
  }

  /** The preset's name, if the command knows it too. */
  get presetForCommand(): string | undefined {
    return PRESETS.has(this.preset ?? "") ? this.preset : undefined;
  }

  get modules(): Modules {
    return { predictor: this.drafts.predictor.source, driver: this.drafts.driver.source };
  }

  /** The texts of the user's other scenes, newest first. They stay until the user removes them. */
  get earlier(): string[] {
    return this.store.save.earlier;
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

  /** A lesson whose bug is switched off and on is still a lesson, and no scene of the user's. */
  edit(scenario: Scenario): void {
    const lesson = [...lessonScenes()].find(
      ([, scene]) => scene.name === scenario.name && writeScenario(scene) === writeScenario(scenario),
    );
    this.advance({ scenario, preset: lesson?.[0], lineage: this.now.lineage });
  }

  /** One step back or forward. Says whether that led to another scene altogether. */
  travel(way: "undo" | "redo"): boolean {
    const [from, to] = way === "undo" ? (["undos", "redos"] as const) : (["redos", "undos"] as const);
    const [left, reached] = [this.now, this[from].at(-1)];
    if (!reached) return false;
    this[from] = this[from].slice(0, -1);
    this[to] = [...this[to], left];
    this.now = reached;
    this.keep();
    return reached.lineage !== left.lineage;
  }

  /** Takes up the code that another tab has written. Each tab keeps its own scene. */
  catchUp(): void {
    this.store.refresh();
    for (const draft of Object.values(this.drafts)) draft.catchUp();
  }

  /** Removes one of the earlier scenes, or puts it back. */
  setKept(text: string, isKept: boolean): void {
    this.store.update((work) => {
      work.earlier = [...(isKept ? [text] : []), ...work.earlier.filter((other) => other !== text)];
    });
    this.keep();
  }

  private advance(next: Version): void {
    this.undos = [...this.undos, this.now].slice(-MOST_UNDOS);
    this.redos = [];
    this.now = next;
    this.keep();
  }

  private keep(): void {
    const { scenario, preset, lineage } = this.now;
    const text = preset ? undefined : writeScenario(scenario);
    this.store.update((work) => {
      // An edit replaces its own last version. Any other scene, another tab's too, is put by.
      const isOwn = work.scene === this.stored.text && lineage === this.stored.lineage;
      const others = new Set([...(work.scene && !isOwn ? [work.scene] : []), ...work.earlier]);
      const earlier = [...others].filter((other) => other !== text);
      const room = Math.min(ROOM / 2, ROOM - earlier.reduce((used, other) => used + other.length, 0));
      if (text && text.length > room) {
        this.store.notice = text.length > ROOM / 2 ? TOO_LARGE : NO_ROOM;
        return;
      }
      Object.assign(work, { scene: text, preset, earlier });
      this.stored = { text, lineage };
    });
  }
}

let current: Work | undefined;

/** The page's one copy of the user's work, with whatever another tab has changed. */
export function currentWork(): Work {
  current ??= new Work(new Store(WORK));
  current.catchUp();
  return current;
}
