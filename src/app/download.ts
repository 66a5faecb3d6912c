/** Gives the user a file. A CSV gets a byte-order mark, without which Excel garbles all but ASCII. */
export function download(name: string, content: string | Uint8Array<ArrayBuffer>): void {
  const parts = typeof content === "string" ? [name.endsWith(".csv") ? "\uFEFF" : "", content, "\n"] : [content];
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts));
  link.download = name;
  link.click();
  // Some browsers fetch the link only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
