// What `assemble` writes at the top of the service worker.
declare const VERSION: string;
declare const FILES: string[];
