/** Characters in which a GPS receiver's log shows a sentence with a position. */
const HEAD = 10_000;

/** A sentence's time, then its latitude and longitude, each with its hemisphere. GGA also has the height. */
const SENTENCES = {
  GGA: /^\$G\wGGA,(\d\d)(\d\d)([\d.]+),([\d.]*),([NS]?),([\d.]*),([EW]?),[^,]*,[^,]*,[^,]*,([^,]*),/,
  RMC: /^\$G\wRMC,(\d\d)(\d\d)([\d.]+),A,([\d.]*),([NS]?),([\d.]*),([EW]?),/,
};

/** Rewrites a log of NMEA sentences as a table. Any other text is given back as it is. */
export function tabulateNmea(text: string): string {
  const head = text.slice(0, HEAD);
  const kind = /^\$G\wGGA,/m.test(head) ? "GGA" : /^\$G\wRMC,/m.test(head) ? "RMC" : undefined;
  if (!kind) return text;
  const rows = text.split("\n").flatMap((line) => {
    const [whole, hours, minutes, seconds, lat, north, lon, east, height] = SENTENCES[kind].exec(line) ?? [];
    return whole && lat && lon
      ? [[`${hours}:${minutes}:${seconds}`, lat + north, lon + east, height ?? []].flat().join()]
      : [];
  });
  return [`time,lat (ddmm),lon (ddmm)${kind === "GGA" ? ",altitude (m)" : ""}`, ...rows].join("\n");
}
