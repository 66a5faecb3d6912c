/**
 * Closes in on a zero between two points of opposite sign, by false position with the Illinois correction.
 * The caller fills both ends, calls `begin`, and then puts the function's value at `next` in `value` until `narrow`
 * says that it is done. The zero is the point last evaluated.
 */
export class Bracket {
  old = 0;
  oldValue = 0;
  recent = 0;
  recentValue = 0;
  next = 0;
  value = 0;
  private rounds = 0;

  begin(): void {
    this.rounds = 0;
    this.propose();
  }

  narrow(): boolean {
    if (this.value > 0 === this.recentValue > 0) {
      this.oldValue /= 2;
    } else {
      this.old = this.recent;
      this.oldValue = this.recentValue;
    }
    this.recent = this.next;
    this.recentValue = this.value;
    if (this.value === 0 || ++this.rounds > 150) return false;
    this.propose();
    return Math.abs(this.next - this.recent) > 1e-14 * Math.abs(this.recent);
  }

  private propose(): void {
    const fraction = this.recentValue / (this.recentValue - this.oldValue);
    // Halving gets past an end with no finite value, and ends the search on a function with a jump.
    const halve = !Number.isFinite(this.recentValue - this.oldValue) || Number.isNaN(fraction) || this.rounds > 40;
    this.next = this.recent + (this.old - this.recent) * (halve ? 0.5 : fraction);
  }
}
