//! The queens on the board's edges, up to symmetry.

use backtrail_search::Random;

use crate::Size;
use crate::count::partial::Partial;

/// Where each edge's queen stands, going clockwise round the board from the top left corner.
/// A queen in a corner ends one edge and starts the next.
type Border = [usize; 4];

/// One board for each class of borders, with the number of borders in the class. They are shuffled
/// so that the time of those done predicts that of the rest.
pub(super) fn classes(size: Size) -> Vec<(Partial, u8)> {
    let n = size.get();
    // In the least image, no queen is nearer to a corner than the top one is to the first.
    let borders = (0..n.div_ceil(2)).flat_map(|top| {
        let places = move || top..n - top;
        let sides = places().flat_map(move |right| places().map(move |bottom| (right, bottom)));
        sides.flat_map(move |(right, bottom)| places().map(move |left| [top, right, bottom, left]))
    });
    let class = |border| Some((images_if_least(border, n)?, border));
    let placed = |(images, border)| Some((place(border, n)?, images));
    let mut classes: Vec<_> = borders.filter_map(class).filter_map(placed).collect();
    Random::new(0).shuffle(&mut classes);
    classes
}

/// How many different images the border has, if none of them sorts before it.
fn images_if_least(border: Border, n: usize) -> Option<u8> {
    let mut mirrored = border.map(|along| n - 1 - along);
    mirrored.reverse();
    let mut unchanged = 0;
    for mut image in [border, mirrored] {
        for _ in 0..4 {
            if image < border {
                return None;
            }
            unchanged += u8::from(image == border);
            image = [image[1], image[2], image[3], image[0]];
        }
    }
    Some(8 / unchanged)
}

fn place([top, right, bottom, left]: Border, n: usize) -> Option<Partial> {
    let last = n - 1;
    let squares = [(0, top), (right, last), (last, last - bottom), (last - left, 0)];
    let mut distinct = (0..4).filter(|&edge| !squares[..edge].contains(&squares[edge]));
    distinct.try_fold(Partial::empty(n), |board, edge| board.with(squares[edge].0, squares[edge].1))
}
