import { expect, test } from "vitest";
import {
  clock,
  expectWalk,
  FLAT,
  fix,
  GPS,
  gga,
  gpx,
  nmea,
  PLAIN,
  read,
  rmc,
  sentence,
  table,
  trkpt,
  WALK,
} from "../testing/walk.ts";

const json = (value) => JSON.stringify(value, null, 1);
const lines = (row, walk) => table("", (s) => JSON.stringify(row(s)), walk);
const point = ({ t, e, n, u }) => ({ t, x: e, y: u, z: n });
const tuple = ({ t, e, n, u }) => [t, e, u, n];
const other = ({ t, e, n, u }) => ({ t, x: n + 30, y: u, z: e });
const column = (name) => WALK.map((s) => s[name]);
const track = (name, walk = WALK) => `<trk><name>${name}</name><trkseg>\n${table("", trkpt, walk)}</trkseg></trk>`;
const NAMES = ["t", "x", "y", "z"];
const LATE = WALK.map((s) => ({ ...s, t: s.t + 86_395 }));

test.each([
  ["an array of objects", json(WALK.map(point))],
  ["nested objects", json(WALK.map(({ t, e, n, u }) => ({ time: t, pos: { x: e, y: u, z: n }, vel: { x: 1, y: 0 } })))],
  ["vectors", json(WALK.map(({ t, e, n, u }) => ({ t, position: [e, u, n], rotation: [0, 0, 0, 1] })))],
  ["numbers as text", json(WALK.map(({ t, e, n, u }) => ({ t: `${t}`, x: `${e}`, y: `${u}`, z: `${n}` })))],
  ["an object that holds the array", json({ version: 2, origin: { x: 5, y: 5 }, data: { samples: WALK.map(point) } })],
  [
    "a rate and a unit after the array",
    json({
      frames: WALK.map(({ i, e, n, u }) => ({ frame: i, x: 100 * e, y: 100 * u, z: 100 * n })),
      fps: 10,
      units: "cm",
    }),
  ],
  [
    "a longer list of something else",
    json({ walls: [...WALK, ...WALK].map(({ e }) => ({ x: e, y: 1 })), log: WALK.map(point) }),
  ],
  [
    "samples with lists of their own",
    json(
      WALK.map((s) => ({
        ...point(s),
        bullets: [
          { x: 1, y: 2 },
          { x: 3, y: 4 },
        ],
      })),
    ),
  ],
  ["arrays of arrays", json(WALK.map(tuple))],
  ["arrays under a header", json([["z", "y", "x", "t"], ...WALK.map((s) => tuple(s).reverse())])],
  [
    "pandas's split",
    json({ columns: ["z", "y", "x", "t"], index: column("i"), data: WALK.map((s) => tuple(s).reverse()) }),
  ],
  [
    "pandas's columns",
    json({ t: { ...column("t") }, x: { ...column("e") }, y: { ...column("u") }, z: { ...column("n") } }),
  ],
  ["pandas's index", json({ ...WALK.map(point) })],
  ["an array for each column", json({ times: column("t"), position: WALK.map((s) => tuple(s).slice(1)) })],
  ["Python's NaN", json(WALK.map(point)).replaceAll('"t"', '"hp": NaN, "t"')],
  ["JSON under a comment", `// saved by hand, today\n${json(WALK.map(point))}`],
  ["JSON Lines with a comma at the end", `${lines(point).trim()},`],
  ["JSON Lines", lines(point).replaceAll("\n", "\r\n\r\n")],
  ["JSON Lines of arrays", `${JSON.stringify(NAMES.toReversed())}\n${lines((s) => tuple(s).reverse())}`],
  [
    "JSON Lines under a line of settings",
    `{"units":"mm"}\n${lines(({ t, e, n, u }) => point({ t, e: 1e3 * e, n: 1e3 * n, u: 1e3 * u }))}`,
  ],
  ["objects one after another", WALK.map((s) => json(point(s))).join("\n")],
  [
    "a browser's geolocation",
    lines((s) => ({
      timestamp: 1.7e12 + 100 * s.i,
      coords: { latitude: +fix(s)[0], longitude: +fix(s)[1], altitude: s.u },
    })),
    GPS,
  ],
  ["a pair called latlng", lines((s) => ({ t: s.t, latLng: fix(s).map(Number) })), { ...GPS, ...FLAT }],
  ["GPX", gpx(`<metadata><time>2020-01-01T00:00:00Z</time></metadata>${track("a &amp; b")}`), GPS],
  ["GPX with prefixes, after a blank line", `\n${gpx(track("a")).replace(/<(\/?)(?=\w)/g, "<$1g:")}`, GPS],
  ["GPX in UTF-16", Buffer.from(`\uFEFF${gpx(track("a"))}`, "utf16le"), GPS],
  ["NMEA from BeiDou", table("", (s) => gga(s, "BD")), GPS],
  ["NMEA past midnight", table("", (s) => `${gga(s)}\n${rmc(s, "A", s.t < 86_400 ? "300424" : "010524")}`, LATE), GPS],
  [
    "NMEA with the height once a second",
    table("", (s) => (s.i % 10 ? "" : `${gga(s)}\n`) + rmc(s)),
    { ...GPS, ...FLAT },
  ],
  ["NMEA with no checksums or leading zeros", table("", (s) => gga(s).slice(0, -3).replace(",N,0", ",N,")), GPS],
  ["NMEA after a logger's own time", table("", (s) => `[${clock(s.t)}] ${gga(s)}`), GPS],
  [
    "NMEA's GLL",
    table("", (s) => sentence(`GNGLL,${nmea(s)[0]},N,0${nmea(s)[1]},E,${clock(s.t).replaceAll(":", "")},A,A`)),
    { ...GPS, ...FLAT },
  ],
  ["a position in one cell", table("t,Position", (s) => `${s.t},"${fix(s)}"`), { ...GPS, ...FLAT }],
  [
    "a cell that has the longitude first",
    table("t;lon_lat", (s) => `${s.t};${fix(s).reverse().join(" ")}`),
    { ...GPS, ...FLAT },
  ],
  ["metres in one cell", table("t,pos", ({ t, e, n, u }) => `${t},"${e}, ${u}, ${n}"`)],
  ...["20240131T#Z", "20240131_#", "2024-01-31T#+0100", "20240131#"].map((form) => [
    `times like ${form}`,
    table("time,x,y", ({ t, e, n }) => `${form.replace("#", clock(3595 + t).replaceAll(":", ""))},${e},${n}`),
    FLAT,
  ]),
  ...['"big" jump', '"open', 'shut"', '"', '"two\nlines"', '"a, ""b"""'].map((note) => [
    `the note ${JSON.stringify(note)}`,
    table("t,note,x,y,z", ({ i, t, e, n, u }) => `${t},${i % 20 === 3 ? note : '"ok"'},${e},${u},${n}`),
  ]),
  [
    "two stray quotation marks",
    table("t,x,y,z,note", ({ i, t, e, n, u }) => `${t},${e},${u},${n},${{ 9: '"from', 30: 'to"' }[i] ?? ""}`),
  ],
  [
    "a title of numbers above a header",
    table("Origin,1,2,3\nz (cm),y (cm),x (cm),t", ({ t, e, n, u }) => [100 * n, 100 * u, 100 * e, t]),
  ],
  ["a column of units", table("t,x,y,z,unit", ({ t, e, n, u }) => [t, e / 0.3048, u / 0.3048, n / 0.3048, "ft"])],
])("%s reads as the walk", (_, content, how) => {
  const { movers } = read(content);
  expect(movers).toHaveLength(1);
  expectWalk(movers[0], how);
});

