/** A flight under linear damping alone: a shell launched at v₀ has gone `carry`·v₀ + `sag`·g after `time`. */
export type DampedFlight = { damping: number; time: number; carry: number; sag: number };

/**
 * Sets carry = (1 − e^(−kt))/k and sag = (t − carry)/k, which are t and t²/2 without damping. Those forms lose their
 * digits as k shrinks, so this sums their series for a short time and doubles that time up to t.
 */
export function applyDamping(flight: DampedFlight): void {
  const { damping } = flight;
  let { time } = flight;
  let doublings = 0;
  // The count is bounded for an infinite time.
  for (; damping * time > 0.125 && doublings < 2100; doublings++) time /= 2;
  let series = 1;
  if (damping > 0) for (let term = 11; term > 2; term--) series = 1 - series * ((damping * time) / term);
  let carry = time * (1 - (damping * time * series) / 2);
  let sag = (time * time * series) / 2;
  for (; doublings > 0; doublings--) {
    sag = 2 * sag + carry * carry;
    carry *= 2 - damping * carry;
  }
  flight.carry = carry;
  flight.sag = sag;
}
