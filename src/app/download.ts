/** InputState the user a file. A CSV gets a byte-order mark, without which Excel garbles all but ASCII. */
export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([name.endsWith(".csv") ? "\uFEFF" : "", text, "\n"]));
  link.download = name;
  link.click();
  // Some browsers fetch the link only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
