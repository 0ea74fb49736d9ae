// The library as a file.

import { box, button, dialog, element } from "../dom.js";
import { download } from "../server.js";

export function showLibraryFile() {
  dialog(
    "Library file",
    element(
      "p",
      {},
      "Your puzzles, games, drafts and designs are one file on this computer. A copy of it is a backup, and opens in Backtrail on the web too.",
    ),
    box(
      "row",
      button("Download", () => download("library"), { look: "primary" }),
    ),
  );
}
