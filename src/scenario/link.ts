import { MOST_BYTES } from "../io/decode.ts";
import { InputError } from "../io/error.ts";
import { inflate } from "../io/inflate.ts";
import { readScenario } from "./read.ts";
import type { Scenario } from "./schema.ts";
import { writeScenario } from "./write.ts";

const LINK_VERSION = 1;
/** Characters. Browsers drop addresses not much longer than this. */
const LONGEST_LINK = 1_000_000;

const refusal = (reason: string): InputError => new InputError(`This link ${reason}`);
const DAMAGED = "is cut off or damaged. Copy the whole of it, or ask for the scene as a file.";

/** The part of an address that holds a scenario: a version, a dot, and the file in zlib and base64url. */
export async function packLink(scenario: Scenario): Promise<string> {
  const text = new Blob([JSON.stringify(JSON.parse(writeScenario(scenario)))]);
  const packed = await new Response(text.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST_LINK || text.size > MOST_BYTES)
    throw new InputError("This scene is too large for a link. Save it as a file instead.");
  return `${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

async function unpack(base64url: string): Promise<Uint8Array> {
  const packed = Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const bytes = await inflate(packed, "deflate", MOST_BYTES);
  if (!bytes) throw refusal("unpacks to more than the limit of 16 MB.");
  return bytes;
}

export async function readLink(link: string): Promise<Scenario> {
  if (link.length > 1.1 * LONGEST_LINK) throw refusal("is over the limit of a million characters.");
  // Mail wraps a long link, and a sentence leaves its punctuation on the end.
  const tidy = link.replace(/\s|%(20|0A|0D)/gi, "").replace(/([.,;:!?)\]>"'=]|%(22|3E)){1,9}$/i, "");
  const [, version, payload] = /^(\d+)\.(.*)$/s.exec(tidy) ?? [];
  if (Number(version) > LINK_VERSION) throw refusal("is from a newer Deflection. Update this one to open it.");
  if (Number(version) !== LINK_VERSION) throw refusal(DAMAGED);
  const bytes = await unpack(payload).catch((error) => {
    throw error instanceof InputError ? error : refusal(DAMAGED);
  });
  return readScenario(bytes, "The link's scenario");
}