test.each([
  [
    "frames of players",
    json(
      WALK.map((s) => ({
        players: [
          { ...point(s), t: undefined, id: "a" },
          { ...other(s), t: undefined, id: "b" },
        ],
        t: s.t,
      })),
    ),
    ["a", "b"],
  ],
  [
    "tracks with an id after them",
    json([point, other].map((each, id) => ({ points: WALK.map(each), id }))),
    ["0", "1"],
  ],
  ["lists by name", json({ ann: WALK.map(point), bob: WALK.map(other) }), ["ann", "bob"]],
  ["lists by number", json({ 7: WALK.map(point), 9: WALK.map(other) }), ["7", "9"]],
  ["lists with no name", json([WALK.map(point), WALK.map(other)]), ["run 1", "run 2"]],
  [
    "objects by name",
    lines((s) => ({ t: s.t, ann: { x: s.e, y: s.u, z: s.n }, bob: { x: s.n, y: 0, z: s.e } })),
    ["ann", "bob"],
  ],
  ["ids such as 3 and #7", table("id,t,x,y,z", (s) => `3,${tuple(s)}\n#7,${s.t},0,0,${s.t}`), ["3", "#7"]],
  [
    "a tracker's log",
    table("t,Callsign,Position", (s) => `${s.t},A,"${fix(s)}"\n${s.t},B,"50.1,${fix(s)[1]}"`),
    ["A", "B"],
    { ...GPS, ...FLAT },
  ],
  ["GPX's tracks", gpx(track("lap") + track("lap")), ["1 lap", "2 lap"], GPS],
  [
    "a name that begins with #",
    table("name,t,x,y,z", (s) => `#7 wing,${tuple(s)}\nkeeper,${s.t},0,0,${s.t}`),
    ["#7 wing", "keeper"],
  ],
  ["names that all begin with #", table("player,t,x,y,z", (s) => `#7,${tuple(s)}\n#9,${s.t},0,0,${s.t}`), ["#7", "#9"]],
  [
    "an id, beside whole seconds and a column that falls below 0",
    table("time (s),id,x,y", ({ i }) => `${i},1,${i - 200},3\n${i},2,${i - 300},9`),
    ["1", "2"],
    "skip",
  ],
])("movers are told apart in %s", (_, content, ids, how) => {
  const { movers, reading } = read(content);
  expect(movers.map(({ id }) => id)).toEqual(ids);
  expect(reading).toMatchObject({ samples: 242, duration: how === "skip" ? 120 : 12 });
  if (how !== "skip") expectWalk(movers[0], how);
});

