import { showFault } from "./fault.ts";

import("./app.tsx").then(({ startApp }) => startApp()).catch(showFault);
