import "./map.css";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Box, Scene } from "../../protocol/scene.ts";
import { reliefOf } from "./relief.ts";

/** Metres added round cover, so that a thin wall shows. */
const BOLDER = 0.6;

function Cover({ box: { center, size }, kind }: { box: Box; kind: string }): JSX.Element {
  const [width, height] = [size.x + 2 * BOLDER, size.z + 2 * BOLDER];
  return <rect class={kind} x={center.x - width / 2} y={center.z - height / 2} width={width} height={height} />;
}

/** The ground and what is built on it, for an SVG whose axes are x and z in metres. `sections` is a frame's. */
export function Land({ scene, sections }: { scene: Scene; sections: Float32Array }): JSX.Element {
  const ground = useMemo(() => {
    const { terrain, waters, roads, obstacles } = scene;
    const { size } = terrain;
    return (
      <g>
        <image href={reliefOf(terrain)} x={-size / 2} y={-size / 2} width={size} height={size} />
        <rect class="edge" x={-size / 2} y={-size / 2} width={size} height={size} />
        {waters.map(({ center: [x, z], size: [width, length] }, index) => (
          <rect key={index} class="water" x={x - width / 2} y={z - length / 2} width={width} height={length} />
        ))}
        {roads.map(({ points, width }, index) => (
          <polyline key={index} class="road" points={points.join(" ")} stroke-width={width} />
        ))}
        {obstacles.map((box, index) => box.health === undefined && <Cover key={index} box={box} kind="cover" />)}
      </g>
    );
  }, [scene]);
  const fallen = sections.map(Math.ceil).join("");
  const breakable = useMemo(
    () => (
      <g>
        {scene.sections.map((box, index) => (
          <Cover key={index} box={box} kind={sections[index] > 0 ? "cover breakable" : "rubble"} />
        ))}
      </g>
    ),
    [scene, fallen],
  );
  return (
    <>
      {ground}
      {breakable}
    </>
  );
}
