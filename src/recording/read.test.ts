import { expect, test } from "vitest";
import { MOST_RECORDING_BYTES } from "./limits.ts";
import { Ambiguity } from "./options.ts";
import {
  clock,
  comma,
  expectWalk,
  FLAT,
  fix,
  GPS,
  geo,
  gga,
  nmea,
  PLAIN,
  read,
  samplesOf,
  table,
  WALK,
} from "./testing/walk.ts";

test.each([
  ["the plain format", PLAIN],
  ["CRLF, CR and LF at once", PLAIN.replace(/\n/g, (_, at) => ["\r\n", "\r", "\n"][at % 3])],
  ["UTF-16", Buffer.from(`\uFEFF${PLAIN}`, "utf16le")],
  [
    "a title, comments and blank lines",
    `My "best run\n\nDate,2024,1,31,noon\n${PLAIN.replace("\n3,", '\n# a "pause\n\n3,')}`,
  ],
  ["a header that comes again", PLAIN.replace("\n3,", "\nt,x,y,z\n3,")],
  ["rows from last to first", table("t,x,y,z", ({ t, e, n, u }) => `${t},${e},${u},${n}`, WALK.toReversed())],
  [
    "two rows out of order",
    table("t,x,y,z", ({ t, e, n, u }) => `${t},${e},${u},${n}`, WALK.with(5, WALK[6]).with(6, WALK[5])),
  ],
  ["every row twice", table("t,x,y,z", ({ t, e, n, u }) => `${t},${e},${u},${n}\n${t},${e},${u},${n}`)],
  ["z up under the plain header", table("t,x,y,z", ({ t, e, n, u }) => `${t},${e},${n},${u}`)],
  ["Excel in German", table("sep=;\nZeit [s];X [m];Y [m];Z [m];", ({ t, e, n, u }) => comma(`${t};${e};${u};${n};`))],
  ["quoted decimal commas", table("t,x,y,z", ({ t, e, n, u }) => [t, e, u, n].map((v) => comma(`"${v}"`)).join(", "))],
  [
    "grouped thousands",
    table("time (ms)\tx\ty\tz", ({ i, e, n, u }) => `${(100 * i).toLocaleString("en")}\t${e}\t${u}\t${n}`),
  ],
  [
    "Windows-1252",
    Buffer.from(
      table("Zeit (µs),x,y,z", ({ i, e, n, u }) => `${1e5 * i},${e},${u},${n}`),
      "latin1",
    ),
  ],
  [
    "aligned columns",
    table("   Z [m]    time [s]     X [m]   Y [m]", ({ t, e, n, u }) =>
      [n, t, e, u].map((v) => String(v).padStart(10)).join(""),
    ),
  ],
  [
    "a Markdown table",
    table("| t | x | y | z |\n|---|---|---|---|", ({ t, e, n, u }) => `| ${t} | ${e} | ${u} | ${n} |`),
  ],
  [
    "pandas",
    table(
      ",timestamp,pos_x,pos_y,pos_z,vel_x,vel_y",
      ({ i, t, e, n, u }) => `${i},2024-03-01 ${clock(t)}+01:00,${e},${u},${n},1,2`,
    ),
  ],
  ["pandas's timedelta", table("elapsed,x,y,z", ({ t, e, n, u }) => `0 days ${clock(t)},${e},${u},${n}`)],
  ["R's write.table", table('"time" "x" "y" "z"', ({ i, t, e, n, u }) => `"${i + 1}" ${t} ${e} ${u} ${n}`)],
  ["NumPy's savetxt", table("# t x y z", ({ t, e, n, u }) => [t, e, u, n].map((v) => v.toExponential(18)).join(" "))],
  ["no header", table("", ({ t, e, n, u }) => `${t},${e},${u},${n}`)],
  ["an id that numbers the rows", table("id,t,x,y,z", ({ i, t, e, n, u }) => `${i},${t},${e},${u},${n}`)],
  ["TUM with no header", table("", ({ t, e, n, u }) => `${1305031102.1 + t} ${e} ${n} ${u} 0 0.6 0 0.8`)],
  [
    "EuRoC",
    table(
      "#timestamp, p_RS_R_x [m], p_RS_R_y [m], p_RS_R_z [m], q_RS_w [], q_RS_x [], q_RS_y [], v_RS_R_x [m s^-1], v_RS_R_y [m s^-1]",
      ({ i, e, n, u }) => `${1403636580838555648n + BigInt(i) * 100_000_000n},${e},${n},${u},1,0,0,3,4`,
    ),
  ],
  [
    "rostopic",
    table(
      "%time,field.header.seq,field.header.frame_id,field.pose.position.x,field.pose.position.y,field.pose.position.z,field.pose.orientation.x,field.pose.orientation.y",
      ({ i, e, n, u }) => `${1.6e18 + i * 1e8},${i},map,${e},${n},${u},0,0`,
    ),
  ],
  [
    "seconds and nanoseconds",
    table(
      "sec,nanosec,x,y,z",
      ({ i, e, n, u }) => `${1700000000 + Math.floor(i / 10)},${(i % 10) * 1e8},${e},${n},${u}`,
    ),
  ],
  [
    "PeTrack in centimetres",
    table(
      "# framerate: 10.00 fps\n# id frame x/cm y/cm z/cm",
      ({ i, e, n, u }) => `7 ${i} ${100 * e} ${100 * n} ${100 * u}`,
    ),
  ],
  ["feet", table("Time_s,X_ft,Y_ft,Z_ft", ({ t, e, n, u }) => `${t},${e / 0.3048},${u / 0.3048},${n / 0.3048}`)],
  [
    "a unit above the table",
    table("# Units: mm\nt,x,y,z", ({ t, e, n, u }) => `${t},${1000 * e},${1000 * u},${1000 * n}`),
  ],
  [
    "a row of units",
    table("Time,X,Y,Z\nms,cm,cm,cm", ({ i, e, n, u }) => `${100 * i},${100 * e},${100 * n},${100 * u}`),
  ],
  [
    "Unity's fields",
    table(
      "Frame,DeltaTime,Time,RotX,RotY,RotZ,PosX,PosY,PosZ",
      ({ i, t, e, n, u }) => `${i},0.1,${t},0,${i},0,${e},${u},${n}`,
    ),
  ],
  [
    "Unity's vectors",
    table("Time,Position,Rotation", ({ t, e, n, u }) => `${t},(${e}, ${u}, ${n}),(0.0, 0.0, 0.0, 1.0)`),
  ],
  ["Godot's vectors", table("ticks_msec;global_position", ({ i, e, n, u }) => `${100 * i};(${e}, ${u}, ${n})`)],
  [
    "Unreal's vectors",
    table(
      "GameTime,ActorLocation",
      ({ t, e, n, u }) => `${t},X=${(100 * e).toFixed(3)} Y=${(100 * n).toFixed(3)} Z=${(100 * u).toFixed(3)}`,
    ),
  ],
  [
    "a row of groups above repeated names",
    table(
      ",,Rotation,Rotation,Rotation,Position,Position,Position\nFrame,Time (Seconds),X,Y,Z,X,Y,Z",
      ({ i, t, e, n, u }) => `${i},${t},0,${i},0,${e},${u},${n}`,
    ),
  ],
  ["north, east and down", table("time,north,east,down", ({ t, e, n, u }) => `${t},${n},${e},${-u}`)],
  ["two dimensions", table("time,x,y", ({ t, e, n }) => `${t},${e},${n}`), FLAT],
  ["a column of no heights", table("t,x,y,z", ({ t, e, n }) => `${t},${e},${n},`), FLAT],
  ["Unix milliseconds", table("timestamp,x,z", ({ i, e, n }) => `${1.7e12 + 100 * i},${e},${n}`), FLAT],
  ["a clock that passes midnight", table("time,x,y", ({ t, e, n }) => `${clock(86_395 + t)},${e},${n}`), FLAT],
  ["minutes and seconds", table("time,x,y", ({ t, e, n }) => `${clock(t).slice(3)},${e},${n}`), FLAT],
  [
    "dates that pass a month's end",
    table("Date,Time,x,y", ({ t, e, n }) => `${t < 5 ? "31/01/2024" : "01/02/2024"},${clock(86_395 + t)},${e},${n}`),
    FLAT,
  ],
  [
    "a twelve-hour clock",
    table("when,x,y", ({ t, e, n }) => `1/2/2024 ${clock(43_195 + t)} ${t < 5 ? "AM" : "PM"},${e},${n}`),
    FLAT,
  ],
  [
    "a GPS logger",
    table(
      "time,Latitude,Longitude,Altitude (ft),x,y,z",
      (s) => `2024-05-01T${clock(s.t)}Z,${fix(s)},${s.u / 0.3048},0.1,0.2,9.8`,
    ),
    GPS,
  ],
  [
    "a race logger",
    table(
      '"Format","Logger CSV"\n"Sample Rate","10"\n\n"Time","Lap Time","GPS LatAcc","GPS Latitude","GPS Longitude","GPS Altitude"\n"s","s","g","deg","deg","m"\n',
      (s) => [s.t, s.t % 5, 0.2, ...fix(s), s.u].map((v) => `"${v}"`).join(),
    ),
    GPS,
  ],
  [
    "VBO",
    table(
      "File created on 01/05/2024\n\n[header]\ntime\n\n[column names]\nsats time lat long velocity height\n\n[data]",
      (s) =>
        `009 ${clock(50_395 + s.t).replaceAll(":", "")} ${geo(s)
          .map((v) => `+${(60 * v).toFixed(7)}`)
          .join(" ")} 007.2 +${s.u}`,
    ),
    GPS,
  ],
  ["NMEA", table("", (s) => `$GPGSV,3,1,11\n${gga(s, "GN")}`), GPS],
  ["a compass course called track", table("t,track,x,y", ({ i, t, e, n }) => `${t},${88 + (i % 7)},${e},${n}`), FLAT],
  ["JuPedSim", table("#framerate: 10\n#PersID\tFR\tX\tY\tZ", ({ i, e, n, u }) => `1\t${i}\t${e}\t${n}\t${u}`)],
  [
    "names in capitals, run together",
    table("PEDID;SIMSEC;COORDCENTX;COORDCENTY;VELOCITY", ({ t, e, n }) => `1;${t};${e};${n};2`),
    FLAT,
  ],
  ["a comma in another column", table("t;x;y;z;laps", ({ t, e, n, u }) => `${t};${e};${u};${n};1,5`)],
  ...["en", "de"].map((language) => [
    `whole numbers grouped in ${language}`,
    table("t_ms;x_mm;y_mm", ({ i, e, n }) =>
      [100 * i, 1000 * e, 1000 * n].map((v) => Math.round(v).toLocaleString(language)).join(";"),
    ),
    FLAT,
  ]),
  ["hemispheres", table("t,lat,lon", (s) => `${s.t},${fix(s)[0]}°N,${fix(s)[1]} E`), { ...GPS, ...FLAT }],
])("%s reads as the walk", (_, content, how) => {
  const { movers } = read(content);
  expect(movers).toHaveLength(1);
  expectWalk(movers[0], how);
});

