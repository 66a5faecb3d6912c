import type { JSX } from "preact";
import { WEAPON_INFO, type WeaponName } from "../../sim/weapons/registry.ts";
import { WEAPON_USES, weaponFigures } from "./weapons.ts";

export type GuideEntry = { name: string; text: string; figures?: string };

export function weaponEntry(weapon: WeaponName): GuideEntry {
  return { name: weapon[0].toUpperCase() + weapon.slice(1), text: WEAPON_USES[WEAPON_INFO[weapon].look] };
}

export function weaponEntryWithFigures(weapon: WeaponName): GuideEntry {
  return { ...weaponEntry(weapon), figures: weaponFigures(weapon) };
}

/** A headed list of names, each with its meaning. Nothing if there are none. */
export function GuideEntries({ heading, of }: { heading: string; of: GuideEntry[] }): JSX.Element | null {
  if (of.length === 0) return null;
  return (
    <section class="entries">
      <h3>{heading}</h3>
      <dl>
        {of.map(({ name, text, figures }) => [
          <dt key={name}>{name}</dt>,
          <dd key={`${name} means`}>
            {text} {figures && <small>{figures}</small>}
          </dd>,
        ])}
      </dl>
    </section>
  );
}
