/** Real shots that a lead remembers. Less chases luck; more is slow to notice a change of habit. */
const MEMORY = 100;
/** The most real shots that its kind's record counts as. */
const INHERITED = 15;
/** A lead must exceed this many of its standard deviations, and this many shots more. */
const MARGIN = { deviations: 0.75, shots: 0.1 };
/** An entrant whose last so many shots were this near perfect, and this much better than the default's, has found a pattern. */
const STREAK = { shots: 2, merit: 0.85, lead: 0.1 };

/**
 * Ranks entrants by how their shots compare with those of the default, fired at the same moments. Paired
 * shots share most of their luck, so a small lead shows soon, and an entrant that only sometimes fires is judged fairly.
 */
export class Ranking {
  /** Any entrant on a streak, those whose lead is more than luck, and then the default. */
  order: number[];
  private leads: number[];
  private variances: number[];
  /** Each entrant's mean merit over its last few shots. */
  private readonly forms: number[];
  private shots = 0;

  constructor(
    entrants: number,
    readonly usual: number,
  ) {
    this.order = [usual];
    this.leads = Array(entrants).fill(0);
    this.variances = Array(entrants).fill(0);
    this.forms = Array(entrants).fill(0.5);
  }

  /** `merits` are from 0 to 1, for each entrant that fired. A real shot has a `weight` of 1. */
  add(merits: (number | undefined)[], weight: number): void {
    const { leads, variances } = this;
    const usual = merits[this.usual];
    if (usual === undefined) return;
    const kept = 1 - weight / MEMORY;
    this.shots = this.shots * kept + weight;
    for (const [entrant, merit] of merits.entries()) {
      if (merit === undefined) continue;
      const lead = merit - usual;
      this.forms[entrant] += ((merit - this.forms[entrant]) * weight) / STREAK.shots;
      leads[entrant] = leads[entrant] * kept + lead * weight;
      variances[entrant] = variances[entrant] * kept * kept + lead * lead * weight;
    }
    this.sort();
  }

  inherit({ leads, variances, shots }: Ranking): void {
    const kept = Math.min(1, INHERITED / shots);
    this.leads = leads.map((lead) => lead * kept);
    this.variances = variances.map((variance) => variance * kept * kept);
    this.shots = shots * kept;
    this.sort();
  }

  private sort(): void {
    const { forms } = this;
    const margins = this.leads.map(
      (lead, entrant) => lead - MARGIN.deviations * Math.sqrt(this.variances[entrant]) - MARGIN.shots,
    );
    const ahead = [...margins.keys()].filter((entrant) => margins[entrant] > 0);
    const best = Math.max(...forms);
    const streak = best > STREAK.merit && best > forms[this.usual] + STREAK.lead ? [forms.indexOf(best)] : [];
    this.order = [...streak, ...ahead.sort((a, b) => margins[b] - margins[a]), this.usual];
  }
}
