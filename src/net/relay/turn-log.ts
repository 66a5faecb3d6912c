import { deflateRawSync, inflateRawSync } from "node:zlib";
import type { StampedCommand } from "../../protocol/command.ts";
import { type PackedCommand, packCommand } from "../commands.ts";

/** Characters of commands, after which a piece is closed and compressed. That takes under a millisecond. */
const PIECE = 16_000;

const turnsText = (tick: number, commands: string): string =>
  `{"type":"turns","tick":${tick},"commands":[${commands}]}`;

/** A match's turns so far, kept for those who rejoin. */
export class TurnLog {
  tick = 0;
  private readonly closed: { tick: number; bytes: Uint8Array }[] = [];
  private open = "";

  /** Adds a turn that ends on `tick`, and gives its message. */
  add(tick: number, commands: StampedCommand[]): string {
    const text = JSON.stringify(commands.map(packCommand)).slice(1, -1);
    this.tick = tick;
    this.open += this.open && text ? `,${text}` : text;
    if (this.open.length > PIECE) {
      // A copy, since zlib's result is a view of a larger buffer.
      this.closed.push({ tick, bytes: new Uint8Array(deflateRawSync(this.open, { level: 1 })) });
      this.open = "";
    }
    return turnsText(tick, text);
  }

  /** The message for one piece of what follows `afterTick`, and the tick that it reaches. */
  pieceAfter(afterTick: number): { tick: number; text: string } {
    const piece = this.closed.find(({ tick }) => tick > afterTick);
    const tick = piece?.tick ?? this.tick;
    const commands: PackedCommand[] = JSON.parse(`[${piece ? inflateRawSync(piece.bytes) : this.open}]`);
    return { tick, text: turnsText(tick, JSON.stringify(commands.filter(([at]) => at > afterTick)).slice(1, -1)) };
  }
}
