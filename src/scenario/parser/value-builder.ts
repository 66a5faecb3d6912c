import { LONGEST_QUOTE, MOST_FAULTS } from "../messages.ts";
import type { Nesting } from "./nesting.ts";
import type { ContentListener } from "./syntax.ts";

/** An object or list whose closing bracket is still to come. */
type Open = {
  content: unknown[] | Record<string, unknown>;
  /** Undefined where the format allows no such bracket, and anywhere inside one. */
  layout: Nesting | undefined;
  /** In an object, the name of the next value. */
  name: string;
  /** Values given so far, kept or not. */
  length: number;
  /** How many of them are sure to be faults: unknown names, and values with a bracket or a name out of place. */
  faults: number;
};

/**
 * Builds a file's value. A valid file is kept whole. Of any other it leaves out what could not change the first faults
 * reported: 16 MB of brackets would otherwise take gigabytes.
 */
export class ValueBuilder implements ContentListener {
  result: unknown;
  /** Whether anything was left out that may hold further faults. */
  isAbridged = false;
  /** The length in the file of each list that was cut short. */
  readonly fullLengths = new Map<unknown, number>();
  private readonly stack: Open[] = [];
  /** How many brackets deep it is in a value that is left out. */
  private skipping = 0;
  /** Values still to keep of a bracket that is out of place. A message quotes only its start. */
  private quotable = 0;

  constructor(private readonly layout: Nesting) {}

  open(kind: "object" | "list"): void {
    const parent = this.stack.at(-1);
    if (this.skipping > 0 || !this.admits(parent)) {
      this.skipping++;
      return;
    }
    const expected = parent ? layoutInside(parent) : this.layout;
    const layout = expected?.[kind] && expected;
    if (!layout && (!parent || parent.layout)) this.quotable = LONGEST_QUOTE;
    // With no prototype, "__proto__" is a name like any other.
    this.stack.push({ content: kind === "list" ? [] : Object.create(null), layout, name: "", length: 0, faults: 0 });
  }

  name(name: string): void {
    if (this.skipping === 0) this.stack[this.stack.length - 1].name = name;
  }

  value(value: unknown): void {
    if (this.skipping === 0 && this.admits(this.stack.at(-1))) this.keep(value, false);
  }

  close(): void {
    if (this.skipping > 0) {
      this.skipping--;
      return;
    }
    const { content, layout, length, faults } = this.stack.pop() as Open;
    // A list that has grown has room for 17 entries or more. Its copy has none to spare.
    const value = Array.isArray(content) ? content.slice() : content;
    const isCut = Array.isArray(value) && value.length < length;
    if (isCut && layout?.list) {
      this.fullLengths.set(value, length);
      // It must still be too long, though it may have been cut sooner for its faults. Zod then reads no entry of it.
      if (length > layout.list.most) value.length = Math.max(value.length, layout.list.most + 1);
    }
    this.keep(value, !layout || faults > 0 || isCut);
  }

  /** Counts the value that begins here, and says whether to keep it. */
  private admits(parent: Open | undefined): boolean {
    if (!parent) return true;
    const { content, layout, faults } = parent;
    const index = parent.length++;
    if (!layout) return this.quotable-- > 0;
    // One entry over the limit is enough for a list to be refused.
    const isKept = Array.isArray(content)
      ? faults <= MOST_FAULTS && index <= (layout.list?.most ?? 0)
      : faults <= MOST_FAULTS || layoutInside(parent) !== undefined;
    this.isAbridged ||= !isKept;
    return isKept;
  }

  private keep(value: unknown, isFault: boolean): void {
    const parent = this.stack.at(-1);
    if (!parent) {
      this.result = value;
      return;
    }
    if (Array.isArray(parent.content)) parent.content.push(value);
    else parent.content[parent.name] = value;
    if (isFault || !layoutInside(parent)) parent.faults++;
  }
}

/** What may stand next in an open bracket; undefined under an unknown name. */
function layoutInside({ content, layout, name }: Open): Nesting | undefined {
  return Array.isArray(content) ? layout?.list?.entry : layout?.object?.get(name);
}
