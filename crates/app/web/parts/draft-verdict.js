// The findings about a draft, in words.

import { counted, notice, sentence } from "../dom.js";
import { levelBadge } from "./new-game.js";

/** @import {Analysis, Findings} from "./draft-analysis.js" */
/** @import {Draft} from "./draft.js" */

/** More rules than this are counted, and marked in the list. */
const MOST_NAMED = 4;

const and = new Intl.ListFormat("en-GB");

/** Whether a set of digits has more than one. @param {number} digits */
export function isAmbiguous(digits) {
  return (digits & (digits - 1)) !== 0;
}

/** @param {Draft} draft @param {Analysis} analysis */
export function verdict(draft, { picture, findings, failure }) {
  if (!findings && draft.opened.unsaved.length > 0)
    return notice("", "No verdict yet", "It follows once the edit is saved.");
  if (failure) return notice("hint", "No verdict", sentence(failure));
  if (picture?.problem) return notice("hint", "Not a puzzle yet", sentence(picture.problem));
  if (findings?.stopped && !findings.verdict) return notice("hint", "No verdict", sentence(findings.stopped));
  if (!picture || !findings?.verdict) return notice("", "Working it out…");
  const givens = draft.givens.filter(Boolean).length;
  const names = (/** @type {string[]} */ fields) =>
    fields.length > MOST_NAMED
      ? [`the ${fields.length} rules marked in the list`]
      : picture.entries.filter(({ field }) => fields.includes(field)).map(({ name }) => `the ${name}`);
  const unfit = draft.fields("given.").length - givens;
  const leftOut = picture.entries.filter(({ problem }) => problem).length;
  const cautions = [
    leftOut > 0 && `This leaves out ${counted(leftOut, "rule")}; the list says why.`,
    unfit > 0 && `A larger grid will bring back ${counted(unfit, "given")}.`,
    findings.stopped && sentence(findings.stopped),
  ];
  if (findings.verdict === "none") return notice("bad", "No solution", ...clash(findings, names), ...cautions);
  if (findings.verdict === "unique") {
    const level = findings.level && levelBadge(findings);
    return notice("good", "Unique", level, spare(findings, givens, names), ...cautions);
  }
  const open = findings.candidates.filter(isAmbiguous).length;
  const state = findings.hasAllCandidates ? `${counted(open, "cell")} still ambiguous.` : "finding the candidates…";
  return notice("hint", "Several solutions", `${counted(givens, "given")}; ${state}`, ...cautions);
}

/** @param {Findings} findings @param {(fields: string[]) => string[]} names */
function clash({ reason, blamedCells, blamedRules }, names) {
  const glance = reason && sentence(reason);
  if (!blamedCells || !blamedRules) return [glance, "Finding what clashes…"];
  const cells = blamedCells.length > 0 ? [`${counted(blamedCells.length, "underlined cell")}`] : [];
  const parts = [...names(blamedRules), ...cells];
  return [glance, parts.length > 0 ? `Enough for the clash: ${and.format(parts)}.` : "No digits fit these regions."];
}

/** @param {Findings} findings @param {number} givens @param {(fields: string[]) => string[]} names */
function spare({ spareGivens, spareRules }, givens, names) {
  const count = givens > 0 ? counted(givens, "given") : "No givens";
  if (!spareGivens || !spareRules) return `${count}; finding what could go…`;
  const ringed = spareGivens.length > 0 ? [counted(spareGivens.length, "ringed given")] : [];
  const parts = [...ringed, ...names(spareRules)];
  if (parts.length > 0) return `${count}. Any one of these could go: ${and.format(parts)}.`;
  return `${count}; ${givens > 0 ? "each is needed, and so is any clue" : "each clue is needed"}.`;
}
