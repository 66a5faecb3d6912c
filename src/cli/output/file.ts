import { constants } from "node:fs";
import { access, realpath, stat, writeFile } from "node:fs/promises";
import { dirname, extname } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../io/error.ts";
import { typedPath } from "../files.ts";
import { plain } from "./plain.ts";

const WRITE_FAULTS: Record<string, string> = {
  ENOENT: "its folder does not exist",
  ENOTDIR: "its folder does not exist",
  EACCES: "no permission to write it",
  EROFS: "the disk is read-only",
  ENOSPC: "the disk is full",
  EDQUOT: "the disk quota is used up",
  EFBIG: "it is larger than this system allows",
};

export function whyNotWritten({ code = "", message }: NodeJS.ErrnoException): string {
  return WRITE_FAULTS[code] ?? message;
}

/** What `isPartial` never takes the place of a file that is already there. */
type Save = (content: string | Uint8Array, isPartial: boolean) => Promise<unknown>;

// Past a limit on file sizes, the write is to fail with its reason. The library would let this signal end the process.
process.on("SIGXFSZ", () => {});

/** The file is whole and new, or else as it was. */
function replace(path: string, content: string | Uint8Array): Promise<void> {
  // The library would write once and take a short write, as on a disk that fills, for a whole one.
  return writeFileAtomic(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, content) });
}

/**
 * Checks, before a long run, that the file which `flag` names can be written and is none of the `inputs`.
 * Gives the function that writes it, or nothing if the flag was not given.
 */
export async function prepareOutput(
  flag: string,
  name: string | undefined,
  inputs: string[],
): Promise<Save | undefined> {
  if (name === undefined) return undefined;
  if (name.trim() === "") throw new InputError(`${flag} was given an empty name`);
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw new InputError(`${name}: ${whyNotWritten(error)}`);
  };
  const path = typedPath(name);
  const [existing, ...read] = await Promise.all(
    [name, ...inputs].map((each) => stat(typedPath(each), { bigint: true }).catch(() => undefined)),
  );
  if (existing?.isDirectory()) throw new InputError(`${name}: this is a folder, not a file`);
  if (existing?.isFile() && read.some((input) => input?.ino === existing.ino && input.dev === existing.dev))
    throw new InputError(`${name}: ${flag} would overwrite a file that this run reads. Choose another name.`);
  if (existing) await access(path, constants.W_OK).catch(refuse);
  // A pipe or a device, such as /dev/stdout, is written to and never replaced.
  if (existing && (!existing.isFile() || /^\/(dev\/(std|fd\/)|proc\/)/.test(path)))
    return (content) =>
      writeFile(path, content, { flag: "a" }).catch((error) => error.code === "EPIPE" || refuse(error));
  await access(dirname(existing ? await realpath(path) : path), constants.W_OK).catch(refuse);
  return (content, isPartial) => {
    if (!(isPartial && existing)) return replace(path, content).catch(refuse);
    const beside = `${name.slice(0, name.length - extname(name).length)}.partial${extname(name)}`;
    console.error(plain(`${name} is left as it was. The part that was finished is in ${beside}.`));
    return replace(typedPath(beside), content).catch(refuse);
  };
}