test.each([
  ["frames with no rate", table("frame,x,y", ({ i, e, n }) => `${i},${e},${n}`), { fps: 10 }, FLAT],
  ["milliseconds with no unit", table("t,x,y,z", ({ i, e, n, u }) => `${100 * i},${e},${u},${n}`), { timeUnit: "ms" }],
  [
    "nanoseconds since a start",
    table("t,x,y,z", ({ i, e, n, u }) => `${1.2e12 + 1e8 * i},${e},${u},${n}`),
    { timeUnit: "ns" },
  ],
  [
    "a spreadsheet's days",
    table("time,x,y,z", ({ t, e, n, u }) => `${45_000 + t / 86_400},${e},${u},${n}`),
    { timeUnit: "days" },
  ],
  [
    "centimetres with no unit",
    table("Time,X,Y,Z", ({ t, e, n, u }) => `${t},${100 * e},${100 * n},${100 * u}`),
    { unit: "cm" },
  ],
  ["pixels", table("t,x (px),y (px)", ({ t, e, n }) => `${t},${20 * e},${20 * n}`), { unit: 0.05 }, FLAT],
  ["degrees called x and y", table("t,x,y", (s) => `${s.t},${fix(s).reverse()}`), { unit: "deg" }, { ...GPS, ...FLAT }],
  [
    "degrees as whole numbers",
    table("t,lat,lon", (s) => `${s.t},${geo(s).map((v) => v * 1e7)}`),
    { unit: "e7" },
    { ...GPS, ...FLAT },
  ],
  ["NMEA's degrees", table("t,lat,lon", (s) => `${s.t},${nmea(s)}`), { unit: "ddmm" }, { ...GPS, ...FLAT }],
  ["five columns with no header", table("", ({ t, e, n, u }) => `1 ${t} ${e} ${u} ${n}`), { columns: "id,t,x,y,z" }],
  ["unknown names", table("wann,a,b", ({ t, e, n }) => `${t},${e},${n}`), { columns: "t=Wann,x=2,y=b" }, FLAT],
  [
    "two positions",
    table("t,local_x,local_y,global_x,global_y", ({ t, e, n }) => `${t},${e},${n},${e + 9},1`),
    { columns: "x=2,y=3" },
    FLAT,
  ],
  [
    "dates either way round",
    table("time,x,y", ({ t, e, n }) => `${t < 5 ? "01" : "02"}/03/2024 ${clock(86_395 + t)},${e},${n}`),
    { dates: "dmy" },
    FLAT,
  ],
])("%s asks for one option, and is then read rightly", (_, content, options, how) => {
  const [option] = Object.keys(options);
  expect(() => read(content)).toThrow(
    expect.objectContaining({ option, message: expect.stringMatching(/^f\.csv: .+\. Give --/) }),
  );
  expectWalk(read(content, options).movers[0], how);
});

