import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { reject } from "../ballistics/validate.ts";
import { ListedUnit } from "./listed-unit.ts";
import type { SceneOptions } from "./options.ts";
import { Placement } from "./placement.ts";
import { type GunnerTarget, idOf, type TargetObject } from "./target.ts";
import type { Side, UnitReader } from "./unit-reader.ts";

/** The options by which a list is read. */
export type Readers = Pick<SceneOptions<GunnerTarget>, "sizeOf" | "healthOf" | "pathOf">;

const NO_FIELDS: TargetObject = {};

/** Counts the readings of all lists. */
let readings = 0;

/** A game's list of targets or allies, as it was read in this frame. */
export class Listing {
  readonly units: ListedUnit[] = [];
  /** Listed nodes that are disabled. A pool may leave their bodies where they are. */
  readonly disabled: TransformNode[] = [];
  private readers: Readers = {};
  private count = 0;
  /** What the list held, by which to tell one that the game has refilled for another gun. */
  private readonly items: GunnerTarget[] = [];

  constructor(readonly side: Side) {}

  isReadBy({ sizeOf, healthOf, pathOf }: Readers): boolean {
    const { readers } = this;
    if (this.side === "ally") return sizeOf === readers.sizeOf;
    return sizeOf === readers.sizeOf && healthOf === readers.healthOf && pathOf === readers.pathOf;
  }

  /** Whether the list that it read is unchanged since. */
  isCurrent(list: Iterable<GunnerTarget>): boolean {
    let index = 0;
    for (const item of list) if (item !== this.items[index++]) return false;
    return index === this.items.length;
  }

  read(list: Iterable<GunnerTarget>, readers: Readers, reader: UnitReader): void {
    const { items } = this;
    const name = this.side === "target" ? "targets()" : "allies()";
    if (typeof list?.[Symbol.iterator] !== "function") reject(name, "a list", list);
    let length = 0;
    for (const item of list) items[length++] = item;
    if (items.length !== length) items.length = length;
    readings++;
    this.readers = readers;
    this.count = 0;
    if (this.disabled.length > 0) this.disabled.length = 0;
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (item instanceof TransformNode) this.addNode(item, reader);
      else if (this.side === "ally") reject("Each of allies()", "a TransformNode", item);
      else this.addObject(item, reader);
    }
    if (this.units.length !== this.count) this.units.length = this.count;
  }

  private addNode(node: TransformNode, reader: UnitReader): void {
    if (!this.isShown(node)) return;
    const parts = reader.read(node, this.side);
    if (parts[0].listedIn === readings) return;
    parts[0].listedIn = readings;
    const unit = this.add(node, node, node, undefined);
    unit.fill(NO_FIELDS, parts[0]);
    const isSized = this.applyReaders(unit, NO_FIELDS);
    for (let index = 1; index < parts.length && !isSized; index++)
      this.add(parts[index], node, node, undefined).fill(NO_FIELDS, parts[index]);
  }

  private addObject(object: TargetObject, reader: UnitReader): void {
    const node = object?.mesh instanceof TransformNode ? object.mesh : undefined;
    if (!(node || object?.position))
      reject("Each of targets()", "a TransformNode, or an object with a position or a mesh", object);
    const { position, thinInstanceIndex: index } = object;
    if (index !== undefined && !(Number.isInteger(index) && index >= 0 && (node as Mesh)?._thinInstanceDataStorage))
      reject("A target's thinInstanceIndex", "a whole number, 0 or more, beside a mesh that is a Mesh", index);
    if (node && !this.isShown(node)) return;
    const unit = this.add(idOf(object), object, node, index);
    if (position || !node) unit.fill(object, undefined);
    else if (index === undefined) unit.fill(object, reader.read(node, "target")[0]);
    else {
      unit.instance ??= new Placement();
      if (!reader.readInstance(unit.instance, node as Mesh, index)) {
        this.count--;
        return;
      }
      unit.fill(object, unit.instance);
    }
    this.applyReaders(unit, object);
  }

  private isShown(node: TransformNode): boolean {
    if (node.isDisposed()) return false;
    if (!node.isEnabled()) this.disabled.push(node);
    return node.isEnabled();
  }

  private add(
    id: unknown,
    source: GunnerTarget,
    node: TransformNode | undefined,
    index: number | undefined,
  ): ListedUnit {
    this.units[this.count] ??= new ListedUnit();
    const unit = this.units[this.count++];
    unit.id = id;
    unit.source = source;
    unit.node = node;
    unit.thinInstanceIndex = index;
    return unit;
  }

  /** Says whether `sizeOf` gave a size. */
  private applyReaders(unit: ListedUnit, { rotation, path }: TargetObject): boolean {
    const { sizeOf, healthOf, pathOf } = this.readers;
    const { source } = unit;
    const size = sizeOf?.(source);
    // A box that is given for a node is in that node's axes, and not in those of the child that was measured.
    const isNodesBox = typeof size === "object" && source instanceof TransformNode;
    if (size !== undefined) unit.resize(size, isNodesBox ? source.absoluteRotationQuaternion : rotation);
    if (this.side === "target") {
      unit.health = healthOf?.(source) ?? unit.health;
      unit.follow(pathOf?.(source) ?? path ?? undefined);
    }
    return size !== undefined;
  }
}
