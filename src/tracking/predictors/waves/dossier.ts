import type { Priors } from "../../experience.ts";
import type { Track } from "../../track.ts";
import { Belief } from "./belief.ts";
import { Hedge } from "./hedge.ts";
import { Arena } from "./situation.ts";
import type { Exchanges, Volley } from "./tilts.ts";
import { WaveLog } from "./wave-log.ts";

/** Real waves remembered, and as many hits. */
const MEMORY = 64;

/** What all the elusive targets of a kind add to. */
class Kind {
  readonly log = new WaveLog();
  readonly arena = new Arena();
  readonly dossiers = new WeakMap<Track, Dossier>();
  /** The dossier that last learned something. A new one starts from it. */
  latest: Dossier | undefined;
  opened = 0;
}

/** What real shells have shown of one target. It outlasts a jump, as when the target starts another round. */
export class Dossier implements Exchanges {
  /** Stands for the target in its kind's log. */
  readonly owner: number;
  readonly belief: Belief;
  readonly hedge = new Hedge();
  volleys: Volley[];
  hits: Volley[];
  shots = 0;
  /** m/s, in any direction. */
  topSpeed = 0;

  private constructor(readonly kind: Kind) {
    const { latest } = kind;
    this.owner = kind.opened++;
    this.belief = new Belief(latest?.belief);
    this.volleys = latest?.volleys ?? [];
    this.hits = latest?.hits ?? [];
  }

  static on(track: Track, priors: Priors): Dossier {
    const kind = priors.about(Dossier, () => new Kind());
    const dossier = kind.dossiers.get(track) ?? new Dossier(kind);
    kind.dossiers.set(track, dossier);
    return dossier;
  }

  add(volley: Volley): void {
    this.volleys = [volley, ...this.volleys].slice(0, MEMORY);
    if (volley.hit) this.hits = [volley, ...this.hits].slice(0, MEMORY);
    this.kind.latest = this;
  }
}
