import type { JSX } from "preact";

const PATHS = {
  play: "M6 3l11 7-11 7z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  step: "M4 4l9 6-9 6zM13.5 4H16v12h-2.5z",
  restart: "M10 3a7 7 0 1 1-7 7h2.4A4.6 4.6 0 1 0 10 5.4V8L5.500 4.200 10 .5z",
};

type Props = { icon: keyof typeof PATHS; name: string; shortcut: string; onClick(): void };

export function IconButton({ icon, name, shortcut, onClick }: Props): JSX.Element {
  return (
    <button type="button" class="icon" aria-label={name} title={`${name} (${shortcut})`} onClick={onClick}>
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