test("a flight that climbs as much as it turns asks which way is up", () => {
  const text = table("time,x,y,z", ({ t, e, n }) => `${t},${e},${n},${t}`);
  expect(() => read(text)).toThrow("Give --up");
  expect(samplesOf(read(text, { up: "z" }).movers[0]).slice(-4)).toEqual([12, 16.5, 12, WALK[120].n]);
  expect(samplesOf(read(text, { up: "-y" }).movers[0]).slice(-4)).toEqual([12, 16.5, -WALK[120].n, 12]);
});

test("a side view has its y as the height, and heights can be ignored", () => {
  expect(samplesOf(read("t,x,y\n0,1,2\n0.5,3,4", { up: "y" }).movers[0])).toEqual([0, 1, 2, 0, 0.5, 3, 4, 0]);
  expectWalk(read(PLAIN, { flat: true }).movers[0], FLAT);
});

test.each([
  ["an id", table("t,player_id,x,y", ({ t, e, n }) => `${t},ann,${e},${n}\n${t},bob,${n},${e}`), ["ann", "bob"]],
  [
    "a team and a number",
    table("t,team,jersey,x,y", ({ t, e, n }) => `${t},home,7,${e},${n}\n${t},away,7,${n},${e}\n${t},away,9,0,${e}`),
    ["7 home", "7 away", "9 away"],
  ],
  ["columns for each", table("t,ann_x,ann_y,bob_x,bob_y", ({ t, e, n }) => `${t},${e},${n},${n},${e}`), ["ann", "bob"]],
  [
    "a clock that starts again",
    table("t,x,y", ({ t, e, n }) => `${t},${e},${n}`) + table("", ({ t, e, n }) => `${t},${n},${e}`),
    ["run 1", "run 2"],
  ],
])("movers are told apart by %s", (_, text, ids) => {
  const { movers } = read(text);
  expect(movers.map(({ id }) => id)).toEqual(ids);
  expectWalk(movers[0], FLAT);
});

