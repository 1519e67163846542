//! Other people's text, written so that it stays text.

/// Text that is safe for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control(), " ")
}

/// The start of a line, in quotes.
pub fn excerpt(line: &str) -> String {
    format!("{:?}", line.chars().take(40).collect::<String>())
}
