// Talking to the core, on whichever host it is.

import { element } from "./dom.js";
import { request } from "./host/requests.js";

export class Refusal extends Error {
  /**
   * @param {number} status 0 if the server did not answer.
   * @param {string} message
   * @param {boolean} isFinal Whether the same request would be refused later too.
   */
  constructor(status, message, isFinal = status !== 0) {
    super(message);
    this.status = status;
    this.isFinal = isFinal;
  }
}

export const UNREACHABLE = "that needs Backtrail, which is not running; start it again to go on";

/** @param {string} path @param {string | Blob} [body] */
async function send(path, body) {
  const response = await request(path, body).catch(() => {
    throw new Refusal(0, UNREACHABLE);
  });
  if (response.ok) return response;
  const reply = await response.json().catch(() => ({}));
  throw new Refusal(response.status, reply.error ?? response.statusText, !reply.retry);
}

/** @param {unknown} body */
function asJson(body) {
  // Rust takes no half of a surrogate pair.
  return JSON.stringify(body, (_, value) => (typeof value === "string" ? value.toWellFormed() : value));
}

/** @template T @param {string} path @returns {Promise<T>} */
export async function get(path) {
  return (await send(path)).json();
}

/** @template T @param {string} path @param {unknown} body @returns {Promise<T>} */
export async function post(path, body) {
  return (await send(path, asJson(body))).json();
}

/** Sends a file as it is. @template T @param {string} path @param {Blob} body @returns {Promise<T>} */
export async function upload(path, body) {
  return (await send(path, body)).json();
}

/**
 * Saves what the server answers as a file.
 * @param {string} path @param {unknown} [body] @param {string} [stem] The file's name, without its ending.
 */
export async function download(path, body, stem) {
  const response = await send(path, body === undefined ? undefined : asJson(body));
  const name = response.headers.get("content-disposition")?.split('"')[1] ?? "backtrail";
  saveFile(stem ? stem + name.slice(name.lastIndexOf(".")) : name, await response.blob());
  return response.headers.get("x-warning");
}

/** @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Wraps `work` so that one call runs at a time, and calls made meanwhile become one more.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
