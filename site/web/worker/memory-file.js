// The library of a browser that stores no files, as some do not in a private window. The page
// holds its bytes, and lends them to one worker at a time.

/** @import {OpenFile} from "./library-file.js" */

class MemoryFile {
  #bytes;
  #length;
  isChanged = false;

  /** @param {Uint8Array} bytes @param {(bytes: Uint8Array) => unknown} save */
  constructor(bytes, save) {
    this.#bytes = bytes;
    this.#length = bytes.length;
    this.save = save;
  }

  /** @param {Uint8Array} bytes @param {{at: number}} options */
  read(bytes, { at }) {
    const found = this.#bytes.subarray(at, Math.min(at + bytes.length, this.#length));
    bytes.set(found);
    return found.length;
  }

  /** @param {Uint8Array} bytes @param {{at: number}} options */
  write(bytes, { at }) {
    this.truncate(Math.max(this.#length, at + bytes.length));
    this.#bytes.set(bytes, at);
    return bytes.length;
  }

  /** @param {number} length */
  truncate(length) {
    if (length > this.#bytes.length) {
      const larger = new Uint8Array(2 * length);
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    this.#bytes.fill(0, length, this.#length);
    this.#length = length;
    this.isChanged = true;
  }

  getSize() {
    return this.#length;
  }

  flush() {}

  close() {
    return this.isChanged && this.save(this.#bytes.slice(0, this.#length));
  }
}

/** @param {MessagePort} lender @param {Uint8Array} [changed] @returns {Promise<Uint8Array>} */
function exchange(lender, changed) {
  lender.postMessage(changed);
  return new Promise((resolve) => {
    lender.onmessage = ({ data }) => resolve(data);
  });
}

/** The library and a journal. A worker that is ended gives nothing back, so that need not last. @param {MessagePort} lender @returns {Promise<OpenFile[]>} */
export async function borrow(lender) {
  const library = new MemoryFile(await exchange(lender), (changed) => exchange(lender, changed));
  return [library, new MemoryFile(new Uint8Array(), () => {})];
}
