import type { JSX } from "preact";
import type { Medal } from "../../game/campaign/medals.ts";

/** Drawn, since not every system has a font with such signs. */
const SIGNS: Record<Medal["sign"], string> = {
  star: "M12 5.500l1.900 4.300 4.600.4-3.500 3.100 1 4.600-4-2.400-4 2.400 1-4.600-3.500-3.100 4.600-.4z",
  target: "M12 6a6 6 0 1 0 .01 0zM12 11a1 1 0 1 0 .01 0z",
  clock: "M12 6a6 6 0 1 0 .01 0zM12 9v3l2.500 1.500",
};

export function Medals({ medals, named }: { medals: Medal[]; named?: boolean }): JSX.Element {
  return (
    <span class={named ? "medals named" : "medals"}>
      {medals.map(({ name, sign, earned }) => (
        <span key={name} class={earned ? "earned" : ""} title={name}>
          <svg viewBox="0 0 24 24" role="img" aria-label={`${name}: ${earned ? "earned" : "not earned"}`}>
            <circle cx="12" cy="12" r="11" />
            <path d={SIGNS[sign]} />
          </svg>
          {named && name}
        </span>
      ))}
    </span>
  );
}
