import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Stage } from "../view/stage.ts";

/** A browser takes WebGL away when the graphics driver resets, and nearly always gives it back. */
export function GraphicsNotice({ stage: { canvas } }: { stage: Stage }): JSX.Element | null {
  const [isLost, setLost] = useState(false);
  useLayoutEffect(() => {
    canvas.addEventListener("webglcontextlost", () => setLost(true));
    canvas.addEventListener("webglcontextrestored", () => setLost(false));
  }, [canvas]);
  if (!isLost) return null;
  return (
    <div class="panel warning row" role="alert">
      <p>
        The browser has taken its graphics away. Deflection will go on when they return. Your work and progress are
        kept.
      </p>
      <button type="button" onClick={() => location.reload()}>
        Reload
      </button>
    </div>
  );
}
