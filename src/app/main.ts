import { showFault } from "./fault.ts";

// Zod would try `eval`, which the page's policy forbids. It reads this as it loads.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

import("./app.tsx").then(({ startApp }) => startApp()).catch(showFault);
