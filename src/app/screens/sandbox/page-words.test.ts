import { expect, test } from "vitest";
import { changed } from "../../../scenario/change.ts";
import { BLANK_MISSION } from "./mission/edits.ts";
import { inPageWords } from "./page-words.ts";

function refusalOf(...change) {
  try {
    changed(BLANK_MISSION, change);
  } catch (error) {
    return inPageWords(BLANK_MISSION, error.message);
  }
}

test.each([
  [["mission", "hints"], ["", "x".repeat(301)], "The hint for wave 2 must be at most 300 characters long"],
  [["mission", "medals", "accuracy"], 60, "The accuracy for a medal must be at most 1, not 60"],
  [["mission", "escapes"], "world.size", 'Escapes must be a number, not "world.size"'],
  [["mission", "goal"], "escort", "Goal needs a tank of the player's team with a convoy driver"],
  [["duration"], -1, "Time limit must be at least 0, not -1"],
  [["description"], "x".repeat(9000), expect.stringMatching(/^Briefing must be at most/)],
  [["tanks", 0], undefined, "Mission needs a player. To remove that, press “Make it a plain scene”"],
  [["tanks", 0, "player", "weapons"], [], "blue 1: weapons must have at least 1 entry, not 0"],
  [["tanks", 1, "gunner", "maxRange"], -1, expect.stringMatching(/^red 2: max range must be/)],
  [["tanks", 1, "size", 1], -1, expect.stringMatching(/^red 2: size must be/)],
  [["world", "obstacles"], [{ center: [0, 0, 0], size: [1, -1, 1] }], expect.stringMatching(/^Obstacle 1 size must/)],
  [
    ["tanks", 2],
    { team: "red", position: [900, 0] },
    "the new tank: position is off the map, which reaches 150 m each way; raise terrain size or move the tank",
  ],
])("a refused change of %j is put in the page's words", (path, value, words) => {
  expect(refusalOf(path, value)).toEqual(words);
});
