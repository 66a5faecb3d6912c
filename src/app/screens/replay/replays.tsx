import "./replay.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { hideLoadingNotice } from "../../fault.ts";
import type { Host } from "../../host.ts";
import { loadReplay } from "../../replays/open.ts";
import { ReplayList } from "./replay-list.tsx";
import { ReplayScreen } from "./replay-screen.tsx";
import { ReplayViewer } from "./replay-viewer.ts";

function reasonOf(error: unknown): string {
  const { name, message } = Object(error);
  return name === "InputError" ? message : `The replay holds something that cannot be shown (${message}).`;
}

function Watch({ host, id }: { host: Host; id: string }): JSX.Element | null {
  const [shown, setShown] = useState<ReplayViewer | string>();
  const refuse = (error: unknown): void => setShown(reasonOf(error));
  useEffect(() => {
    let isWanted = true;
    loadReplay(id)
      .then((loaded) => isWanted && setShown(new ReplayViewer(host, loaded)))
      .catch(refuse);
    return () => {
      isWanted = false;
    };
  }, []);
  if (typeof shown === "string") return <List fault={shown} />;
  return shown ? <ReplayScreen host={host} viewer={shown} onFault={refuse} /> : null;
}

function List({ fault }: { fault?: string }): JSX.Element {
  // It draws no scene, so there is no first picture to wait for.
  useEffect(hideLoadingNotice, []);
  return <ReplayList fault={fault} />;
}

/** The list of replays or, with an `id`, one of them. */
export function Replays({ host, id }: { host: Host; id: string }): JSX.Element {
  return id ? <Watch key={id} host={host} id={id} /> : <List />;
}
