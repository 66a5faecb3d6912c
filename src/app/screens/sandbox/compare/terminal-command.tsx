import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { modulesFor } from "../../../../runner/custom/assign.ts";
import type { ModuleSource, Modules } from "../../../../runner/custom/fault.ts";
import { savedNameOf } from "../names.ts";
import type { SweepPlan } from "./jobs.ts";
import { commandFor } from "./sweep-plan.ts";

const asSaved = async (module?: ModuleSource): Promise<ModuleSource | undefined> =>
  module && { ...module, name: await savedNameOf(module) };

/** It names the user's modules as Save does. `source` is a preset's name or a file's. */
export function TerminalCommand({ plan, source }: { plan: SweepPlan; source: string }): JSX.Element | null {
  const { predictor, driver } = modulesFor(plan.scenario, plan.own);
  const [own, setOwn] = useState<Modules>();
  useEffect(() => {
    setOwn(undefined);
    Promise.all([predictor, driver].map(asSaved)).then(([predictor, driver]) => setOwn({ predictor, driver }));
  }, [predictor?.text, driver?.text]);
  return own ? <pre class="command">{commandFor({ ...plan, own }, source)}</pre> : null;
}
