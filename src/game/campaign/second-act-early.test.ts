import { testMissions } from "../testing/campaign.ts";

testMissions(
  {
    breach: [{ ignores: "cover", costs: "time" }],
    drones: [{ ignores: "flak", costs: "time" }],
    casemates: [{ ignores: "arcs", costs: "damage" }],
    crosswind: [{ ignores: "wind", costs: "time" }],
  },
  8,
);
