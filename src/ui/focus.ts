export type Direction = "up" | "down" | "left" | "right";

/** A control that is off to the side counts as this many times further away than one straight ahead. */
const SIDEWAYS_COST = 4;

/** Those that can be seen and used, in the page's order. */
export function controlsIn(scope: Element): HTMLElement[] {
  return [...scope.querySelectorAll<HTMLElement>("a[href], button, input, select, summary")].filter(
    (control) => !control.matches(":disabled") && control.checkVisibility({ visibilityProperty: true }),
  );
}

/** A slider or a checkbox is found by its whole row. */
function boxOf(control: HTMLElement): DOMRect {
  return (control.closest("label") ?? control).getBoundingClientRect();
}

/** How far `to` lies in a direction; Infinity if it does not lie that way. */
function remoteness(from: DOMRect, to: DOMRect, direction: Direction): number {
  const gaps = {
    up: from.top - to.bottom,
    down: to.top - from.bottom,
    left: from.left - to.right,
    right: to.left - from.right,
  };
  const isVertical = direction === "up" || direction === "down";
  const aside = isVertical ? Math.max(gaps.left, gaps.right) : Math.max(gaps.up, gaps.down);
  if (gaps[direction] < -1 || (!isVertical && aside > 2 * from.height)) return Infinity;
  // Among those in line, the one whose start is nearest wins.
  const misalignment = Math.abs(isVertical ? to.left - from.left : to.top - from.top) / 1000;
  return gaps[direction] + SIDEWAYS_COST * Math.max(0, aside) + misalignment;
}

/** To the nearest control that way. Where there is none, to the next in the page's order, and round again. */
export function moveFocus(scope: Element, direction: Direction): void {
  const controls = controlsIn(scope);
  const at = controls.indexOf(document.activeElement as HTMLElement);
  if (at < 0) {
    (controls.find((control) => control.matches("[data-first]")) ?? controls[0])?.focus();
    return;
  }
  const from = boxOf(controls[at]);
  const costs = controls.map((control, index) =>
    index === at ? Infinity : remoteness(from, boxOf(control), direction),
  );
  const least = Math.min(...costs);
  const wrapped = { up: -1, down: 0, left: at - 1, right: (at + 1) % controls.length }[direction];
  controls.at(least < Infinity ? costs.indexOf(least) : wrapped)?.focus();
}
