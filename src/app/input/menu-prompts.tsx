import type { JSX } from "preact";
import { Button } from "./buttons.ts";
import { Prompt } from "./prompt.tsx";

/** How to work a menu with the device in use. */
export function MenuPrompts(): JSX.Element {
  return (
    <small class="menu-prompts">
      <Prompt keys="Enter" button={Button.south} /> choose <Prompt keys="Esc" button={Button.east} /> back
    </small>
  );
}
