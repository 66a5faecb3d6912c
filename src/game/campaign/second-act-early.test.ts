// @module-tag slow
import { PARTS } from "../testing/campaign.ts";
import { testMissions } from "../testing/mission-tests.ts";

testMissions(PARTS.earlySecondAct, { breach: 103, drones: 102, casemates: 102 });
