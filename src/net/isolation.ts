import type { IncomingMessage, ServerResponse } from "node:http";

/**
 * Sends the headers that let the page's threads share memory. Over plain HTTP to another computer, a browser would ignore
 * them and log an error. It sends `Sec-Fetch-Site` only to the sites that it trusts, which are those where it obeys them.
 */
export function isolate(request: IncomingMessage, response: ServerResponse, next: () => void): void {
  if (request.headers["sec-fetch-site"]) {
    response.setHeader("Cross-Origin-Opener-Policy", "same-origin");
    response.setHeader("Cross-Origin-Embedder-Policy", "require-corp");
  }
  next();
}
