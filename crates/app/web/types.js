// What the server sends. Cells are numbered row by row; a set of digits has bit d - 1 for digit d.

/**
 * `symbols` has a character for each digit, and `homes` is each cell's box, or its row if there are none.
 * @typedef {{size: number, boxRows: number, boxColumns: number, symbols: string, homes: number[]}} Shape
 */

/** @typedef {[ink: string, strength: number]} Paint An ink, thinned with the colour of the paper. */
/** @typedef {[x: number, y: number]} Point In cells, from the top left corner of the grid. */

/**
 * @typedef {{stroke?: {paint: Paint, width: number, dash: number | null} | null, fill: Paint | null} & (
 *   {points: Point[], isClosed: boolean} | {centre: Point, radius: number} | {centre: Point, size: number, text: string}
 * )} Primitive
 */

/**
 * How a variant's rules look, and what they say.
 * @typedef {object} Rules
 * @property {string} key The same for the same rules.
 * @property {Primitive[]} under What lies under the lines of the grid.
 * @property {Primitive[]} over
 * @property {number[]} owners The rule of each primitive of `under`, and then of `over`.
 * @property {number[]} margins The cells that outside clues need: above, right, below and left.
 * @property {boolean} hasBoxes
 * @property {(number | null)[]} regions Each cell's box or jigsaw region.
 * @property {string[]} statements A sentence for each kind of rule.
 * @property {string[]} names One for each rule. A rule is known by its place here.
 * @property {number[][]} touching Each cell's rules, without those for the whole grid.
 * @property {number[]} headed The cells with a label at their top, which notes must leave clear.
 * @property {number[]} footed The same for their foot.
 */

/**
 * @typedef {object} Entry
 * @property {number} id
 * @property {string} title
 * @property {string} notes
 * @property {number} seconds Since the latest restart.
 * @property {number | null} result The fewest seconds in which it was solved.
 * @property {Shape} shape
 * @property {Rules | null} rules
 * @property {number[]} givens
 * @property {string | null} rating
 * @property {string | null} level
 * @property {"new" | "started" | "solved"} progress
 * @property {string[]} ruleKinds
 */

/**
 * @typedef {object} Game
 * @property {Entry} entry
 * @property {string} text The puzzle, as a link carries it.
 * @property {number[]} digits
 * @property {number[]} notes
 * @property {number[]} corners Corner notes.
 * @property {number[]} colours Each cell's, as a set of digits.
 * @property {number[]} clashes
 * @property {number[]} broken The rules that the digits break.
 * @property {number[][] | null} peers In a variant, the cells that each must differ from.
 * @property {boolean} solved
 * @property {boolean} removed
 * @property {number} revision
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 */

/**
 * A candidate that a chain shows to be true or false. One that is assumed opens a chain.
 * @typedef {{cell: number, digit: number, isTrue: boolean, isAssumed: boolean, text: string, reason: string}} Link
 */

/**
 * @typedef {object} Hint
 * @property {string} technique
 * @property {string} meaning What the technique is.
 * @property {string} reason
 * @property {string} summary The reason, less what the links say.
 * @property {Link[]} links
 * @property {number[]} rules Those that it uses.
 * @property {string[]} earlier The reasons of the steps before it, which the notes show already.
 * @property {number[]} cells
 * @property {number[]} candidates
 * @property {[number, number][]} placements
 * @property {[number, number][]} eliminations
 */

/** @typedef {{count: number, lines: number[]}} Lines */
/**
 * @typedef {object} Imported
 * @property {Lines} added
 * @property {Lines} duplicates
 * @property {Lines} otherLabels The duplicates that came with another title or other notes.
 * @property {Lines} notUnique
 * @property {Lines} damaged
 * @property {string[]} damage What is wrong with the first of those.
 * @property {number} withheld The good puzzles that were not added because of them.
 * @property {number | null} first
 * @property {string[]} warnings
 */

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
