import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { version } from "../../package.json";
import { NO_COMMAND } from "../protocol/command.ts";
import { startRelay } from "./testing/relay.ts";

const seat = fc.integer({ min: 0, max: 3 });
const match = fc.integer({ min: 1, max: 3 });
const typed = (type, fields = {}) => fc.record({ type: fc.constant(type), ...fields }, { noNullPrototype: true });

/** Valid, but in no sensible order. */
const sensible = fc.oneof(
  ...["pong", "add-bot", "add-bot", "start", "start", "rematch"].map((type) => typed(type)),
  ...["loaded", "finish"].map((type) => typed(type, { match })),
  typed("remove", { seat }),
  typed("team", { seat, team: fc.constantFrom(0, 1) }),
  typed("command", { match, command: fc.constant({ ...NO_COMMAND, fire: true, mark: { x: 1, z: 1 } }) }),
  typed("hashes", { match, hashes: fc.array(fc.tuple(fc.constantFrom(0, 0, 60), fc.string())) }),
);
const damaged = fc
  .tuple(sensible, fc.constantFrom("type", "seat", "match", "command", "hashes", "__proto__"), fc.jsonValue())
  .map(([message, field, value]) => ({ ...message, [field]: value }));
const rubbish = fc.oneof(
  { weight: 20, arbitrary: sensible.map((message) => JSON.stringify(message)) },
  { weight: 2, arbitrary: damaged.map((message) => JSON.stringify(message)) },
  fc.json(),
  fc.uint8Array(),
);

/** What Ann gets of a scripted match, while `meddle` is called between its frames. */
async function playBeside(meddle) {
  const relay = await startRelay({ limits: { connectBurst: 1000, roomsPerAddress: 90 } });
  const [ann, bob] = await relay.play("Ann", "Bob");
  for (let frame = 0; frame < 150; frame++) {
    for (const { match } of [ann, bob]) match.send({ ...NO_COMMAND, aim: { x: frame, z: match.seat } });
    await meddle(relay, frame);
    await relay.pass(20);
  }
  const { turns, control, end } = ann.match;
  return { states: [ann.state, bob.state], control, end, tick: turns.latestTick, commands: turns.between(0, Infinity) };
}

test("seeded rubbish and floods from one client change nothing in another room's match", async () => {
  const failures = vi.spyOn(console, "error");
  onTestFinished(() => failures.mockRestore());
  const messages = fc.sample(rubbish, { seed: 26, numRuns: 1200 });
  const refusals = new Set();
  const heard = new Set();
  let vandal = null;
  let mate = null;

  const disturbed = await playBeside(async ({ raw, settle }, frame) => {
    if (vandal?.socket.readyState !== 1) {
      refusals.add(vandal?.refusal()?.slice(0, 17));
      for (const { type } of vandal?.heard ?? []) heard.add(type);
      mate?.socket.close();
      vandal = await raw({}, { from: `10.0.0.${frame}` });
      mate = await raw({ room: vandal.last("welcome")?.code }, { from: `10.0.0.${frame}` });
    }
    const batch = messages.splice(0, 8);
    if (frame % 30 === 10) for (let count = 0; count < 1100; count++) vandal.socket.send('{"type":"pong"}');
    // Not even a frame of WebSocket.
    else if (frame % 30 === 20) vandal.socket.stream.write(Buffer.alloc(64, 0xff));
    else if (frame % 30 === 25) vandal.socket.send(`{"type":"hello","release":"${version}","name":${"[".repeat(8000)}`);
    else for (const [index, message] of batch.entries()) (index % 4 === 3 ? mate : vandal).socket.send(message);
    await settle();
  });

  expect(disturbed).toEqual(await playBeside(() => {}));
  expect(disturbed.commands.length).toBeGreaterThan(100);
  expect([...refusals]).toEqual(expect.arrayContaining(["Too many messages", "A message was not"]));
  expect([...heard]).toEqual(expect.arrayContaining(["notice", "match"]));
  expect(failures).not.toHaveBeenCalled();
});
