import { MODULE_KINDS, type ModuleKind, type Modules } from "../../runner/custom/fault.ts";
import { readScenario } from "../../scenario/read.ts";
import type { Scenario } from "../../scenario/schema.ts";
import { writeScenario } from "../../scenario/write.ts";
import { observe } from "../observe.ts";
import { OPENING_PRESET, PRESETS } from "../presets.ts";
import { type KeyValueStorage, keysUnder, Store } from "../storage/store.ts";
import { type StoredWork, storedScene, WORK } from "../storage/work-format.ts";
import { workStorage } from "../storage/work-storage.ts";
import { Draft } from "./draft.ts";
import { lessonScenes } from "./lessons.ts";

const MOST_UNDOS = 100;

/**
 * `preset` is set while it is a preset that nobody has changed. `lineage` is the same for all edits of one scene. `plain` is
 * the scene that a mission was made from.
 */
type Version = { scenario: Scenario; preset?: string; lineage: object; plain?: Scenario };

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
  /** What this tab last read or wrote as the open scene. */
  private stored: { text: string | undefined; version: Version };

  constructor(readonly store: Store<StoredWork>) {
    const { scene, preset, plain } = store.save;
    this.now = scene
      ? { scenario: readScenario(scene, "stored"), lineage: {}, plain: plain ? storedScene(plain) : undefined }
      : presetNamed(preset);
    this.stored = { text: scene, version: this.now };
    this.drafts = { predictor: new Draft("predictor", store), driver: new Draft("driver", store) };
    observe(this);
  }

  get scenario(): Scenario {
    return this.now.scenario;
  }

  get preset(): string | undefined {
    return this.now.preset;
  }

  /** The scene that the open mission was made from, if it was made here. */
  get plain(): Scenario | undefined {
    return this.now.plain;
  }

  /** The preset's name, if the command knows it too. */
  get presetForCommand(): string | undefined {
    return PRESETS.has(this.preset ?? "") ? this.preset : undefined;
  }

  get modules(): Modules {
    return { predictor: this.drafts.predictor.runnable, driver: this.drafts.driver.runnable };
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
    const plain = scenario.mission && (this.scenario.mission ? this.plain : this.scenario);
    this.advance({ scenario, preset: lesson?.[0], lineage: this.now.lineage, plain });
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
    const { scenario, preset, lineage, plain } = this.now;
    const text = preset ? undefined : writeScenario(scenario);
    const last = this.stored.version;
    // An edit replaces its own last version, unless it makes or unmakes a mission. Any other scene, another tab's too, is put by.
    const isEdit = lineage === last.lineage && !scenario.mission === !last.scenario.mission;
    this.store.update((work) => {
      const isOwn = isEdit && work.scene === this.stored.text;
      const others = new Set([...(work.scene && !isOwn ? [work.scene] : []), ...work.earlier]);
      const earlier = [...others].filter((other) => other !== text);
      Object.assign(work, { scene: text, preset, plain: plain && writeScenario(plain), earlier });
    });
    this.stored = { text, version: this.now };
  }
}

/** What a tab of an earlier release stored after the work had moved is put by, with the earlier scenes and code. */
export function openWork(storage: KeyValueStorage): Work {
  const store = new Store(WORK, () => storage);
  for (const key of keysUnder(storage, WORK.key).filter((key) => key !== WORK.key)) {
    const stray = new Store({ ...WORK, key }, () => storage);
    const { scene, earlier, code, compare } = stray.save;
    const joined = (open: string | undefined, ...texts: (string | undefined)[]): string[] =>
      [...new Set(texts)].flatMap((text) => (text && text !== open ? [text] : []));
    store.update((work) => {
      work.earlier = joined(work.scene, scene, ...work.earlier, ...earlier);
      for (const kind of MODULE_KINDS) {
        const own = work.code[kind];
        own.earlier = joined(own.text, code[kind].text, ...own.earlier, ...code[kind].earlier);
      }
      const { pinned } = work.compare;
      pinned.push(...compare.pinned.filter(({ name }) => !pinned.some((own) => own.name === name)));
    });
    stray.remove();
  }
  return new Work(store);
}

let current: Work | undefined;

/** The page's one copy of the user's work, with whatever another tab has changed. */
export function currentWork(): Work {
  current ??= openWork(workStorage);
  current.catchUp();
  return current;
}
