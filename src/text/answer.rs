//! Reading answers, by the grammar in `docs/judging.md`.

use super::read::boards_among;
use super::{Notation, Spelling};
use crate::puzzle::{Board, Direction, MAX_CELLS, Move, Shape, Solution};

const UNSOLVABLE: &str = "unsolvable";
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
const MARKS: [char; 5] = [',', ';', '/', '|', '│'];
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

/// What someone says about a board, right or wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// The tiles to slide, in order.
    Tiles(Vec<u8>),
    /// The ways that the blank goes, in order.
    Steps(Vec<Direction>),
    /// Only the number of moves.
    Length(i64),
    /// That the board cannot be solved.
    Unsolvable,
    /// This text, which is none of those.
    Unreadable(String),
    /// The boards on the way, with or without the first.
    Boards(Vec<Board>),
}

impl Answer {
    /// The answer that slides the tiles with these usual numbers, where 0 names the blank.
    pub fn from_numbers(shape: Shape, numbers: &[u8]) -> Self {
        Self::Tiles(numbers.iter().map(|&number| shape.tile_numbered(number)).collect())
    }
}

/// The answer that a solver's outcome stands for.
impl From<Option<Solution>> for Answer {
    fn from(solution: Option<Solution>) -> Self {
        solution
            .map_or(Self::Unsolvable, |moves| Self::Tiles(moves.moves().map(Move::tile).collect()))
    }
}

impl Notation {
    /// Reads moves, or the word `unsolvable`, in either case. White space and one comma, semicolon,
    /// slash, bar or arrow may follow each move, and brackets and quotes may enclose any of them.
    pub fn read(self, text: &str, shape: Shape, spelling: Spelling) -> Answer {
        let unreadable = |text: &str| Answer::Unreadable(super::excerpt(text.trim()));
        if self == Self::Boards {
            return read_boards(text, shape)
                .unwrap_or_else(|| Self::Tiles.read(text, shape, spelling).unless_moves(text));
        }
        let with_commas;
        let mut plain = text;
        if text.contains(['>', '→']) {
            with_commas =
                ARROWS.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, ","));
            plain = &with_commas;
        }
        if !is_well_punctuated(plain) {
            return unreadable(text);
        }
        if plain.trim_matches(separates).eq_ignore_ascii_case(UNSOLVABLE) {
            return Answer::Unsolvable;
        }
        let mut tiles = Vec::new();
        let mut steps = Vec::new();
        for word in plain.split(separates).filter(|word| !word.is_empty()) {
            let read = match self {
                Self::Tiles | Self::Boards => read_tiles(word, shape, spelling, &mut tiles),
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

    /// As [`Self::read`], for exactly the text that [`Self::write`] would give those moves.
    pub fn read_strictly(self, text: &str, shape: Shape, spelling: Spelling) -> Answer {
        let answer = self.read(text, shape, spelling);
        let mut exact = String::with_capacity(text.len());
        match &answer {
            Answer::Tiles(tiles) => Self::write_tiles(tiles.iter().copied(), spelling, &mut exact),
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

impl Answer {
    /// Where boards were asked for, moves are no answer.
    fn unless_moves(self, text: &str) -> Self {
        match self {
            Self::Tiles(tiles) if !tiles.is_empty() => {
                Self::Unreadable(super::excerpt(text.trim()))
            }
            other => other,
        }
    }
}

/// The boards in a text, if it has any. Passing over all else is safe, as each board must be one
/// move from the last.
fn read_boards(text: &str, shape: Shape) -> Option<Answer> {
    let text = ARROWS.iter().fold(text.to_owned(), |text, arrow| text.replace(arrow, "\n"));
    let mut lines: Vec<&str> = text.lines().collect();
    for place in size_lines(&lines, shape) {
        lines[place] = "";
    }
    let boards = boards_among(lines.into_iter(), shape);
    (!boards.is_empty()).then_some(Answer::Boards(boards))
}

/// The places of the lines that give the box's size over a board, as `3`, `3 3` or `3x3`.
fn size_lines(lines: &[&str], shape: Shape) -> Vec<usize> {
    let numbers = |place: usize| -> Vec<usize> {
        let words = lines[place].split([' ', '\t', 'x']).filter(|word| !word.is_empty());
        words.map(str::parse).collect::<Result<_, _>>().unwrap_or_default()
    };
    let size = [shape.height(), shape.width()];
    let is_size = |&place: &usize| match numbers(place)[..] {
        // A board that is written as a column has more single numbers below.
        [side] => {
            size == [side; 2] && lines.get(place + 1).is_some_and(|next| next.trim().len() > 2)
        }
        [first, second] => size == [first, second] || size == [second, first],
        _ => false,
    };
    let all = 0..lines.len();
    if shape.width() > 2 {
        return all.filter(is_size).collect();
    }
    // Here a row can look like the size, which must therefore stand over every board.
    let numeric = all.filter(|&place| !numbers(place).is_empty());
    let firsts: Vec<usize> = numeric.step_by(shape.height() + 1).collect();
    if firsts.iter().all(is_size) { firsts } else { Vec::new() }
}

/// White space, and what joined files and old editors leave behind.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

#[inline]
fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (is_space(c)
            || MARKS.contains(&c)
            || PAIRS.iter().any(|&(open, close)| c == open || c == close))
}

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
    pairs_up(&all) || pairs_up(&gaps.concat())
}

fn pairs_up(punctuation: &str) -> bool {
    let mut awaited: Vec<char> = Vec::new();
    for c in punctuation.chars().filter(|c| !MARKS.contains(c)) {
        if awaited.pop_if(|close| *close == c).is_none() {
            let Some(&(_, close)) = PAIRS.iter().find(|(open, _)| *open == c) else { return false };
            awaited.push(close);
        }
    }
    awaited.is_empty()
}

fn read_tiles(word: &str, shape: Shape, spelling: Spelling, tiles: &mut Vec<u8>) -> Option<()> {
    let in_letters = spelling.within(shape) == Spelling::Letters;
    let is_name =
        |byte: u8| if in_letters { byte.is_ascii_alphabetic() } else { byte.is_ascii_digit() };
    word.bytes().all(is_name).then_some(())?;
    if in_letters {
        tiles.extend(word.bytes().map(|letter| letter.to_ascii_uppercase() - b'A'));
    } else if shape.cells() <= 10 && !word.starts_with('0') {
        tiles.extend(word.bytes().map(|digit| shape.tile_numbered(digit - b'0')));
    } else {
        tiles.push(shape.tile_numbered(word.parse().ok()?));
    }
    Some(())
}

fn read_directions(word: &str, steps: &mut Vec<Direction>) -> Option<()> {
    if let Some(way) = Direction::ALL.into_iter().find(|way| word.eq_ignore_ascii_case(way.name()))
    {
        steps.push(way);
        return Some(());
    }
    for run in word.as_bytes().chunk_by(|_, next| next.is_ascii_digit()) {
        let initial = char::from(run[0].to_ascii_uppercase());
        let way = Direction::ALL.into_iter().find(|way| way.initial() == initial)?;
        let count: usize = match &run[1..] {
            [] => 1,
            [b'0', ..] => return None,
            digits => str::from_utf8(digits).ok()?.parse().ok()?,
        };
        // A longer run has left any board by then.
        steps.extend(std::iter::repeat_n(way, count.min(MAX_CELLS)));
    }
    Some(())
}
