import type { JSX } from "preact";
import { Menu } from "../../../ui/menu.tsx";
import { TOGETHER_ROUTE } from "../../routes.ts";
import type { Visit } from "./visit.ts";

function NoRelay(): JSX.Element {
  return (
    <>
      <h2>There is no relay here</h2>
      <p role="alert">
        Playing together needs a small server to pass moves round, and none answers at this address. Everything else
        works without one.
      </p>
      <p>With Deflection installed, one of you runs</p>
      <pre>npx deflection serve --host</pre>
      <p>and everyone opens the address that it prints.</p>
    </>
  );
}

/** What is shown outside a room: that it is being reached, or why it cannot be. */
export function Door({ visit: { client } }: { visit: Visit }): JSX.Element {
  const { state, reason } = client;
  const startAgain = (): void => {
    history.replaceState(null, "", TOGETHER_ROUTE);
    location.reload();
  };
  return (
    <div class="door">
      <Menu name={state === "connecting" ? "Connecting" : "Not in a room"} onBack={() => location.assign("#/")}>
        {state === "connecting" && <h2 aria-live="polite">Connecting…</h2>}
        {state === "no-relay" && <NoRelay />}
        {(state === "refused" || state === "lost") && (
          <>
            <h2>{state === "lost" ? "You are out of the room" : "You cannot join"}</h2>
            <p role="alert">{reason}</p>
          </>
        )}
        <div class="actions">
          <a href="#/" class="primary" data-first>
            To the title
          </a>
          {state !== "connecting" && (
            <button type="button" onClick={() => location.reload()}>
              Try again
            </button>
          )}
          {(state === "refused" || state === "lost") && (
            <button type="button" onClick={startAgain}>
              Make a new room
            </button>
          )}
        </div>
      </Menu>
    </div>
  );
}
