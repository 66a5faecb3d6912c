/** Covers the page with what went wrong. It needs nothing but index.html, so it works when all else failed to load. */
export function showFault(error: unknown): void {
  const notice = document.getElementById("notice");
  if (!notice || notice.role === "alert") return;
  notice.role = "alert";
  notice.hidden = false;
  const [heading, text] = notice.children;
  heading.textContent = "Deflection cannot run";
  text.textContent = error instanceof Error ? error.message : String(error);
  const reload = notice.appendChild(document.createElement("button"));
  reload.textContent = "Reload";
  reload.onclick = () => location.reload();
}

/** Takes a fault's notice away, so that another screen can have its own try. */
export function clearFault(): void {
  const notice = document.getElementById("notice");
  if (notice?.role !== "alert") return;
  notice.querySelector("button")?.remove();
  notice.role = "status";
  notice.hidden = true;
}

export function hideLoadingNotice(): void {
  const notice = document.getElementById("notice");
  if (notice && notice.role !== "alert") notice.hidden = true;
}
