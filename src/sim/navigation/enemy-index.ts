import { distanceToRect, type Rect, type Spot, spotDistance } from "./geometry.ts";

type Unit = Spot & { team: number };

/** A node of a k-d tree, split when a search first enters it. `team` is set if all of its units are of one. */
type Node = Rect & { units: Unit[]; team: number | undefined; halves: [Node, Node] | undefined };

/** Ticks between snapshots. Every tank reads the same one, so the tree is built four times a second at most. */
const REFRESH_TICKS = 15;
const LEAF_UNITS = 8;

function createNode(units: Unit[]): Node {
  let [minX, maxX, minZ, maxZ] = [Infinity, -Infinity, Infinity, -Infinity];
  let team: number | undefined = units[0]?.team;
  for (const unit of units) {
    minX = Math.min(minX, unit.x);
    maxX = Math.max(maxX, unit.x);
    minZ = Math.min(minZ, unit.z);
    maxZ = Math.max(maxZ, unit.z);
    if (unit.team !== team) team = undefined;
  }
  return { minX, maxX, minZ, maxZ, units, team, halves: undefined };
}

function halvesOf(node: Node): [Node, Node] | undefined {
  const { minX, maxX, minZ, maxZ, units } = node;
  if (node.halves || units.length <= LEAF_UNITS) return node.halves;
  const alongX = maxX - minX > maxZ - minZ;
  const isLower = ({ x, z }: Unit): boolean => (alongX ? 2 * x < minX + maxX : 2 * z < minZ + maxZ);
  const lower = units.filter(isLower);
  if (lower.length > 0) node.halves = [createNode(lower), createNode(units.filter((unit) => !isLower(unit)))];
  return node.halves;
}

/** Finds the nearest enemy without visiting the allies in between, from positions up to a quarter of a second old. */
export class EnemyIndex {
  private ticks = 0;
  private listUnits: () => Unit[] = () => [];
  private root: Node | undefined;

  /** `snapshot` notes where the living units are. What it gives lists them in any order, if a driver ever asks. */
  constructor(private readonly snapshot: () => () => Unit[]) {}

  /** Call this at the start, and after each tick. */
  update(): void {
    if (this.ticks++ % REFRESH_TICKS !== 0) return;
    this.listUnits = this.snapshot();
    this.root = undefined;
  }

  /** Seen from above. A tie goes to the lesser x, and then to the lesser z. */
  nearest(from: Spot, ownTeam: number): Spot | undefined {
    let nearest: Spot | undefined;
    let least = Infinity;
    const visit = (node: Node): void => {
      if (node.team === ownTeam || distanceToRect(node, from) > least) return;
      const halves = halvesOf(node);
      if (halves) {
        const first = distanceToRect(halves[0], from) <= distanceToRect(halves[1], from) ? 0 : 1;
        visit(halves[first]);
        visit(halves[1 - first]);
        return;
      }
      for (const unit of node.units) {
        const distance = spotDistance(unit, from);
        if (unit.team === ownTeam || distance > least) continue;
        if (!nearest || distance < least || (unit.x - nearest.x || unit.z - nearest.z) < 0)
          [nearest, least] = [unit, distance];
      }
    };
    this.root ??= createNode(this.listUnits());
    visit(this.root);
    return nearest;
  }
}