test.each([
  ["rows", (rows) => ({ data: rows.map(tuple), columns: NAMES }), [""]],
  ["rows under a header", (rows) => [NAMES.toReversed(), ...rows.map((s) => tuple(s).reverse())], [""]],
  [
    "tracks",
    (rows) => ({ all: [point, other].map((each, id) => ({ path: rows.map(each), id })), unit: "m" }),
    ["0", "1"],
  ],
  ["lists by name", (rows) => ({ a: rows.map(point), b: rows.map(other), c: rows.map(point) }), ["a", "b", "c"]],
  ["columns", (rows) => ({ t: rows.map(({ t }) => t), pos: rows.map((s) => tuple(s).slice(1)) }), [""]],
])("JSON that is parsed in pieces keeps its %s whole", (_, shape, ids) => {
  const rows = Array.from({ length: 6000 }, (_, i) => ({ t: i / 10, e: i / 4, n: 1234.5, u: 1 }));
  const { movers, reading } = read(JSON.stringify(shape(rows)), { up: "y" });
  expect(movers.map(({ id }) => id)).toEqual(ids);
  expect(reading).toMatchObject({ samples: 6000 * ids.length, pathLength: 1499.75 * ids.length, notes: [] });
});

const damaged = (text) => text.replace(",N,01", ",N,02");

