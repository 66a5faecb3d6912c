import { cos, sin } from "../math/elementary.ts";
import { toRadians } from "../math/scalar.ts";
import { STRIDE } from "./recording.ts";

/** WGS 84: the equator's radius in metres, and the eccentricity squared. */
const RADIUS = 6_378_137;
const ECCENTRICITY_SQUARED = 0.00669437999014;
/** Degrees from the file's first fix within which a mover shares its map. */
const NEARBY = 1;

/** Metres from the Earth's axis, and from the plane of the equator. */
function onMeridian(latitude: number): [number, number] {
  const sine = sin(toRadians(latitude));
  const normal = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
  return [normal * cos(toRadians(latitude)), normal * (1 - ECCENTRICITY_SQUARED) * sine];
}

/** Turns longitude in x and latitude in z into metres east and north, on the plane that touches the Earth at the first fix. */
export function project(tracks: Float64Array[]): void {
  const [, firstLongitude, , firstLatitude] = tracks[0];
  for (const samples of tracks) {
    const isNear = Math.abs(samples[1] - firstLongitude) < NEARBY && Math.abs(samples[3] - firstLatitude) < NEARBY;
    const [longitude, latitude] = isNear ? [firstLongitude, firstLatitude] : [samples[1], samples[3]];
    const [originOut, originUp] = onMeridian(latitude);
    const [sine, cosine] = [sin(toRadians(latitude)), cos(toRadians(latitude))];
    for (let at = 0; at < samples.length; at += STRIDE) {
      const [out, up] = onMeridian(samples[at + 3]);
      const turn = toRadians(samples[at + 1] - longitude);
      samples[at + 1] = out * sin(turn);
      samples[at + 3] = (up - originUp) * cosine - (out * cos(turn) - originOut) * sine;
    }
  }
}
