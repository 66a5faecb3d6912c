/** Bytes unpacked at a time. Each can grow a thousandfold before the limit is checked. */
const SIP = 1024;

/** Unpacks compressed bytes, or gives nothing if they come to more than `mostBytes`. Damaged ones throw. */
export async function inflate(
  packed: Uint8Array,
  format: CompressionFormat,
  mostBytes: number,
): Promise<Uint8Array | undefined> {
  let sent = 0;
  const sips = new ReadableStream({
    pull(stream) {
      if (sent >= packed.length) return stream.close();
      stream.enqueue(packed.subarray(sent, sent + SIP));
      sent += SIP;
    },
  });
  const reader = sips.pipeThrough(new DecompressionStream(format)).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    size += part.value.length;
    parts.push(part.value);
    if (size <= mostBytes) continue;
    await reader.cancel();
    return undefined;
  }
  return new Uint8Array(await new Blob(parts).arrayBuffer());
}