test.each([
  ["at the same times", 0, "lines 2 and 3 have the same time"],
  ["at times of their own", 0.05, "as if several movers took turns"],
])("movers with an unknown id column, %s, are not read as one", (_, lag, message) => {
  const text = table("t,wer,x,y", ({ t, e, n }) => `${t},a,${e},${n}\n${t + lag},b,${n + 30},${e}`);
  expect(() => read(text)).toThrow(message);
  expectWalk(read(text, { columns: "id=wer" }).movers[0], FLAT);
});

test("a gap and a respawn each cut the motion, and add nothing to its path or speed", () => {
  const row = ({ t }) => `${t},${t < 10 ? t : t + 500},0,0`;
  const text = table(
    "t,x,y,z",
    row,
    WALK.filter(({ t }) => t <= 3 || t >= 7),
  );
  const { movers, reading } = read(text);
  expect(movers[0].segments.map((segment) => [segment[0], segment.at(-4)])).toEqual([
    [0, 3],
    [7, 9.9],
    [10, 12],
  ]);
  expect(reading).toMatchObject({ duration: 12, pathLength: 7.9, topSpeed: 1, samples: 82 });
  expect(reading.notes).toEqual(["Cut at 1 gap of up to 4 s (--max-gap).", "Cut at 1 jump too fast to be motion."]);
  expect(read(text, { maxGap: 5 }).movers[0].segments).toHaveLength(2);
});

test.each([
  ["", "no position"],
  ["NaN", "no position"],
  ["#N/A", "no position"],
  ["3.4028235E+38", "no position"],
  ["about 3", 'line 12: "about 3" under "x" is not a number'],
  ["1,5", "line 12: it has 5 cells"],
])("a row with %j for a coordinate is left out, and a note says so", (cell, note) => {
  const { movers, reading } = read(PLAIN.replace("\n1,-5.5,", `\n1,${cell},`));
  expectWalk(movers[0], { walk: WALK.toSpliced(10, 1) });
  expect(reading.notes).toEqual([expect.stringContaining(note)]);
});

