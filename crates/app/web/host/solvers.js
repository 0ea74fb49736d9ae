// This tab's connection to its solvers on the local server.

/** @typedef {Record<string, unknown>} Reply */

/** @type {Promise<WebSocket> | undefined} */
let socket;
/** The server answers orders in turn. @type {PromiseWithResolvers<Reply>[]} */
const waiting = [];

/** @returns {Promise<WebSocket>} */
function connect() {
  return new Promise((resolve, reject) => {
    const opened = new WebSocket(`ws://${location.host}/api/solvers`);
    opened.onopen = () => resolve(opened);
    opened.onmessage = (message) => waiting.shift()?.resolve(JSON.parse(message.data));
    opened.onclose = (event) => {
      socket = undefined;
      reject(event);
      for (const reply of waiting.splice(0)) reply.reject(event);
    };
  });
}

/** It fails only if there is no answer at all. @param {{do: string}} order @returns {Promise<Reply>} */
export async function sendOrder(order) {
  socket ??= connect();
  (await socket).send(JSON.stringify(order));
  /** @type {PromiseWithResolvers<Reply>} */
  const reply = Promise.withResolvers();
  waiting.push(reply);
  return reply.promise;
}
