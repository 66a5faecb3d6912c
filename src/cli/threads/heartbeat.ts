import { type CallWatch, MODULE_KINDS, type ModuleKind } from "../../runner/custom/fault.ts";

const Slot = { calls: 0, inside: 1, progress: 2, stop: 3 } as const;
const PROGRESS_STEPS = 10_000;

/** Memory that a run shares with the main thread, which can read it however busy the run's own thread is. */
export class Heartbeat {
  constructor(readonly slots: Int32Array = new Int32Array(new SharedArrayBuffer(16))) {}

  watch(kind: ModuleKind): CallWatch {
    const { slots } = this;
    const code = MODULE_KINDS.indexOf(kind) + 1;
    return {
      enter() {
        Atomics.add(slots, Slot.calls, 1);
        Atomics.store(slots, Slot.inside, code);
      },
      leave: () => void Atomics.store(slots, Slot.inside, 0),
    };
  }

  /** The kind of module that is being called now, if any, and the number of that call. */
  get call(): { kind: ModuleKind | undefined; number: number } {
    return {
      kind: MODULE_KINDS[Atomics.load(this.slots, Slot.inside) - 1],
      number: Atomics.load(this.slots, Slot.calls),
    };
  }

  /** 0 to 1. */
  get progress(): number {
    return Atomics.load(this.slots, Slot.progress) / PROGRESS_STEPS;
  }

  set progress(fraction: number) {
    Atomics.store(this.slots, Slot.progress, fraction * PROGRESS_STEPS);
  }

  get isStopped(): boolean {
    return Atomics.load(this.slots, Slot.stop) === 1;
  }

  stop(): void {
    Atomics.store(this.slots, Slot.stop, 1);
  }
}
