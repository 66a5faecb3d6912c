const [SECOND, MINUTE] = [1000, 60_000];

/** Times are in milliseconds. docs/relay.md explains each. */
export const LIMITS = {
  /** Bytes of a message, and of one that sets the game, which may hold a scenario. */
  message: 8192,
  gameMessage: 1_000_000,
  /** What a connection may send in a second, and at once after a stall. A command counts as 1. */
  rate: 100,
  burst: 1000,
  /** Bytes that may wait to be sent on one connection. */
  backlog: 4_000_000,

  connections: 500,
  connectionsPerAddress: 32,
  /** New connections from one address in a second, and at once. */
  connectRate: 2,
  connectBurst: 60,
  rooms: 100,
  roomsPerAddress: 8,
  /** Hosted scenarios that may wait to be checked. */
  checksPerAddress: 4,

  helloTime: 10 * SECOND,
  pongTime: 30 * SECOND,
  /** For which the seat of someone who has gone is kept. In a match it is kept to the end, if anybody else is there. */
  seatTime: 30 * SECOND,
  roomIdleTime: 30 * MINUTE,
  checkTime: 30 * SECOND,

  loadTime: 15 * SECOND,
  /** Without a command, after which a tank idles, and after which a bot takes it. */
  idleTime: SECOND,
  botTime: 5 * SECOND,
  /** For which the rest are waited for, once hashes differ or most have finished. */
  voteTime: 5 * SECOND,
  matchTime: 60 * MINUTE,
};

export type Limits = typeof LIMITS;

/** As "30 seconds" or "60 minutes". */
export function duration(milliseconds: number): string {
  return milliseconds > MINUTE ? `${milliseconds / MINUTE} minutes` : `${milliseconds / SECOND} seconds`;
}
