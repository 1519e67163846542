//! What a key or a label says that its value is.

use crate::error::ParseError;
use crate::text::excerpt;

/// Of several keys that name a board, the first in this list wins.
const BOARD_KEYS: [&str; 7] = ["board", "start", "initial", "state", "tiles", "puzzle", "scramble"];
const GOAL_KEYS: [&str; 3] = ["goal", "target", "end"];
/// These may follow a name, as in `goal_state` or `Initial board`.
const SUFFIXES: [&str; 4] = ["state", "board", "position", "configuration"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// A board, with its place among the keys for one.
    Board(usize),
    Goal,
    Unknown,
}

impl Role {
    const START: Self = Self::Board(1);
    const INITIAL: Self = Self::Board(2);

    /// Letter case, digits, punctuation and a plural do not matter.
    pub(super) fn of(key: &str) -> Self {
        let (name, remark) = key.split_once([':', '=']).unwrap_or((key, ""));
        // A title such as `Goal: the fewest moves` says nothing of the board under it.
        if remark.contains(char::is_alphanumeric) {
            return Self::Unknown;
        }
        let stem = name.matches(char::is_alphabetic).collect::<String>().to_lowercase();
        let singular = stem.strip_suffix('s').unwrap_or(&stem);
        let bare = SUFFIXES.iter().find_map(|suffix| singular.strip_suffix(suffix));
        let is_named = |name: &&str| [Some(&*stem), Some(singular), bare].contains(&Some(name));
        match BOARD_KEYS.iter().position(is_named) {
            Some(place) => Self::Board(place),
            None if GOAL_KEYS.iter().any(is_named) => Self::Goal,
            None => Self::Unknown,
        }
    }

    /// That of a line's label, whatever follows it.
    pub(super) fn of_line(line: &str) -> Self {
        Self::of(label_of(line))
    }

    /// Whether it is a name for a board that a goal may follow.
    pub(super) fn is_start(self) -> bool {
        self == Self::START || self == Self::INITIAL
    }
}

/// What stands before a line's first colon or equals sign.
pub(super) fn label_of(line: &str) -> &str {
    line.split([':', '=']).next().unwrap_or_default()
}

pub(super) fn column_names(header: &str) -> impl Iterator<Item = &str> {
    header.split([',', ';', '\t', '|'])
}

/// Whether a header names a column for the goal before the one for the board.
pub(super) fn has_goal_first(header: &str) -> bool {
    let mut roles = column_names(header).map(Role::of);
    roles.find(|&role| role != Role::Unknown) == Some(Role::Goal) && roles.next().is_some()
}

pub(super) fn unknown_keys<'k>(keys: impl Iterator<Item = &'k String>) -> ParseError {
    let keys: Vec<String> = keys.take(4).map(|key| format!("{:?}", excerpt(key))).collect();
    ParseError::UnknownKeys { keys: keys.join(", ") }
}
