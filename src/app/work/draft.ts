import exampleDriver from "../../../assets/example-driver.js?raw";
import examplePredictor from "../../../assets/example-predictor.js?raw";
import type { ModuleKind, ModuleSource } from "../../runner/custom/fault.ts";
import { observe } from "../observe.ts";
import type { Store } from "../storage/store.ts";
import type { StoredWork } from "../storage/work-format.ts";

export const EXAMPLES: Record<ModuleKind, string> = { predictor: examplePredictor, driver: exampleDriver };

/** The user's predictor or driver, as the editor holds it. Text that is replaced and not typed over is put by. */
export class Draft {
  /** What messages call it. */
  readonly name: string;
  text: string;
  isHeld: boolean;

  constructor(
    readonly kind: ModuleKind,
    private readonly store: Store<StoredWork>,
  ) {
    this.name = `${kind}.js`;
    this.text = this.stored;
    this.isHeld = store.save.code[kind].isHeld;
    observe(this);
  }

  get source(): ModuleSource {
    return { name: this.name, text: this.text };
  }

  /** What a run is given. Code that came from elsewhere is held back until the user runs it, whatever a scene asks for. */
  get runnable(): ModuleSource {
    return this.isHeld ? { name: this.name, text: "", isHeld: true } : this.source;
  }

  /** Newest first. */
  get earlier(): string[] {
    return this.store.save.code[this.kind].earlier;
  }

  private get stored(): string {
    return this.store.save.code[this.kind].text ?? EXAMPLES[this.kind];
  }

  /** Takes up what another tab has written. Nothing is lost, since each keystroke here was stored before that. */
  catchUp(): void {
    this.text = this.stored;
    this.isHeld = this.store.save.code[this.kind].isHeld;
  }

  /** The user has asked for this text to be run. */
  allow(): void {
    if (this.isHeld) this.keep(this.text, false, []);
  }

  /** The user has typed. */
  write(text: string): void {
    this.keep(text, this.isHeld, []);
  }

  /** Other text takes the place of the user's: the example, a file or an earlier version. */
  replace(text: string): void {
    if (text !== this.text) this.keep(text, text !== EXAMPLES[this.kind], [this.text]);
  }

  /** If another tab wrote something that this one has not seen, that is put by too. */
  private keep(text: string, isHeld: boolean, replaced: string[]): void {
    this.store.update(({ code }) => {
      const unseen = this.stored === this.text ? [] : [this.stored];
      const earlier = [...new Set([...replaced, ...unseen, ...code[this.kind].earlier])];
      const isWorthKeeping = (other: string): boolean => ![text, EXAMPLES[this.kind], ""].includes(other);
      code[this.kind] = { text, earlier: earlier.filter(isWorthKeeping), isHeld };
    });
    this.text = text;
    this.isHeld = isHeld;
  }
}
