import { expect, test } from "vitest";
import { vec3 } from "../../math/vec3.ts";
import { FrameHistory } from "../../protocol/frame-history.ts";
import { InterpolatedFrame } from "../../protocol/interpolated-frame.ts";
import { Detail } from "./detail.ts";
import { recallNear } from "./near-events.ts";

test("the near events are those that a plain search finds, as the camera moves", () => {
  const rows = new Float32Array();
  const events = (tick) => [
    { kind: "launch", shot: { start: vec3(20 * tick, 1, 5) } },
    { kind: "wreck", tank: tick },
    { kind: "impact", point: vec3(5, 1, 20 * tick) },
  ];
  const frame = (tick) => ({ tick, tanks: rows, shells: rows, plans: [], events: events(tick) });
  const history = new FrameHistory(frame(0));
  for (let tick = 1; tick <= 60; tick++) history.add([frame(tick)], tick);
  for (const [eye, count] of [
    [vec3(600, 0, 0), 30 + 24],
    [vec3(0, 0, 1100), 30 + 10],
    [undefined, 90],
  ]) {
    const detail = new Detail(eye);
    const [fast, plain] = [[], []];
    recallNear(new InterpolatedFrame(history, 50.5), 0.5, detail, (...found) => fast.push(found));
    history.recall(50.5, 0.5, (event, age, tick) => {
      if (event.kind === "wreck" || detail.isNear(event.point ?? event.shot.start)) plain.push([event, age, tick]);
    });
    expect([fast, fast.length]).toEqual([plain, count]);
  }
});