test.each([
  [
    table("", (s) => (s.i % 10 === 5 ? damaged(gga(s)) : gga(s))),
    109,
    "12 sentences with a wrong checksum (first at line 6)",
  ],
  [table("", (s) => gga(s)).slice(0, -18), 120, "1 sentence with a wrong checksum"],
  [
    table("", (s) => `${gga(s, "GN", Number(s.i < 100))}\n${rmc(s, s.i < 100 ? "A" : "V")}`),
    100,
    "42 sentences with no fix",
  ],
  [gpx(`<wpt lat="1" lon="2"><name>home</name></wpt>${track("a")}`), 121, '1 row of "wpt"'],
  [gpx(`<rte>${'<rtept lat="1" lon="2"/>'.repeat(200)}</rte>${track("a")}`), 121, '200 rows of "rtept"'],
  [gpx(track("a").replace(/<time>.*?<\/time>/, "")), 120, "1 row with no time"],
  [gpx(track("a").replace(/<ele>.*?<\/ele>/, "")), 121, "The last height stands in for 1 blank one"],
  [lines(point).slice(0, -9), 120, "1 unreadable row; line 121"],
  [json({ hits: [{ t: 1, x: 50, y: 0, z: 0, by: 2 }], log: WALK.map(point) }), 121, '1 row of "hits"'],
  [table("t,lat,lon,fix", (s) => [s.t, fix(WALK[Math.min(s.i, 99)]), Number(s.i < 100)]), 100, "21 rows with no fix"],
  [table("t,x,y", ({ i, t, e, n }) => (i < 100 ? [t, e, n] : [t, -9999, -9999])), 100, "21 samples with no position"],
  [PLAIN.replace("\n1,", "\n#1,"), 120, "1 row marked as a comment (first at line 12)"],
  [PLAIN.replace("\n1,", '\n"1,'), 120, "1 unreadable row; line 12"],
  [PLAIN.replace("\n1,", "\nlap two\n1,"), 121, "1 row with no numbers (first at line 12)"],
  [PLAIN.replace("\n1,-5.5", "\n1,900"), 120, "1 sample that the cuts left alone"],
])("what is not a sample is counted in a note (%#)", (content, samples, note) => {
  const { reading } = read(content);
  expect(reading.samples).toBe(samples);
  expect(reading.notes.join("\n")).toContain(note);
  expect(reading.topSpeed).toBeLessThan(4);
});

test.each(
  [1, 2, 3].flatMap((decimals) => [
    [decimals, "."],
    [decimals, ","],
  ]),
)("numbers with %i decimals are read on when their mark changes from %j", (decimals, mark) => {
  const row = (i) => [100 + i / 2, 200 + i / 2, 3.5].map((value) => value.toFixed(decimals)).join(";");
  const rows = Array.from({ length: 1500 }, (_, i) =>
    i < 1200 === (mark === ".") ? row(i) : row(i).replaceAll(".", ","),
  );
  expect(read(`t;x;y\n${rows.join("\n")}`).reading).toMatchObject({
    samples: 1500,
    duration: 749.5,
    pathLength: 749.5,
  });
});

test.each([
  ["<kml><Document/></kml>", "this is XML, but not GPX"],
  [gpx(track("a")).slice(0, -200), "its XML is damaged"],
  [gpx(track("a & b")), "its XML is damaged"],
  [gpx(""), "it has no rows with a position"],
  [json(WALK.map(point)).replace('"t": 1,', '"t": 1;'), "line 63: its JSON is damaged"],
  [json(WALK.map(point)).slice(0, -9), "its JSON breaks off"],
  ["[".repeat(5000) + "]".repeat(5000), "nested too deeply"],
  [table("", (s) => damaged(gga(s))), "121 sentences with a wrong checksum"],
  [PLAIN + PLAIN.replace("t,x,y,z", "t,z,y,x"), "line 123: another header names other columns"],
])("a file that cannot be read is refused with its cause (%#)", (text, message) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(message) }),
  );
});