test("a receiver's zeros before its first fix are no place", () => {
  const { reading } = read(table("t,lat,lon", (s) => `${s.t},${s.i < 3 ? "0,0" : fix(s)}`));
  expect(reading).toMatchObject({ samples: 118, duration: 11.7, notes: ["Left out 3 samples with no position."] });
});

test("it says what it understood", () => {
  const text = table("# 10 fps\nwho\tframe\tx/cm\ty/cm\tz/cm", ({ i }) => `a\t${i}\t${30 * i}\t${40 * i}\t170`);
  expect(read(text).reading).toEqual({
    columns: { t: "frame", x: "x/cm", y: "y/cm", z: "z/cm" },
    ...{ timeUnit: "frames at 10 a second", unit: "cm", assumed: [], up: "z" },
    ...{ movers: 1, samples: 121, duration: 12, step: 0.1, pathLength: 60, topSpeed: 5 },
    notes: [expect.stringContaining("z was taken as up")],
  });
});

test.each([
  ["", "the file is empty"],
  ["t,x,y,z\n", "it has no rows of numbers"],
  ["t,x,y,z\n0,1,2,3\n", "no mover has two rows"],
  ['{ "version": 1 }', "no two columns are named like a position"],
  ["PK\x03\x04…", "save the table as CSV"],
  [PLAIN.replace(/-([\d.]+)/g, "($1)"), 'line 2: "(7.5)" under "x" is not a number (and'],
  [PLAIN + PLAIN.replaceAll(",", "|").slice(0, 200), 'line 124: "0|-7.5|1|0" is not written as the rows above are'],
  [comma(PLAIN), "If commas are both its separator and its decimal mark"],
  [table("x,y,z", ({ e, n, u }) => `${e},${u},${n}`), 'no column is named like a time; its columns are "x", "y", "z"'],
])("a file that is no recording is refused with its cause (%#)", (text, message) => {
  expect(() => read(text)).toThrow(
    expect.objectContaining({ name: "InputError", message: expect.stringContaining(message) }),
  );
});

test("a wrong --columns is refused, and so is a file over the limit", () => {
  expect(() => read(PLAIN, { columns: "t,x,why" })).toThrow(Ambiguity);
  expect(() => read(PLAIN, { columns: "x=east" })).toThrow('it has no column "east"');
  expect(() => read(new Uint8Array(MOST_RECORDING_BYTES + 1))).toThrow("f.csv: the file is over the limit of 500 MB");
  expect(() => read(PLAIN + "1\n".repeat(10_000_001 - WALK.length))).toThrow("over the limit of 10 million rows");
});

test("a file of several chunks, with quotes, loses no row at their joins", () => {
  const rows = Array.from({ length: 60_000 }, (_, i) => `"${i / 10}","${i / 4}","0","a name, with a comma"`);
  expect(read(`t,x,y,note\n${rows.join("\n")}`).reading).toMatchObject({
    samples: 60_000,
    pathLength: 14_999.75,
    notes: [],
  });
});

test("where every comma could mark decimals or thousands, it asks", () => {
  const text = "t\tx\ty\n0\t1,200\t5\n1\t1,203\t5\n";
  expect(() => read(text)).toThrow('the comma in "1,200" could mark decimals or thousands. Give --decimal');
  expect(["point", "comma"].map((decimal) => read(text, { decimal, unit: "m" }).reading.pathLength)).toEqual([
    3, 0.003,
  ]);
});

test("a header with a name too many is not matched to the wrong columns", () => {
  expect(() => read(table("# my t x y z", ({ t, e, n, u }) => `${t} ${e} ${u} ${n}`))).toThrow(
    "its header has 5 names, but its rows have 4",
  );
});

test("positions that a fast logger holds between fixes are dropped, and a real stop is kept", () => {
  const walk = WALK.map((sample) => (sample.i > 40 && sample.i < 70 ? { ...WALK[40], t: sample.t } : sample));
  const held = ({ t, e, n, u }) => [0, 1, 2, 3, 4].map((row) => `${t + row / 50},${e},${u},${n}`).join("\n");
  const { movers, reading } = read(table("t,x,y,z", held, walk));
  expect(reading.notes).toContain("Left out 484 rows in which the logger held the last position.");
  expectWalk(movers[0], { walk });
});
