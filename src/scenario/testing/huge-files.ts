import { MOST_BYTES } from "../../io/decode.ts";

const TANK = '{"team":"a","position":[0,0]}';
const START = '{"version":1,"tanks":[';

/** As many of `piece` as fit between the two ends. */
const filled = (start, piece, end = "") =>
  start + piece.repeat(Math.floor((MOST_BYTES - Buffer.byteLength(start + end)) / Buffer.byteLength(piece))) + end;
const patrol = (waypoint, count, more = "") =>
  `{"team":"a","position":[0,0],${more}"driver":{"kind":"patrol","waypoints":[${Array(count).fill(waypoint)}]}},\n`;
const recorded = (sample) =>
  `${START}{"team":"a","position":[0,0],"driver":{"kind":"recording","samples":[${Array.from({ length: 1e6 }, (_, index) => sample(index))}]}}]}`;
const names = (count) => Array.from({ length: count }, (_, index) => `"k${index.toString(36)}":0`).join();
const nested = `${"[".repeat(24)}${"]".repeat(24)}`;

/** Files at or near the size limit. Each has a function that writes it, and a pattern for what reading it must say. */
export const HUGE_FILES = {
  "50,000 gunners on long patrols": [
    () => `${START}${patrol("[0,0]", 41, '"gunner":{},').repeat(50_000)}]}`,
    /^50000 tanks$/,
  ],
  "the most waypoints, and a fault at the very end": [
    () => filled(START, patrol("[0,0]", 10_000), '{"team":"a","position":[0,0],"helth":1}]}'),
    /^f:280:30: tanks\[279\].helth is not a setting; did you mean "health"\?$/,
  ],
  "every waypoint mistyped": [
    () => filled(START, patrol('["",""]', 10_000), "]}"),
    /^f:1:92: tanks\[0\].driver.waypoints\[0\]\[0\] must be a number, not ""\n(.*\n){9}…and more$/,
  ],
  "the longest recording": [() => recorded((index) => `[${index},0,0,0]`), /^1 tanks$/],
  "every sample mistyped": [
    () => recorded(() => '["","","",0]'),
    /^f:1:93: tanks\[0\].driver.samples\[0\]\[0\] must be a number, not ""\n.*\n.*$/,
  ],
  "brackets in every waypoint": [
    () => filled(START, patrol(`[${nested},${nested}]`, 100), "]}"),
    /must be a number, not \[{24}\]{16}…\n…and more$/,
  ],
  "millions of empty tanks": [
    () => filled(START, "{},", "]}"),
    /^f:1:14: tanks must have at most 50000 entries, not 5592397$/,
  ],
  "millions of numbers in a position": [
    () => filled(`${START}{"team":"a","position":[`, "0,", "]}]}"),
    /^f:1:35: tanks\[0\].position must be \[x, z\], or .* with 2 or 3 entries, not 8388583$/,
  ],
  "brackets for a name": [
    () => filled(`${START}],"name":[`, `${nested},`, "]}"),
    /^f:1:25: name must be text in double quotes, not \[{25}\]{15}…$/,
  ],
  "a million unknown names": [() => `${START}],${names(1_600_000)}}`, /^f:1:25: k0 is not a setting.*…and more$/s],
  "a million repeated names": [() => filled(`${START}],`, '"seed":1,', "}"), /^f:1:34: "seed" is given twice$/],
  "one long name": [() => filled(`${START}],"`, "a", '":1}'), /^f:1:25: a{60} is not a setting/],
  "one string of escapes": [
    () => filled(`${START}],"name":"\u00a0`, 'ab\\"', '"}'),
    /^f:1:25: name must be at most 200/,
  ],
  "one comment": [() => filled("/*", '" ', `*/${START}${TANK}]}`), /^1 tanks$/],
  spaces: [() => filled("", " "), /^f: the file is empty$/],
  "spaces before a fault": [() => filled(START, " \t", "1]}"), /^f:1:16777213: tanks\[0\] must be an object/],
  "no-break spaces": [() => filled(START, "\u00a0", "]}"), /^0 tanks$/],
  "newlines before a fault": [() => filled(START, "\n", "1]}"), /^f:16777192:1: tanks\[0\] must be an object/],
  "millions of syntax faults": [() => filled(START, ","), /^f:1:23: a value is missing$/],
};
