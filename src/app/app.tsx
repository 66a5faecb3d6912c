import "@fontsource/barlow/latin-500.css";
import "@fontsource/barlow/latin-700.css";
import "../ui/theme.css";
import { render } from "preact";
import { Stage } from "../view/stage.ts";
import { showFault } from "./fault.ts";
import { Sandbox } from "./sandbox/sandbox.tsx";
import { SimClient } from "./sim-client.ts";

export function startApp(): void {
  const stage = new Stage(document.getElementById("stage") as HTMLCanvasElement);
  const host = { stage, sim: new SimClient(showFault), fail: showFault };
  render(<Sandbox host={host} />, document.getElementById("screen") as HTMLElement);
}
