import { LENGTH_WORDS, type Name, TIME_WORDS, wordSet } from "./names.ts";

// What the usual names of columns mean.

/** The columns of one position. With `lat` and `lon`, or `east` and `north`, `height` is the third. */
export type PositionColumns<Column> = Partial<Record<"x" | "y" | "z" | "lat" | "lon" | "height" | "depth", Column>> & {
  /** Whose it is, in a file that has columns for each mover. */
  owner: string;
};

const POSITION = wordSet(`p t pos position loc location translation transform world global local coord coords coordinate
  center centre centroid coordcent pose point field rs r`);
const NOT_POSITION =
  wordSet(`v vel velocity speed a acc accel acceleration accelerometer g gforce force gyro gyroscope mag
  q quat quaternion rot rotation orientation euler angle angular ang w b bias scale size extent dir direction forward
  heading twist input axis look aim std sd sigma var cov err error delta d offset normal mouse stick gravity`);
const GEOGRAPHIC =
  wordSet(`gps gnss location position pos loc point coords coordinates fix geo wgs84 wgs 84 decimal osd value
  utm ned enu msl`);
const LATITUDE = wordSet("lat latitude breite breitengrad latitud");
const LONGITUDE = wordSet("lon long lng longitude länge längengrad longitud");
const HEIGHT = wordSet("alt altitude ele elev elevation height up höhe");
const DEPTH = wordSet("down depth");
const EAST = wordSet("east easting");
const NORTH = wordSet("north northing");

function findPlain<Column extends Name>(columns: Column[], names: Set<string>): Column | undefined {
  return columns.find(({ words, unit }) => {
    const rest = words.filter((word) => !GEOGRAPHIC.has(word));
    return rest.length === 1 && names.has(rest[0]) && !/^g$|\/s/.test(unit);
  });
}

function axisGroups<Column extends Name>(columns: Column[]): { place: PositionColumns<Column>; rank: number }[] {
  const groups = new Map<string, { place: PositionColumns<Column>; rank: number }>();
  for (const column of columns) {
    const axis = column.words.find((word): word is "x" | "y" | "z" => /^[xyz]$/.test(word));
    const stem = column.words.filter((word) => word !== axis);
    const own = stem.filter((word) => !POSITION.has(word));
    // A team may be called a or b, but then a number or a word for position goes with it.
    const isOther = own.some(
      (word) => NOT_POSITION.has(word) && (word.length > 1 || !stem.some((each) => /^(\d+|pos|position)$/.test(each))),
    );
    if (!axis || isOther || /\/s|s\^?-|^(g|rad)$/.test(column.unit)) continue;
    const rank = own.length === 0 ? 0 : own.length < stem.length ? 1 : 2;
    let key = stem.join(" ");
    while (groups.get(key)?.place[axis]) key += "+";
    const group = groups.get(key) ?? { place: { owner: own.join(" ") }, rank };
    group.place[axis] = column;
    groups.set(key, group);
  }
  return [...groups.values()].filter(({ place }) => place.x && (place.y || place.z));
}

/** Latitudes and longitudes that say whose they are, as ann_lat and ann_lon do. */
function ownedFixes<Column extends Name>(columns: Column[]): PositionColumns<Column>[] {
  const ownerOf = ({ words }: Name, names: Set<string>): string | undefined =>
    words.some((word) => names.has(word)) && !words.some((word) => word.length > 1 && NOT_POSITION.has(word))
      ? words.filter((word) => !names.has(word)).join(" ")
      : undefined;
  return columns.flatMap((lat) => {
    const owner = ownerOf(lat, LATITUDE);
    const [lon, height] = [LONGITUDE, HEIGHT].map((names) =>
      owner ? columns.find((column) => ownerOf(column, names) === owner) : undefined,
    );
    return owner && lon && !/^g$|\/s/.test(lat.unit) ? [{ owner, lat, lon, height }] : [];
  });
}

/** The sets of columns that are most likely to be positions. */
export function findPlaces<Column extends Name>(columns: Column[]): PositionColumns<Column>[] {
  const [lat, lon, height, depth, east, north] = [LATITUDE, LONGITUDE, HEIGHT, DEPTH, EAST, NORTH].map((names) =>
    findPlain(columns, names),
  );
  const vertical = height ? { height } : { depth };
  if (lat && lon) return [{ owner: "", lat, lon, ...vertical }];
  const groups = axisGroups(columns);
  const best = Math.min(...groups.map(({ rank }) => rank));
  if (east && north && best > 0) return [{ owner: "", x: east, y: north, ...vertical }];
  if (groups.length === 0) return ownedFixes(columns);
  const places = groups.filter(({ rank }) => rank === best).map(({ place }) => place);
  // Beside x and y, "height" is as often that of a box or a person, and "down" a count in football.
  const isFlat = places.length === 1 && !(places[0].y && places[0].z);
  const isAltitude = height && !columns.some(({ words }) => words.includes("width"));
  return isFlat && isAltitude ? [{ ...places[0], height }] : places;
}

export function namesPosition(names: Name[]): boolean {
  return findPlaces(names).length > 0;
}

const TIME = wordSet(
  "t time timestamp ts stamp datetime utc epoch elapsed clock gametime simtime simsec unixtime timestamps times zeit temps tiempo",
);
const NOT_TIME = wordSet(
  "delta dt zone lap sector split left remaining start end offset since step to frame shot x y z",
);
const COUNTER = wordSet("id no nr num number index idx count physics game sim time");

/** Lower is likelier to be the clock; undefined is not a time. */
export function timeRank({ words, unit }: Name): number | undefined {
  if (words.some((word) => TIME.has(word)) && !LENGTH_WORDS.has(unit)) {
    if (words.every((word) => TIME.has(word) || word === "date")) return 0;
    if (!words.some((word) => NOT_TIME.has(word) && word !== "since" && word !== "start")) return 2;
    if (words.includes("since")) return 2;
  }
  if (words.length === 1 && /^(s|ms|us|ns)$/.test(TIME_WORDS.get(words[0]) ?? "") && words[0] !== "s") return 1;
  if (isFrameCount(words)) return 4;
  return words.join() === "date" ? 3 : undefined;
}

export function isFrameCount(words: string[]): boolean {
  const rest = words.filter((word) => !COUNTER.has(word));
  return rest.length === 1 && (TIME_WORDS.get(rest[0]) === "frames" || /^(fr|frm|timestep)$/.test(rest[0]));
}

const MOVER = wordSet(`track tracks agent player ped pers pedestrian person vehicle car object obj entity actor unit
  mover target individual animal tag particle drone robot tank bot npc enemy body device driver nfl jersey pawn character
  trajectory traj subject participant user creep callsign aircraft vessel mmsi`);
const LABEL = wordSet("id uid uuid guid identifier name number no nr num index local display");
const GROUP = wordSet("team side scene episode run trial session play match game round period case");

/** Lower is likelier to tell movers apart. The last rank only tells apart those with the same id, as a team does. */
export function idRank({ words }: Name): number | undefined {
  const rest = words.filter((word) => !LABEL.has(word));
  if (rest.length === 0) return words.some((word) => /id/.test(word)) ? 0 : words.includes("name") ? 2 : undefined;
  if (rest.every((word) => MOVER.has(word))) return words.includes("name") ? 2 : 1;
  if (rest.every((word) => GROUP.has(word))) return 4;
  return words.at(-1) === "id" && !isFrameCount(words) ? 3 : undefined;
}
