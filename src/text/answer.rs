//! Reading answers, by the grammar in `docs/judging.md`.

use super::names::Names;
use super::read::read_path;
use super::words::{is_space, whole_number, without_calls};
use super::{Notation, Spelling};
use crate::puzzle::{Answer, Direction, MAX_CELLS, Shape};

const UNSOLVABLE: &str = "unsolvable";
/// The characters that a verdict quotes of a damaged board, which is enough for one of 5x5.
const MAX_QUOTED_BOARD: usize = 80;
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
/// The punctuation that may follow a move, once.
const MARKS: [char; 5] = [',', ';', '/', '|', '│'];
/// The brackets and quotes that may enclose moves.
const PAIRS: [(char, char); 8] = [
    ('[', ']'),
    ('(', ')'),
    ('{', '}'),
    ('"', '"'),
    ('\'', '\''),
    ('`', '`'),
    ('‘', '’'),
    ('“', '”'),
];

impl Notation {
    /// Reads moves, or the word `unsolvable`, in either case. White space and one comma, semicolon,
    /// slash, bar or arrow may follow each move, and brackets and quotes may enclose any of them.
    pub fn read(self, text: &str, shape: Shape, spelling: &Spelling) -> Answer {
        let unreadable = |text: &str| Answer::Unreadable(super::excerpt(text.trim()));
        if self == Self::Boards {
            return read_boards(text, shape, spelling);
        }
        let mut plain = without_calls(text);
        if text.contains(['>', '→']) {
            plain = with_arrows_as(",", &plain).into();
        }
        if !is_well_punctuated(&plain) {
            return unreadable(text);
        }
        if plain.trim_matches(separates).eq_ignore_ascii_case(UNSOLVABLE) {
            return Answer::Unsolvable;
        }
        let names = spelling.names_within(shape);
        let mut tiles = Vec::new();
        let mut steps = Vec::new();
        for word in plain.split(separates).filter(|word| !word.is_empty()) {
            let read = match self {
                Self::Tiles | Self::Boards => read_tiles(word, shape, names, &mut tiles),
                Self::Blank | Self::Slide => read_directions(word, &mut steps),
            };
            if read.is_none() {
                return unreadable(word);
            }
        }
        match self {
            Self::Tiles | Self::Boards => Answer::Tiles(tiles),
            Self::Blank => Answer::Steps(steps),
            Self::Slide => Answer::Steps(steps.into_iter().map(Direction::opposite).collect()),
        }
    }

    /// As [`Self::read`], but accepts only the exact text that [`Self::write`] gives for the moves.
    pub fn read_strictly(self, text: &str, shape: Shape, spelling: &Spelling) -> Answer {
        let answer = self.read(text, shape, spelling);
        let mut exact = String::with_capacity(text.len());
        match &answer {
            Answer::Tiles(tiles) => {
                Self::write_tiles(tiles.iter().copied(), spelling.names_within(shape), &mut exact)
            }
            Answer::Steps(steps) => self.write_steps(steps.iter().copied(), &mut exact),
            Answer::Boards(boards) => {
                Self::write_boards(boards.iter().copied(), spelling, &mut exact)
            }
            Answer::Unsolvable => exact += UNSOLVABLE,
            _ => return answer,
        }
        if exact == text { answer } else { Answer::Unreadable(super::excerpt(text)) }
    }
}

/// The boards in a text. One that is damaged makes the answer unreadable.
fn read_boards(text: &str, shape: Shape, spelling: &Spelling) -> Answer {
    let damaged = match read_path(&with_arrows_as("\n", text), shape, spelling.names_within(shape))
    {
        Ok(boards) => return Answer::Boards(boards),
        Err(damaged) => damaged,
    };
    // Two answers need no board: no moves at all, and `unsolvable`.
    match Notation::Tiles.read(text, shape, spelling) {
        Answer::Tiles(tiles) if tiles.is_empty() => Answer::Tiles(tiles),
        Answer::Unsolvable => Answer::Unsolvable,
        _ => Answer::Unreadable(damaged.chars().take(MAX_QUOTED_BOARD).collect()),
    }
}

fn with_arrows_as(mark: &str, text: &str) -> String {
    ARROWS.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, mark))
}

#[inline]
fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (is_space(c)
            || MARKS.contains(&c)
            || PAIRS.iter().any(|&(open, close)| c == open || c == close))
}

/// Whether no mark comes before the first move, at most one follows each, and the brackets and
/// quotes are balanced.
fn is_well_punctuated(text: &str) -> bool {
    if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b' ') {
        return true;
    }
    let text = text.replace("//", "/");
    let mut gaps: Vec<String> =
        text.split(|c: char| !separates(c)).map(|gap| gap.replace(is_space, "")).collect();
    let marks = |gap: &String| gap.matches(MARKS).count();
    if marks(&gaps[0]) > 0 || gaps.iter().any(|gap| marks(gap) > 1) {
        return false;
    }
    let all = gaps.concat();
    // A bracket or a quote that stands alone between two moves merely separates them.
    let last = gaps.len() - 1;
    gaps[1.min(last)..last]
        .iter_mut()
        .filter(|gap| gap.chars().count() == 1)
        .for_each(String::clear);
    is_balanced(&all) || is_balanced(&gaps.concat())
}

fn is_balanced(punctuation: &str) -> bool {
    let mut awaited: Vec<char> = Vec::new();
    for c in punctuation.chars().filter(|c| !MARKS.contains(c)) {
        if awaited.pop_if(|close| *close == c).is_none() {
            let Some(&(_, close)) = PAIRS.iter().find(|(open, _)| *open == c) else { return false };
            awaited.push(close);
        }
    }
    awaited.is_empty()
}

/// Appends the tiles of a word: one name, or several if every name is a single character.
fn read_tiles(word: &str, shape: Shape, names: &Names, tiles: &mut Vec<u8>) -> Option<()> {
    let cells = shape.cells();
    let number = whole_number(word).filter(|_| word.contains('.')).map(|number| number.to_string());
    let word = number.as_deref().unwrap_or(word);
    // `07` is a padded 7, unless 0 is a tile.
    let is_padded = word.starts_with('0') && !names.has_tile_zero();
    if is_padded || !names.are_characters(cells) {
        tiles.push(names.tile(word, cells)?.try_into().ok()?);
        return Some(());
    }
    for (at, c) in word.char_indices() {
        tiles.push(names.tile(&word[at..at + c.len_utf8()], cells)?.try_into().ok()?);
    }
    Some(())
}

/// Appends the directions of a word: a name such as `up`, or initials with counts such as `L2D`.
fn read_directions(word: &str, steps: &mut Vec<Direction>) -> Option<()> {
    if let Some(direction) =
        Direction::ALL.into_iter().find(|direction| word.eq_ignore_ascii_case(direction.name()))
    {
        steps.push(direction);
        return Some(());
    }
    for run in word.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        let initial = char::from(run[0].to_ascii_uppercase());
        let direction =
            Direction::ALL.into_iter().find(|direction| direction.initial() == initial)?;
        let count: usize = match &run[1..] {
            [] => 1,
            [b'0', ..] => return None,
            digits => str::from_utf8(digits).ok()?.parse().ok()?,
        };
        // A run of `MAX_CELLS` already leaves any board, so a longer one need not be stored.
        steps.extend(std::iter::repeat_n(direction, count.min(MAX_CELLS)));
    }
    Some(())
}
