// As plain a host for the site as there is: under a path, with no headers but a few types.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

export const SITE = process.env.BACKTRAIL_SITE ?? "target/site";
const PATH = "/class/7%20b/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export class StaticHost {
  folder = SITE;
  /** The files that were asked for, in order. */
  log = [];
  isRefused = () => false;

  async start() {
    this.server = createServer(async (request, response) => {
      const { pathname } = new URL(request.url, this.address);
      if (pathname === "/blank") return response.setHeader("content-type", "text/html").end("<!doctype html>");
      const file = pathname.slice(PATH.length) || "index.html";
      this.log.push(file);
      if (this.isRefused(file)) return request.socket.destroy();
      const bytes = pathname.startsWith(PATH) && (await readFile(join(this.folder, file)).catch(() => undefined));
      if (!bytes) return response.writeHead(404).end();
      response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream").end(bytes);
    });
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://127.0.0.1:${this.server.address().port}${PATH}`;
    /** A page that shares the site's storage, and does nothing. */
    this.blank = new URL("/blank", this.address).href;
    return this;
  }

  close() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
