//! The boxes that titles, labels, comments and keys name, which settle the shape of a flat list.

use crate::puzzle::{MAX_CELLS, Shape};

/// Every box that the text may mean, as in `8x2`, `width: 8` or `"shape": [2, 8]`.
pub(super) fn sizes(text: &str) -> Vec<Shape> {
    let text = text.to_lowercase().replace(" x ", "x").replace(" × ", "x");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '×');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let numbers_after = |names: &[&str]| -> Vec<usize> {
        let after = words.iter().skip_while(|word| !names.contains(word)).skip(1);
        after.map_while(|word| word.parse().ok()).take(3).collect()
    };
    let side = |names: &[&str]| numbers_after(names).first().copied();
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
    words.iter().filter_map(|word| word.parse().ok()).chain(by_sides).collect()
}
