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

  constructor(
    readonly kind: ModuleKind,
    private readonly store: Store<StoredWork>,
  ) {
    this.name = `${kind}.js`;
    this.text = this.stored;
    observe(this);
  }

  get source(): ModuleSource {
    return { name: this.name, text: this.text };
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
  }

  /** The user has typed. If another tab wrote something that this one has not seen, that is put by. */
  write(text: string): void {
    this.keep(text, (stored) => (stored === this.text ? [] : [stored]));
  }

  /** Other text takes the place of the user's: the example, a file or an earlier version. */
  replace(text: string): void {
    this.keep(text, (stored) => [this.text, stored]);
  }

  private keep(text: string, replaced: (stored: string) => string[]): void {
    this.store.update(({ code }) => {
      const earlier = [...new Set([...replaced(this.stored), ...code[this.kind].earlier])];
      const isWorthKeeping = (other: string): boolean => ![text, EXAMPLES[this.kind], ""].includes(other);
      code[this.kind] = { text, earlier: earlier.filter(isWorthKeeping) };
    });
    this.text = text;
  }
}
