import { MODULE_KINDS, type ModuleKind } from "../../../../runner/custom/fault.ts";
import type { Viewer } from "../../../viewer/viewer.ts";
import type { Work } from "../../../work/work.ts";

/** Why a run has stopped, and the user's modules that are blamed for it. An endless loop may be in either of the two. */
export function faultOf({
  viewer,
  work,
}: {
  viewer: Viewer;
  work: Work;
}): { message: string; blamed: ModuleKind[] } | undefined {
  const message = viewer.isStarting ? undefined : viewer.playback?.fault?.message;
  if (message === undefined) return undefined;
  const names = message.split(":")[0].split(" or ");
  return { message, blamed: MODULE_KINDS.filter((kind) => names.includes(work.drafts[kind].name)) };
}
