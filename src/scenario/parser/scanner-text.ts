/**
 * Characters. jsonc-parser's scanner takes 32 bytes for each blank of the run that it is in, so a longer run is cut out.
 * A file has room for only sixteen such runs.
 */
const LONGEST_BLANK = 1 << 20;

/** A file's text as the scanner is given it, and the way back to an offset in the file. Strings must be read from the file. */
export type ScannerText = { text: string; fileOffset(offset: number): number };

export function scannerText(file: string): ScannerText {
  const cuts: { end: number; removed: number }[] = [];
  let removed = 0;
  const text = file
    // Text copied from a web page is often indented with no-break spaces.
    .replace(/\u00a0/g, " ")
    .replace(/[ \t]{16}[ \t]*/g, (run: string, at: number) => {
      if (run.length <= LONGEST_BLANK) return run;
      // A tab stays, since it is a fault inside quotes.
      const kept = run.includes("\t") ? " \t" : " ";
      removed += run.length - kept.length;
      cuts.push({ end: at + run.length - removed, removed });
      return kept;
    });
  return { text, fileOffset: (offset) => offset + (cuts.findLast(({ end }) => end <= offset)?.removed ?? 0) };
}
