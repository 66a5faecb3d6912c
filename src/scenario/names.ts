import type { Scenario } from "./schema.ts";

/** As "blue 1". People count tanks from 1, where a file's messages count from 0. */
export function tankName({ tanks }: Scenario, tank: number): string {
  return `${tanks[tank].team} ${tank + 1}`;
}
