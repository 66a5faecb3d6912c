import type { CSSProperties, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { clamp, toDegrees } from "../../../math/scalar.ts";
import type { Vec3 } from "../../../math/vec3.ts";
import { Meter } from "../../../ui/meter.tsx";
import type { ScreenBox } from "../../../view/stacking.ts";
import type { Stage } from "../../../view/stage.ts";
import type { Playback } from "../../workers/playback.ts";
import type { FightView } from "../view/fight-view.ts";
import { overlap, type Tag, TagLayout } from "./layout.ts";
import { cornersOf, outlineOf, rimOf } from "./outlines.ts";
import { type Plate, platesOf } from "./plates.ts";

/** In ems. Sizes are reckoned from the text, since measuring it would force a layout for every frame. */
const LETTER = 0.48;
const CAPITAL = 0.64;
const ROW = 1.3;
/** Metres round the points of the sight that are kept clear. */
const SIGHT_RADIUS = 3.5;

function emsOf(text: string): number {
  return LETTER * text.length + (CAPITAL - LETTER) * text.replace(/[^A-Z%mw]/g, "").length;
}

function plateTag({ tank, name, note, anchor, arrow }: Plate, { labels: { em }, height }: Stage): Tag {
  return {
    key: `tank ${tank}`,
    anchor,
    width: em * Math.max(emsOf(name) + 1.9, emsOf(note?.text ?? "") + 0.9),
    height: em * (ROW * (note ? 2 : 1) + 0.35),
    side: arrow !== undefined && anchor.y < height / 2 ? "below" : "above",
  };
}

function placed({ x, y, width, height }: ScreenBox): CSSProperties {
  return {
    width: `${width}px`,
    height: `${height}px`,
    transform: `translate(${x - width / 2}px, ${y - height / 2}px)`,
  };
}

/** A wedge from a plate's edge to its tank. */
function pointerOf(plate: ScreenBox, tank: ScreenBox): string {
  const way = Math.sign(tank.y - plate.y);
  const x = clamp(tank.x, plate.x - plate.width / 2 + 6, plate.x + plate.width / 2 - 6);
  const y = plate.y + (way * plate.height) / 2;
  return `${x - 2.5},${y} ${x + 2.5},${y} ${tank.x},${tank.y - (way * tank.height) / 2}`;
}

/** Gives the boxes of the display's panels, and makes those that a tank is behind fade. */
function clearPanels(tanks: ScreenBox[]): ScreenBox[] {
  const panels = [...document.querySelectorAll(".hud > *")];
  const boxes = panels.map((panel) => {
    const { x, y, width, height } = panel.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2, width, height };
  });
  for (const [index, panel] of panels.entries())
    panel.toggleAttribute(
      "data-in-the-way",
      tanks.some((tank) => overlap(tank, boxes[index]) > 0),
    );
  return boxes;
}

type Props = { stage: Stage; playback: Playback; view: FightView };

/** A plate that points to each tank, or stands by an arrow at the rim for one out of view, and the sight's labels. */
export function Markers({ stage, playback: { scene, snapshot }, view }: Props): JSX.Element {
  const layout = useMemo(() => new TagLayout(), [scene]);
  const { em } = stage.labels;
  const plates = platesOf(stage, scene, snapshot, view.camera.yaw);
  const sight = snapshot.frame.player?.sight;
  const around = (point: Vec3 | null | undefined): ScreenBox[] => {
    const box = point && outlineOf(stage, rimOf(point, SIGHT_RADIUS, sight?.isAloft ?? false));
    return box ? [box] : [];
  };
  const labels = view.labels.flatMap((label) =>
    around(label.point)
      .filter(({ x, y }) => x > 0 && x < stage.width && y > 0 && y < stage.height)
      .map((anchor) => ({ ...label, anchor })),
  );
  const [lead] = around(sight?.lead);
  const own = outlineOf(stage, cornersOf(scene.tanks[scene.player], snapshot, scene.player)) ?? [];
  const boxes = layout.place(
    [
      ...plates.map((plate) => plateTag(plate, stage)),
      ...labels.map(({ anchor, text, side }, index) => ({
        key: `label ${index}`,
        anchor,
        width: em * (emsOf(text) + 1.2),
        height: em * (ROW + 0.25),
        side,
      })),
    ],
    plates.map(({ anchor }) => anchor).concat(own, [sight?.shot?.point, sight?.burstAt, sight?.lead].flatMap(around)),
    clearPanels(plates.flatMap(({ anchor, arrow, health }) => (arrow === undefined && health > 0 ? anchor : []))),
    stage,
  );
  return (
    <div class="markers" aria-hidden="true" data-lead={lead && `${lead.x} ${lead.y}`}>
      <svg aria-hidden="true">
        {plates.map(({ tank, side, anchor, arrow }, index) => (
          <g key={tank} class={side}>
            {arrow === undefined ? (
              <polygon points={pointerOf(boxes[index], anchor)} />
            ) : (
              <path
                d="M0-.5 .45.5 0 .22-.45.5z"
                transform={`translate(${anchor.x} ${anchor.y}) rotate(${toDegrees(arrow)}) scale(${anchor.width})`}
              />
            )}
          </g>
        ))}
      </svg>
      {plates.map(({ tank, name, side, isAce, health, hasFired, note, arrow }, index) => (
        <div
          key={tank}
          class={`plate ${side} ${isAce ? "ace" : ""} ${hasFired ? "fired" : ""}`}
          data-in-view={arrow === undefined}
          style={placed(boxes[index])}
        >
          {note && <small class={note.kind}>{note.text}</small>}
          <b>{name}</b>
          <Meter fraction={health} colour="var(--side)" />
        </div>
      ))}
      {labels.map(({ text, colour }, index) => (
        <span key={index} class="label" style={{ ...placed(boxes[plates.length + index]), color: colour }}>
          {text}
        </span>
      ))}
    </div>
  );
}
