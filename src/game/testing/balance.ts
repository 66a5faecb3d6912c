// `npm run bench:campaign [mission…]`: the campaign's balance on all of the bot's seeds. It fails if a rule is broken.
import { toTable } from "../../io/table.ts";
import { clockTime } from "../campaign/medals.ts";
import { attempt, FLAWS, MISSIONS, missingMedals, PARTS, SEEDS, summarise, WORSE, winsOf } from "./campaign.ts";

const LEAST_WINS = 4;

const ids = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(MISSIONS);
const unknown = ids.find((id) => !Object.hasOwn(MISSIONS, id));
if (unknown !== undefined) {
  console.error(`There is no mission "${unknown}". The missions are ${Object.keys(MISSIONS).join(", ")}.`);
  process.exit(2);
}

async function playSeeds(id, flaw?) {
  const runs = [];
  for (const seed of SEEDS) {
    const { outcome, time, shots, hits, damageTaken } = await attempt(MISSIONS[id], seed, flaw);
    runs.push({ outcome, time, shots, hits, damageTaken });
    console.error(
      `${id}, seed ${seed}${flaw ? ` (${flaw.text})` : ""}: ${outcome} at ${clockTime(time)}, ${hits} hits of ${shots}, ${damageTaken.toFixed(0)} damage`,
    );
  }
  return runs;
}

const timeCell = ({ wins, time }) => (wins > 0 ? clockTime(Math.round(time)) : "");
const [usual, rows, flawRows, faults] = [{}, [], [], []];

for (const id of ids) {
  const { name } = MISSIONS[id];
  const runs = await playSeeds(id);
  usual[id] = summarise(runs);
  const { wins, time, accuracy, damage } = usual[id];
  rows.push([name, `${wins}`, timeCell(usual[id]), `${(100 * accuracy).toFixed(0)}%`, damage.toFixed(0)]);
  if (wins < LEAST_WINS) faults.push(`${name}: the bot wins only ${wins} of ${SEEDS.length}`);
  for (const medal of missingMedals(MISSIONS[id], runs)) faults.push(`${name}: no attempt earns "${medal}"`);

  for (const flaw of FLAWS.filter((flaw) => flaw.id === id)) {
    const flawed = await playSeeds(id, flaw);
    const figures = summarise(flawed);
    flawRows.push([name, flaw.text, `${figures.wins}`, timeCell(figures), figures.damage.toFixed(0)]);
    const quickWins = winsOf(flawed).filter((win) => win.time < WORSE.time * time);
    const isWorse =
      flaw.costs === "damage" ? figures.damage > WORSE.damage * damage : quickWins.length < SEEDS.length / 2;
    if (!isWorse) faults.push(`${name}: "${flaw.text}" costs too little ${flaw.costs}`);
  }
}

const sum = (figure, some) => some.reduce((total, id) => total + usual[id][figure], 0);
for (const { ids, minutes } of Object.values(PARTS))
  if (ids.every((id) => id in usual) && !(sum("time", ids) > 60 * minutes))
    faults.push(`The bot takes under ${minutes} minutes for ${ids.join(", ")}`);
const all = { wins: sum("wins", ids), time: sum("time", ids) };
rows.push(["All", `${all.wins} of ${ids.length * SEEDS.length}`, timeCell(all), "", ""]);

console.log(toTable(["Mission", "Wins", "Time", "Accuracy", "Damage"], rows));
if (flawRows.length > 0) console.log(`\n${toTable(["Mission", "The flaw", "Wins", "Time", "Damage"], flawRows)}`);
for (const fault of faults) console.error(fault);
if (faults.length > 0) process.exitCode = 1;
