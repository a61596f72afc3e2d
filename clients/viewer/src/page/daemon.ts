// The daemon that served this page, and its token.
import { Grotto, type Problem } from "grotto-client";
import { element } from "./dom.js";

const TOKEN_KEY = "grotto-token";

export const DAEMON_URL = new URL(".", location.href).href;

export function hasToken(): boolean {
  return sessionStorage.getItem(TOKEN_KEY) !== null;
}

let asking: Promise<void> | undefined;

/** Requests that are refused together share one question. */
function askForToken(reason: string): Promise<void> {
  const dialog = element("token-dialog", HTMLDialogElement);
  const input = element("token", HTMLInputElement);
  return (asking ??= new Promise((resolve) => {
    element("token-problem", HTMLElement).textContent = hasToken() ? "The daemon refused that token." : reason;
    dialog.onclose = () => {
      if (input.validity.valid) sessionStorage.setItem(TOKEN_KEY, input.value.trim());
      input.value = "";
      asking = undefined;
      resolve();
    };
    dialog.showModal();
  }));
}

async function fetchWithToken(url: RequestInfo | URL, request?: RequestInit): Promise<Response> {
  for (;;) {
    const token = sessionStorage.getItem(TOKEN_KEY);
    const headers = new Headers(request?.headers);
    if (token) headers.set("Authorization", `Bearer ${token}`);
    const response = await fetch(url, { ...request, headers });
    if (response.status !== 401) return response;
    const { detail } = (await response.json()) as Problem;
    if (token === sessionStorage.getItem(TOKEN_KEY)) await askForToken(detail);
  }
}

export const grotto = new Grotto({ url: DAEMON_URL, fetch: fetchWithToken, retries: 4 });
