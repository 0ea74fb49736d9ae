// Requests to the local server. The static site has a `host` folder of its own in the place of this one.

/** It fails only if there is no answer at all. @param {string} address @param {string | Blob} [body] */
export function request(address, body) {
  return fetch(`/api/${address}`, { method: body === undefined ? "GET" : "POST", body });
}
