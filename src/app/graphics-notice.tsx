import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Notice } from "../ui/notice.tsx";
import type { Stage } from "../view/stage.ts";

const LOST =
  "The browser has taken its graphics away. Deflection will go on when they return. Your work and progress are kept.";

/** A browser takes WebGL away when the graphics driver resets, and nearly always gives it back. */
export function GraphicsNotice({ stage: { canvas } }: { stage: Stage }): JSX.Element | null {
  const [isLost, setLost] = useState(false);
  useLayoutEffect(() => {
    canvas.addEventListener("webglcontextlost", () => setLost(true));
    canvas.addEventListener("webglcontextrestored", () => setLost(false));
  }, [canvas]);
  if (!isLost) return null;
  return <Notice text={LOST} action="Reload" onAction={() => location.reload()} />;
}
