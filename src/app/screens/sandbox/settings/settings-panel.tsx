import type { JSX } from "preact";
import type { SettingPath } from "../../../../scenario/change.ts";
import { Choice } from "../../../../ui/choice.tsx";
import type { SandboxState } from "../state.ts";
import { Group } from "./group.tsx";

/** Of tanks and of obstacles. Any other can still be clicked in the scene. */
const MOST_LISTED = 100;

/** The settings of whatever is selected, or else of the scene and its world. */
export function SettingsPanel({ state }: { state: SandboxState }): JSX.Element {
  const { editor, scenario } = state;
  const { selected } = editor;
  const kind = selected && (selected.kind === "obstacle" ? "obstacle" : "tank");
  const listed = (of: string, names: string[]) =>
    names
      .map((name, index) => ({ value: `${of} ${index}`, name: `${name} ${index + 1}` }))
      .filter((_, index) => index < MOST_LISTED || (of === kind && index === selected?.index));
  const options = [
    { value: "", name: "The scene and its world" },
    ...listed(
      "tank",
      scenario.tanks.map(({ team }) => team),
    ),
    ...listed(
      "obstacle",
      scenario.world.obstacles.map(() => "obstacle"),
    ),
  ];
  const value = selected ? `${kind} ${selected.index}` : "";
  const paths: SettingPath[] = selected
    ? [[...(kind === "tank" ? ["tanks"] : ["world", "obstacles"]), selected.index]]
    : [[], ["world"]];
  return (
    <>
      <Choice
        label="Settings of"
        value={value}
        options={options}
        onChange={(chosen) => {
          const [of, index] = chosen.split(" ");
          editor.select(of ? { kind: of as "tank" | "obstacle", index: Number(index) } : undefined);
        }}
      />
      <hr />
      {paths.map((path) => (
        <Group key={path.join()} state={state} path={path} />
      ))}
    </>
  );
}
