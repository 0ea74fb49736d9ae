//! Small random packing puzzles, against a brute force that shares no code with the product.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use backtrail::pack::{self, Solution, Solver};
use backtrail::{Control, cover};
use backtrail_search::Random;

/// Layer, row and column.
type Point = [i32; 3];
type Cells = BTreeSet<Point>;

/// Each piece's number, with its cells.
type Packing = BTreeSet<(usize, Cells)>;

/// A case with more solutions than this is passed over.
const MOST_SOLUTIONS: usize = 1500;

struct Piece {
    cells: Cells,
    least: usize,
    most: usize,
    is_one_sided: bool,
}

struct Case {
    pieces: Vec<Piece>,
    board: Cells,
    optional: Cells,
}

type Move = fn(Point) -> Point;

const SPIN: Move = |[layer, row, column]| [layer, column, -row];
const TIP: Move = |[layer, row, column]| [row, -layer, column];
const MIRROR: Move = |[layer, row, column]| [layer, row, -column];

fn corner(cells: &Cells) -> Point {
    [0, 1, 2].map(|axis| cells.iter().map(|cell| cell[axis]).min().unwrap())
}

fn shifted(cells: &Cells, from: Point, to: Point) -> Cells {
    cells.iter().map(|cell| [0, 1, 2].map(|axis| cell[axis] - from[axis] + to[axis])).collect()
}

fn at_origin(cells: &Cells) -> Cells {
    shifted(cells, corner(cells), [0; 3])
}

fn moved(cells: &Cells, by: impl Fn(Point) -> Point) -> Cells {
    cells.iter().copied().map(by).collect()
}

/// All that `start` becomes by any number of `moves`.
fn closure<T: Ord + Clone>(start: T, moves: &[Move], apply: impl Fn(&T, Move) -> T) -> BTreeSet<T> {
    let mut all = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(next) = waiting.pop() {
        if all.insert(next.clone()) {
            waiting.extend(moves.iter().map(|&by| apply(&next, by)));
        }
    }
    all
}

impl Piece {
    fn shapes(&self) -> BTreeSet<Cells> {
        let moves = if self.is_one_sided { &[SPIN][..] } else { &[SPIN, TIP] };
        closure(at_origin(&self.cells), moves, |cells, by| at_origin(&moved(cells, by)))
    }
}

impl Case {
    fn solutions(&self) -> BTreeSet<Packing> {
        let shapes: Vec<_> = self.pieces.iter().map(Piece::shapes).collect();
        let mut found = BTreeSet::new();
        self.fill(&shapes, self.board.clone(), &mut Packing::new(), &mut found);
        found
    }

    fn fill(
        &self,
        shapes: &[BTreeSet<Cells>],
        free: Cells,
        packing: &mut Packing,
        found: &mut BTreeSet<Packing>,
    ) {
        let used = |piece, packing: &Packing| packing.iter().filter(|(p, _)| *p == piece).count();
        let Some(&first) = free.first().filter(|_| found.len() <= MOST_SOLUTIONS) else {
            if self.pieces.iter().enumerate().all(|(p, piece)| used(p, packing) >= piece.least) {
                found.insert(packing.clone());
            }
            return;
        };
        if self.optional.contains(&first) {
            self.fill(shapes, &free - &Cells::from([first]), packing, found);
        }
        for (piece, own) in shapes.iter().enumerate() {
            for shape in own {
                let cells = shifted(shape, *shape.first().unwrap(), first);
                if used(piece, packing) < self.pieces[piece].most && cells.is_subset(&free) {
                    packing.insert((piece, cells.clone()));
                    self.fill(shapes, &free - &cells, packing, found);
                    packing.remove(&(piece, cells));
                }
            }
        }
    }

    /// The least picture of a packing, however the board is turned or mirrored onto itself. Pieces
    /// that mirror each other are the same in a picture, as none of the others are.
    fn canonical(&self, packing: &Packing, symmetries: &[[Point; 3]], looks: &[usize]) -> Packing {
        let picture = |axes: &[Point; 3]| {
            let from = corner(&moved(&self.board, turn(axes)));
            let carry = |cells| shifted(&moved(cells, turn(axes)), from, corner(&self.board));
            packing.iter().map(|(piece, cells)| (looks[*piece], carry(cells))).collect()
        };
        symmetries.iter().map(picture).min().unwrap()
    }

