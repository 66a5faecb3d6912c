import { checkSize, decodeText, MEGABYTE, MOST_BYTES } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { inflate } from "../io/inflate.ts";
import { Digest } from "../math/digest.ts";
import { REPLAY_VERSION, type Replay, replaySchema } from "./format.ts";
import { ReplayFrames } from "./replay-frames.ts";

/** Unzipped, whether on disk or in memory. In gzip, the limit is that of any other file. */
export const MOST_REPLAY_BYTES: number = 128 * MEGABYTE;

/** `isIntact` says that the content is what was sealed. */
export type OpenReplay = { replay: Replay; frames: ReplayFrames; isIntact: boolean };

/** It shows an edit, even one that changes nothing in the run. It is no signature: anyone can compute it. */
export function sealOf(content: object): string {
  return new Digest().addText(JSON.stringify({ ...content, seal: undefined })).toString();
}

/** The file's bytes: JSON, in gzip. */
export async function packReplay(replay: Replay): Promise<Uint8Array<ArrayBuffer>> {
  const text = new Blob([JSON.stringify(replay)]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
  if (text.size > MOST_REPLAY_BYTES || packed.byteLength > MOST_BYTES)
    throw new InputError("This run is too large for a replay, whose limit is 16 MB. Use fewer tanks or less time.");
  return new Uint8Array(packed);
}

const isZipped = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && (bytes[1] ?? 0x8b) === 0x8b;

/** A replay that someone has unzipped is read too. */
async function parse(bytes: Uint8Array, refuse: (reason: string) => InputError): Promise<unknown> {
  const damaged = refuse("the replay is cut off or damaged. Save it or copy it again");
  const plain = isZipped(bytes)
    ? await inflate(bytes, "gzip", MOST_REPLAY_BYTES).catch(() => Promise.reject(damaged))
    : bytes;
  if (!plain) throw refuse("the file unpacks to more than the limit of 128 MB");
  const text = decodeText(plain, "", MOST_REPLAY_BYTES);
  try {
    return JSON.parse(text);
  } catch {
    if (text.slice(0, 100).includes("deflection-replay")) throw damaged;
    return undefined;
  }
}

/** Reads a replay file. `source` names it in the message of any `InputError`. */
export async function readReplay(bytes: Uint8Array, source: string): Promise<OpenReplay> {
  const refuse = (reason: string): InputError => new InputError(`${source}: ${reason}`);
  checkSize(bytes.length, source, isZipped(bytes) ? MOST_BYTES : MOST_REPLAY_BYTES);
  if (bytes.length === 0) throw refuse("the file is empty");
  const content: Record<string, unknown> = Object(await parse(bytes, refuse));
  if (content.format !== "deflection-replay")
    throw refuse(content.tanks ? "this is a scenario, not a replay" : "this is not a replay, or its start is damaged");
  if (typeof content.version === "number" && content.version > REPLAY_VERSION)
    throw refuse("the replay is from a newer Deflection. Update this one to open it");
  const { data: replay, error } = replaySchema.safeParse(content);
  if (!replay) throw refuse(`the replay is damaged at ${error.issues[0].path.join(".")}`);
  try {
    return { replay, frames: new ReplayFrames(replay), isIntact: replay.seal === sealOf(content) };
  } catch (fault) {
    throw refuse(`the replay is damaged: ${(fault as Error).message}`);
  }
}
