//! The one tokeniser: text becomes words, each with the gap before it, or the items of a list.

/// What separates a word from the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Cell,
    Row,
    Layer,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    pub(super) text: &'a str,
    pub(super) gap: Gap,
}

fn ends_row(c: char) -> bool {
    matches!(c, '/' | ';' | ']' | ')' | '}')
}

pub(super) fn is_box_drawing(c: char) -> bool {
    matches!(c, '\u{2500}'..='\u{257F}')
}

pub(super) fn separates(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (c.is_whitespace()
            || ends_row(c)
            || is_box_drawing(c)
            || matches!(c, ',' | '|' | '[' | '(' | '{' | '"' | '\'' | '`' | '‘' | '’' | '“' | '”')
            // What joined files and old editors leave behind: a byte-order mark, and Ctrl-Z.
            || matches!(c, '\u{FEFF}' | '\u{200B}' | '\u{1A}'))
}

/// The words of a text. Of a printed call such as `array([1, 2])`, only the values are words.
pub(super) fn words(mut text: &str) -> impl Iterator<Item = Word<'_>> {
    std::iter::from_fn(move || {
        let (mut gap, mut is_argument) = (Gap::Cell, false);
        loop {
            let (between, rest) = text.split_at(text.find(|c: char| !separates(c))?);
            let word = rest.split(separates).next()?;
            (gap, text) = (gap.max(gap_of(between)), &rest[word.len()..]);
            let is_name = word.contains(|c| matches!(c, 'q'..='w' | 'y' | 'z'));
            if is_name && text.starts_with('(') {
                is_argument = true;
            } else {
                // The bracket that closes a call around one value ends no row.
                text = text.strip_prefix(')').filter(|_| is_argument).unwrap_or(text);
                return Some(Word { text: word, gap });
            }
        }
    })
}

/// A doubled mark, as in `//` or `]]`, ends a layer. Two semicolons are only an empty field.
fn gap_of(between: &str) -> Gap {
    let mut marks = between.chars().filter(|&c| ends_row(c));
    match (marks.next(), marks.next()) {
        (None, _) if between.contains(',') || !between.contains('\n') => Gap::Cell,
        (Some(first), Some(second)) if first == second && first != ';' => Gap::Layer,
        _ => Gap::Row,
    }
}

/// The items of a list, each with its brackets or quotes. A bracket with no partner only separates.
pub(super) fn items(list: &str) -> Vec<&str> {
    let (mut open, mut groups, mut quote) = (Vec::new(), Vec::<(usize, usize)>::new(), None);
    for (at, c) in list.char_indices() {
        let closes = quote.map_or("])}".contains(c), |quote| c == quote);
        if closes && let Some(start) = open.pop() {
            groups.truncate(groups.partition_point(|&(inner, _)| inner < start));
            groups.push((start, at + 1));
            quote = None;
        } else if quote.is_none() && "[({\"'".contains(c) {
            open.push(at);
            quote = Some(c).filter(|c| "\"'".contains(*c));
        }
    }
    let (mut items, mut done) = (Vec::new(), 0);
    for (start, end) in groups.into_iter().chain([(list.len(), list.len())]) {
        // Between two groups stand words such as `null`, or the cells of a group that is broken.
        let bare = &list[done..(start + 1).min(list.len())];
        match words(bare).any(|word| word.text.len() < 3) {
            true => items.push(list[done..start].trim_matches(separates)),
            false => items.extend(words(bare).map(|word| word.text)),
        }
        items.extend((start < end).then(|| &list[start..end]));
        done = end;
    }
    items
}
