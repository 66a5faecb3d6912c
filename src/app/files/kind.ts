import { decodeText } from "../../io/decode.ts";
import { isRecording, RECORDING_HEAD } from "../../recording/is-recording.ts";

export type FileKind = "replay" | "code" | "recording" | "scenario";

const REPLAY = /"format"\s*:\s*"deflection-replay"/;
/** Some programs add ".gz" to the name of a file that they find to be zipped. */
const REPLAY_NAME = /\.replay(\.gz)?$/i;
const SCENARIO = /["']?\btanks["']?\s*:\s*\[/;
const CODE = /^\s*export\s+(default|const\s+apiVersion)\b/m;
const ROW_OF_NUMBERS = /\d"?[,;\s].*\d/;

/** The first bytes of what is in a gzip file, and none if it is damaged. */
async function unzippedHead(file: File): Promise<Uint8Array> {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const { value = new Uint8Array() } = await reader.read().catch(() => ({ value: undefined }));
  reader.cancel().catch(() => {});
  return value;
}

function isTable(text: string): boolean {
  const lines = text.split(/[\r\n]+/);
  return (
    !text.includes("\0") && lines.filter((line) => ROW_OF_NUMBERS.test(line.slice(0, 500))).length > lines.length / 2
  );
}

/**
 * What a file is, by its first bytes and then by its name, so that a damaged one still gets to the reader that can say
 * what is wrong with it. `expected` is what the user was asked for.
 */
export async function kindOfFile(file: File, expected?: FileKind): Promise<FileKind | undefined> {
  const { name } = file;
  if (/\.[cm]?[jt]s$/i.test(name)) return "code";
  const head = new Uint8Array(await file.slice(0, RECORDING_HEAD).arrayBuffer());
  const isZipped = head[0] === 0x1f && head[1] === 0x8b;
  const text = decodeText(isZipped ? await unzippedHead(file) : head, name);
  if (REPLAY.test(text)) return "replay";
  if (isZipped) return REPLAY_NAME.test(name) ? "replay" : undefined;
  if (CODE.test(text)) return "code";
  const isJson = /^\s*[[{]/.test(text);
  if (isRecording(name, head) || (isJson && isRecording(`${name}.json`, head))) return "recording";
  if (SCENARIO.test(text)) return "scenario";
  if (REPLAY_NAME.test(name)) return "replay";
  if (/^\s*\{/.test(text) || /\.json[c5]?$/i.test(name)) return expected ?? "scenario";
  return isTable(text) ? "recording" : expected;
}
