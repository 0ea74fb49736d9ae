//! What each technique is, for a player who may not know its name.

use super::Technique::{self, *};

impl Technique {
    /// One plain sentence that says what to look for, and gives no cell away.
    #[doc(hidden)]
    pub fn meaning(self) -> &'static str {
        match self {
            HiddenSingle => "A digit has only one place left in a row, column or box.",
            DirectPointing => {
                "A box has a digit in only one row or column, and that leaves the digit one place in another box."
            }
            DirectClaiming => {
                "A row or column has a digit in only one box, and that leaves the digit one place in a line beside it."
            }
            DirectHiddenPair => {
                "Two digits take up two cells of a row, column or box, and that leaves a third digit one place."
            }
            NakedSingle => "A cell has only one digit left that it can hold.",
            DirectHiddenTriple => {
                "Three digits take up three cells of a row, column or box, and that leaves a fourth digit one place."
            }
            Pointing => {
                "A box has a digit in only one row or column, so the rest of that line cannot have it."
            }
            Claiming => {
                "A row or column has a digit in only one box, so the rest of that box cannot have it."
            }
            NakedPair => {
                "Two cells of a row, column or box have the same two candidates, so its other cells can have neither."
            }
            XWing => {
                "Two rows have a digit in only the same two columns, or the other way round, so it is nowhere else in those."
            }
            HiddenPair => {
                "Two digits fit in only two cells of a row, column or box, so those cells hold nothing else."
            }
            NakedTriple => {
                "Three cells of a row, column or box have only three digits between them, so its other cells can have none of those."
            }
            Swordfish => {
                "Three rows have a digit in only the same three columns, or the other way round, so it is nowhere else in those."
            }
            HiddenTriple => {
                "Three digits fit in only three cells of a row, column or box, so those cells hold nothing else."
            }
            XyWing => {
                "Whichever of its two digits a cell holds, it forces the same digit into one of two other cells."
            }
            XyzWing => {
                "A cell with three candidates either holds a certain digit or forces it into one of two other cells."
            }
            UniqueRectangle => {
                "Four corners in two boxes cannot all come down to the same two digits, or the puzzle would have two solutions."
            }
            UniqueLoop => {
                "A loop of cells cannot all come down to the same two digits, or the puzzle would have two solutions."
            }
            NakedQuad => {
                "Four cells of a row, column or box have only four digits between them, so its other cells can have none of those."
            }
            Jellyfish => {
                "Four rows have a digit in only the same four columns, or the other way round, so it is nowhere else in those."
            }
            HiddenQuad => {
                "Four digits fit in only four cells of a row, column or box, so those cells hold nothing else."
            }
            Bug => {
                "Nearly every blank has two candidates, and one of the few extra ones must be true for the solution to be unique."
            }
            AlignedPairExclusion => {
                "Of all the ways to fill two cells, those that leave a nearby cell without a digit can be ruled out."
            }
            XCycle => {
                "Some places of one digit form a loop, in which every second place holds the digit."
            }
            YCycle => {
                "Cells with two candidates each form a loop, in which the digit of one settles the next."
            }
            XChain => {
                "Putting a digit in a cell forces it into other places, one after another, until it clashes with itself."
            }
            MixedCycle => "Candidates form a loop, in which every second one is true.",
            MixedChain => {
                "Putting a digit in a cell forces other digits, one after another, until one of them rules it out."
            }
            AlignedTripleExclusion => {
                "Of all the ways to fill three cells, those that leave a nearby cell without a digit can be ruled out."
            }
            Nishio => {
                "A guess about one digit leaves no way to place that digit in the rest of the grid."
            }
            MultipleChains => {
                "Every digit for a cell, or every place for a digit, starts a chain that ends in the same result."
            }
            DynamicChains => {
                "A guess is followed through all the singles that it causes, until it fails or agrees with its alternatives."
            }
            DynamicChainsPlus => {
                "A guess is followed through singles, pairs and other small patterns, until it fails or agrees with its alternatives."
            }
            NoRepeat => "A rule of this puzzle keeps a placed digit out of some other cells.",
            CageCombination => "Only some sets of digits add up to a cage's total.",
            ThermometerBounds => {
                "Digits rise along a thermometer, which limits how low and how high each can be."
            }
            Rule => "One of this puzzle's own rules cannot be met with some candidates.",
            Innies => {
                "Cages cover nearly all of some rows, columns or boxes, so the sum of the cells left over is known."
            }
            Outies => {
                "Cages cover some rows, columns or boxes and stick out a little, so the sum of the cells outside is known."
            }
            InniesAndOuties => {
                "Cages nearly match some rows, columns or boxes, so the cells left over and those outside differ by a known sum."
            }
            NeededDigit => {
                "A clue cannot do without a certain digit, which keeps that digit out of cells nearby."
            }
            CommonPeer => {
                "Wherever a row, column or box has a certain digit, the same cell outside it loses that digit."
            }
            Contradiction => "Putting a digit in a cell breaks a rule a few steps later.",
            Search => "No short argument is found here, so the solver fills one cell.",
        }
    }
}
