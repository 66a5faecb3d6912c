import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { UnpoweredSolverName } from "../../../../ballistics/options.ts";
import { solverNames } from "../../../../ballistics/solvers/registry.ts";
import { aimingOf, fittedTo, settingsOf, withSolver } from "../../../../sim/gunnery/aiming.ts";
import type { ArmedGunnerSettings } from "../../../../sim/weapons/registry.ts";
import { Choice, named } from "../../../../ui/choice.tsx";

type Props = { gunner: ArmedGunnerSettings; drag: number | undefined; onChange(gunner: ArmedGunnerSettings): void };

/** Settings that the chosen solver does not take are put by, and come back with one that does. */
export function SolverPicker({ gunner, drag, onChange }: Props): JSX.Element {
  const putBy = useRef<Partial<ArmedGunnerSettings>>({});
  const inForce = aimingOf(gunner, drag).solver;
  const choose = (solver: UnpoweredSolverName | ""): void => {
    const inUse = settingsOf(inForce).map((name) => [name, gunner[name]]);
    Object.assign(putBy.current, Object.fromEntries(inUse));
    // With no solver named, what is in use stays, and implies one.
    const next = solver || aimingOf(withSolver(gunner, undefined), drag).solver;
    onChange({ ...fittedTo({ ...gunner, ...putBy.current }, next), solver: solver || undefined });
  };
  const options = [
    { value: "" as const, name: gunner.solver ? "automatic" : `automatic: ${inForce}` },
    ...named(solverNames()),
  ];
  return <Choice label="Solver" value={gunner.solver ?? ""} options={options} onChange={choose} />;
}
