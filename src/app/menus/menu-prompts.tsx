import type { JSX } from "preact";
import { Button } from "../input/buttons.ts";
import { Prompt } from "../input/prompt.tsx";

/** How to work a menu with the device in use. */
export function MenuPrompts(): JSX.Element {
  return (
    <small class="menu-prompts">
      <Prompt keys="Enter" button={Button.south} /> choose <Prompt keys="Esc" button={Button.east} /> back
    </small>
  );
}
