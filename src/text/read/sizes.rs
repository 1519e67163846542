//! The boxes that titles, labels, comments and keys name, which settle the shape of a flat list.

use crate::puzzle::{MAX_CELLS, Shape};

/// Every box that the text may mean, once, as in `8x2`, `width: 8` or `"shape": [2, 8]`.
pub(super) fn sizes(text: &str) -> Vec<Shape> {
    let text = text.to_lowercase().replace(" x ", "x").replace(" × ", "x");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '×');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let numbers_after = |names: &[&str]| -> Vec<usize> {
        let after = words.iter().skip_while(|word| !names.contains(word)).skip(1);
        after.map_while(|word| word.parse().ok()).take(3).collect()
    };
    // As in `2 rows, 8 columns`.
    let is_number = |word: &str| word.parse::<usize>().is_ok();
    let is_side = |word: &&str| ["rows", "cols", "columns"].contains(word);
    let are_numbers_first = words.iter().rposition(is_side).is_some_and(|last| {
        last > 0
            && is_number(words[last - 1])
            && !words.get(last + 1).is_some_and(|next| is_number(next))
    });
    let side = |names: &[&str]| match are_numbers_first {
        true => words.windows(2).find(|pair| names.contains(&pair[1]))?[0].parse().ok(),
        false => numbers_after(names).first().copied(),
    };
    let mut boxes: Vec<[usize; 3]> = Vec::new();
    let depth = side(&["depth"]);
    match (
        side(&["width", "cols", "columns", "ncols", "w"]),
        side(&["height", "rows", "nrows", "h"]),
    ) {
        (Some(width), Some(height)) => {
            // The depth may be that of a search.
            boxes.extend([1].into_iter().chain(depth).map(|depth| [width, height, depth]));
        }
        (Some(width), None) if side(&["w"]).is_none() => {
            boxes.extend((2..=MAX_CELLS / 2).map(|height| [width, height, 1]));
        }
        _ => {}
    }
    // Some give the width first, and some last.
    match numbers_after(&["shape", "size", "dims", "dimensions"])[..] {
        [a, b] => boxes.extend([[a, b, 1], [b, a, 1]]),
        [a, b, c] => boxes.extend([[a, b, c], [c, b, a]]),
        _ => {}
    }
    let by_sides = boxes.into_iter().filter_map(|[a, b, c]| Shape::new(a, b, c).ok());
    let mut shapes: Vec<Shape> = Vec::new();
    for shape in words.iter().filter_map(|word| word.parse().ok()).chain(by_sides) {
        if !shapes.contains(&shape) {
            shapes.push(shape);
        }
    }
    shapes
}