    /// Each as the images of the three axes.
    fn symmetries(&self) -> Vec<[Point; 3]> {
        let axes = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
        let all = closure(axes, &[SPIN, TIP, MIRROR], |axes, by| axes.map(by));
        assert_eq!(all.len(), 48);
        let keeps = |axes: &[Point; 3]| {
            let from = corner(&moved(&self.board, turn(axes)));
            let carry = |cells| shifted(&moved(cells, turn(axes)), from, corner(&self.board));
            carry(&self.board) == self.board && carry(&self.optional) == self.optional
        };
        all.into_iter().filter(keeps).collect()
    }

    /// For each piece, the first that it mirrors and cannot be turned into, or else itself.
    fn looks(&self) -> Vec<usize> {
        let shapes: Vec<_> = self.pieces.iter().map(Piece::shapes).collect();
        let look = |piece: usize| {
            let mirror: BTreeSet<_> =
                shapes[piece].iter().map(|cells| at_origin(&moved(cells, MIRROR))).collect();
            (0..piece)
                .find(|&twin| shapes[twin] == mirror && mirror != shapes[piece])
                .unwrap_or(piece)
        };
        (0..shapes.len()).map(look).collect()
    }

    fn text(&self) -> String {
        let mut text = String::from("pack 1\n");
        for (number, Piece { cells, least, most, is_one_sided }) in self.pieces.iter().enumerate() {
            let side = if *is_one_sided { "one-sided" } else { "" };
            text += &format!("piece {number} copies {least}-{most} {side}\n");
            text += &drawing(&at_origin(cells), &Cells::new());
        }
        text + "board\n" + &drawing(&self.board, &self.optional)
    }
}

fn turn(axes: &[Point; 3]) -> impl Fn(Point) -> Point {
    move |point| [0, 1, 2].map(|to| (0..3).map(|from| point[from] * axes[from][to]).sum())
}

fn drawing(cells: &Cells, optional: &Cells) -> String {
    let span = |axis: usize| 0..=cells.iter().map(|cell| cell[axis]).max().unwrap();
    let mark = |at| {
        if optional.contains(&at) { '?' } else { ['.', '#'][usize::from(cells.contains(&at))] }
    };
    let part = |layer, row| span(2).map(|column| mark([layer, row, column])).collect::<String>();
    span(1)
        .map(|row| span(0).map(|layer| part(layer, row)).collect::<Vec<_>>().join("|") + "\n")
        .collect()
}

fn random_shape(random: &mut Random, is_solid: bool) -> Cells {
    let mut cells = Cells::from([[0; 3]]);
    let size = [1, 2, 2, 3, 3, 4, 4, 4, 4, 5][random.below(10)];
    while cells.len() < size {
        let mut cell = *random.pick(cells.iter()).unwrap();
        cell[2 - random.below(if is_solid { 3 } else { 2 })] += [-1, 1][random.below(2)];
        cells.insert(cell);
    }
    cells
}

fn random_case(random: &mut Random) -> Case {
    let flat = [[1, 2, 4], [1, 3, 3], [1, 3, 4], [1, 4, 4], [1, 2, 6], [1, 3, 5], [3, 1, 3]];
    let boxes = [&flat[..], &[[2, 2, 2], [2, 2, 3], [3, 2, 2], [2, 3, 3]]].concat();
    let [layers, rows, columns] = boxes[random.below(boxes.len())];
    let all = 0..layers * rows * columns;
    let board = all.map(|n| [n / columns / rows, n / columns % rows, n % columns]).collect();
    let mut case = Case { pieces: Vec::new(), board, optional: Cells::new() };

    // Holes and optional cells come with their images under one or two symmetries, to keep some.
    let whole = case.board.clone();
    let symmetries = case.symmetries();
    let mut some_cells = || {
        let mut cells = Cells::from([*random.pick(whole.iter()).unwrap()]);
        let kept = [(); 2].map(|()| random.pick(symmetries.iter()).unwrap());
        for axes in kept.iter().cycle().take(1 + random.below(4)) {
            let from = corner(&moved(&whole, turn(axes)));
            cells.extend(shifted(&moved(&cells, turn(axes)), from, [0; 3]));
        }
        if random.below(3) == 0 && cells.len() < whole.len() { cells } else { Cells::new() }
    };
    case.board = &whole - &some_cells();
    case.optional = &case.board & &some_cells();

    let mut seen = BTreeSet::new();
    for _ in 0..1 + random.below(4) {
        let is_solid = random.below(if layers > 1 { 2 } else { 5 }) == 0;
        let cells = random_shape(random, is_solid);
        let is_one_sided = random.below(3) == 0;
        let mut copies =
            || [(1, 1), (1, 1), (0, 1), (2, 2), (0, 2), (1, 3), (0, 20)][random.below(7)];
        let own = copies();
        let twins = [own, own, copies()][random.below(3)];
        let twin = (random.below(3) > 0).then(|| (moved(&cells, MIRROR), twins));
        for (cells, (least, most)) in [(cells, own)].into_iter().chain(twin) {
            let piece = Piece { cells, least, most, is_one_sided };
            if seen.insert(piece.shapes()) {
                case.pieces.push(piece);
            }
        }
    }
    case
}

