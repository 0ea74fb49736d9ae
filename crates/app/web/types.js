// What the server sends. Cells are numbered row by row; a set of digits has bit d - 1 for digit d.

/** @typedef {{size: number, boxRows: number, boxColumns: number}} Shape */

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} title
 * @property {string} notes
 * @property {number} seconds Since the latest restart.
 * @property {number | null} result The fewest seconds in which it was solved.
 * @property {Shape} shape
 * @property {number[]} givens
 * @property {string | null} rating
 * @property {string | null} level
 * @property {"new" | "started" | "solved"} progress
 */

/**
 * @typedef {object} Game
 * @property {Entry} entry
 * @property {string} text The puzzle, as a link carries it.
 * @property {number[]} digits
 * @property {number[]} notes
 * @property {number[]} clashes
 * @property {boolean} solved
 * @property {number} revision
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * @typedef {object} Hint
 * @property {string} technique
 * @property {string} reason
 * @property {number[]} cells
 * @property {number[]} candidates
 * @property {[number, number][]} placements
 * @property {[number, number][]} eliminations
 */

/** @typedef {{count: number, lines: number[]}} Lines */
/** @typedef {{added: Lines, duplicates: Lines, notUnique: Lines, first: number | null, warnings: string[]}} Imported */

/** @typedef {{queens: number} | {sudoku: {id: number, digits: number[]}}} Subject */
/** @typedef {{order: string, prune: string, all: boolean}} Plan */
/** A row and a column of the queens, or a cell and its digit less 1. @typedef {[number, number]} Choice */
/** @typedef {"full" | {rate: number} | {until: number}} Pace */

/**
 * @typedef {object} Frame
 * @property {number[]} board
 * @property {string | null} event
 * @property {Choice | null} [choice] The latest to be tried or taken back.
 * @property {Choice[]} [candidates] Those left, in a search that keeps them.
 * @property {Choice[]} [struck] Those that its choices have struck out.
 * @property {number} solutions How many a search for all has passed.
 * @property {"solved" | "none" | "stopped" | null} end
 * @property {number} steps
 * @property {number} tried
 * @property {number} nodes
 * @property {number} backtracks
 * @property {number} engineNodes
 * @property {number} progress
 * @property {boolean} solvable
 * @property {string} remark
 */

/**
 * The visible nodes of a search tree, in the order of the search.
 * @typedef {object} Tree
 * @property {number[]} ids
 * @property {(number | null)[]} parents
 * @property {number[]} xs
 * @property {string[]} labels
 * @property {number[]} kinds
 * @property {number[]} sizes
 * @property {number} most
 */

export {};
