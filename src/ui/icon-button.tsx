import type { JSX } from "preact";

const PATHS = {
  play: "M6 3l11 7-11 7z",
  pause: "M5 4h3.5v12H5zM11.5 4H15v12h-3.5z",
  step: "M4 4l9 6-9 6zM13.5 4H16v12h-2.5z",
  restart: "M10 3a7 7 0 1 1-7 7h2.4A4.6 4.6 0 1 0 10 5.4V8L5.500 4.200 10 .5z",
  undo: "M8 3v3.500h4a5 5 0 0 1 0 10H7v-2.400h5a2.600 2.600 0 0 0 0-5.200H8v3.500L2 7.700z",
  redo: "M12 3v3.500H8a5 5 0 0 0 0 10h5v-2.400H8a2.600 2.600 0 0 1 0-5.200h4v3.500l6-4.700z",
  remove: "M7.500 2h5l.7 1.500H17v2H3v-2h3.800zM4.500 7h11l-1 11h-9z",
};

type Props = { icon: keyof typeof PATHS; name: string; shortcut?: string; disabled?: boolean; onClick(): void };

export function IconButton({ icon, name, shortcut, disabled, onClick }: Props): JSX.Element {
  return (
    <button
      type="button"
      class="icon"
      aria-label={name}
      title={shortcut ? `${name} (${shortcut})` : name}
      disabled={disabled}
      onClick={onClick}
    >
      <svg viewBox="0 0 20 20" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
