import { type Signal, signal } from "@preact/signals";
import type { JSX } from "preact";
import { Notice } from "../../ui/notice.tsx";
import { useWindowEvent } from "../../ui/use-window-event.ts";
import { openReplayFile } from "../replays/open.ts";
import { SANDBOX_ROUTE } from "../routes.ts";
import { playScenario } from "../work/open-scenario.ts";
import type { FileKind } from "./kind.ts";
import { type GivenFiles, needsSandbox, readGivenFiles, refusalOf } from "./read-files.ts";

/** Files that wait for the sandbox to take them. */
export const filesForSandbox: Signal<GivenFiles | undefined> = signal();
/** Those that were not opened, and the address of the screen that says so. */
const refused = signal<{ refusals: string[]; hash: string }>();

const MOST_LISTED = 12;

export function describeRefusals(refusals: string[]): { title: string; text: string } {
  const more = refusals.length - MOST_LISTED;
  return {
    title: refusals.length > 1 ? `${refusals.length} files were not opened` : "A file was not opened",
    text: [...refusals.slice(0, MOST_LISTED), ...(more > 0 ? [`…and ${more} more.`] : [])].join("\n"),
  };
}

/**
 * Opens dropped or picked files by what they are, whatever the screen. A mission is edited in the sandbox, and played from
 * anywhere else. If none can be read, the screen stays as it is.
 */
export async function openFiles(files: File[], expected?: FileKind): Promise<void> {
  refused.value = undefined;
  const given = await readGivenFiles(files, expected);
  const { replay, scenario, refusals } = given;
  const isInSandbox = (): boolean => location.hash.startsWith(SANDBOX_ROUTE);
  if (replay) await openReplayFile(replay).catch((error) => refusals.unshift(refusalOf(replay, error)));
  else if (scenario?.mission && !needsSandbox(given) && !isInSandbox()) await playScenario(scenario);
  else if ((scenario || needsSandbox(given)) && !isInSandbox()) location.assign(SANDBOX_ROUTE);
  if (isInSandbox()) filesForSandbox.value = given;
  else if (refusals.length > 0) refused.value = { refusals, hash: location.hash };
}

/** Takes the files that are dropped on any screen, and names those that were not opened. */
export function FileDrop(): JSX.Element | null {
  const close = (): void => {
    refused.value = undefined;
  };
  useWindowEvent("dragover", (event) => event.preventDefault());
  useWindowEvent("hashchange", () => refused.value?.hash === location.hash || close());
  // The code editor would paste a file's text.
  const beforeEditor = true;
  useWindowEvent(
    "drop",
    (event) => {
      if (!event.dataTransfer?.files.length) return;
      event.preventDefault();
      event.stopPropagation();
      openFiles([...event.dataTransfer.files]);
    },
    beforeEditor,
  );
  return refused.value ? <Notice {...describeRefusals(refused.value.refusals)} onAction={close} /> : null;
}
