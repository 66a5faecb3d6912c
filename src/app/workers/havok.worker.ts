import { serveHavok } from "../../sim/physics/thread/serve-havok.ts";

addEventListener("message", ({ data }) => serveHavok(data, () => postMessage("ready")).then(close, reportError));
