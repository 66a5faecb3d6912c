/** A shot or a forecast: the chance that was stated for it, and how it turned out. */
export type Judged = { chance: number; hit: boolean };

/** With fewer shots than this, a tenth's real rate is mostly luck. */
export const FEWEST_IN_A_TENTH = 100;

export function hitFraction(judged: Judged[]): number {
  return judged.filter(({ hit }) => hit).length / judged.length;
}

/** For each tenth of the range of chances: the shots in it, their mean stated chance, and the fraction that hit. */
export function byTenths(judged: Judged[]): { shots: number; stated: number; real: number }[] {
  return Array.from({ length: 10 }, (_, tenth) => {
    const inside = judged.filter(({ chance }) => Math.min(9, Math.floor(10 * chance)) === tenth);
    const stated = inside.reduce((sum, { chance }) => sum + chance, 0) / inside.length;
    return { shots: inside.length, stated, real: hitFraction(inside) };
  });
}
