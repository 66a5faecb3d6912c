// This carries a change of speed forward, so it sees a tank brake.
// It takes every course to be straight. Can you make it turn?
export const apiVersion = 1;

/** @type {import("deflection/predictor").PredictorFactory} */
export default function create(target) {
  // `target` is kept up to date: position, velocity, speed,
  // acceleration, topSpeed, heading and turnRate (radians), tick.
  return {
    forecast(horizon) {
      const { x, y, z } = target.position;
      const { heading, speed, acceleration, topSpeed } = target;

      // Seconds until it stands still or is flat out.
      const limit = acceleration > 0 ? topSpeed : 0;
      const until = Math.max(0, (limit - speed) / (acceleration || 1));

      function path(time) {
        const t = Math.min(time, until);
        const metres = speed * time + acceleration * t * (time - t / 2);
        return {
          x: x + Math.sin(heading) * metres,
          y,
          z: z + Math.cos(heading) * metres,
        };
      }

      // Marks and lines show on the overlay, as Candidates.
      const marks = [0.5, 1, 1.5].map((share) => ({
        point: path(share * horizon),
        weight: 1,
      }));
      return { path, marks, lines: [marks.map(({ point }) => point)] };
    },
  };
}