fn packing(solution: &Solution) -> Packing {
    let point = |cell: &pack::Cell| [cell.layer, cell.row, cell.column].map(|at| at as i32);
    let placed = solution.pieces();
    placed
        .map(|piece| (piece.name.parse().unwrap(), piece.cells.iter().map(point).collect()))
        .collect()
}

fn listed(solver: &Solver, control: &Control) -> Vec<Packing> {
    let mut all = Vec::new();
    let visit = |solution| {
        all.push(packing(&solution));
        ControlFlow::Continue(())
    };
    solver.for_each_solution(control, visit).unwrap();
    all
}

#[test]
fn counts_and_lists_agree_with_brute_force() {
    let mut with_symmetric_solutions = 0;
    let mut with_images_that_are_no_solutions = 0;
    for seed in 0..800 {
        let case = random_case(&mut Random::new(seed));
        let text = case.text();
        let expected = case.solutions();
        let solver = match Solver::new(&pack::read(text.as_bytes()).unwrap()) {
            _ if expected.len() > MOST_SOLUTIONS => continue,
            Ok(solver) => solver,
            Err(error) => {
                assert!(expected.is_empty() && error.cause.contains("areas"), "{text}{error}");
                continue;
            }
        };
        let control = Control::new().with_threads(1 + seed as usize % 2);
        let mut all = listed(&solver, &control);
        all.sort();
        assert!(all.iter().eq(&expected), "{text}");
        assert_eq!(solver.count(&control).unwrap(), all.len() as u128, "{text}");
        let one = solver.solve(seed, &control).unwrap();
        assert!(one.map_or(all.is_empty(), |one| expected.contains(&packing(&one))), "{text}");

        let mut converted = Vec::new();
        solver.write_cover(&mut converted).unwrap();
        let converted = cover::Solver::new(cover::read(&converted[..]).unwrap().cover());
        assert_eq!(converted.count(&control).unwrap(), all.len() as u128, "{text}");

        let symmetries = case.symmetries();
        let looks = case.looks();
        let canonical = |packing| case.canonical(packing, &symmetries, &looks);
        let classes: BTreeSet<_> = all.iter().map(canonical).collect();
        let unique = solver.unique();
        assert_eq!(unique.count(&control).unwrap(), classes.len() as u128, "{text}");
        let chosen = listed(&unique, &control);
        assert!(chosen.iter().all(|packing| expected.contains(packing)), "{text}");
        assert_eq!(chosen.len(), classes.len(), "{text}");
        assert_eq!(chosen.iter().map(canonical).collect::<BTreeSet<_>>(), classes, "{text}");
        let lazily = unique.solutions(&control).map(|solution| packing(&solution.unwrap()));
        assert!(lazily.eq(chosen.iter().cloned()), "{text}");

        let images = |packing| {
            symmetries
                .iter()
                .map(|&axes| case.canonical(packing, &[axes], &looks))
                .collect::<BTreeSet<_>>()
                .len()
        };
        let sizes: Vec<_> = chosen.iter().map(images).collect();
        with_symmetric_solutions += usize::from(sizes.iter().any(|&size| size != sizes[0]));
        with_images_that_are_no_solutions += usize::from(sizes.iter().sum::<usize>() > all.len());
    }
    assert!(with_symmetric_solutions > 20, "{with_symmetric_solutions}");
    assert!(with_images_that_are_no_solutions > 20, "{with_images_that_are_no_solutions}");
}
