//! Other people's text, written so that it stays text.

/// Text that is safe for a terminal.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control(), " ")
}

/// The start of a line, in quotes.
pub fn excerpt(line: &str) -> String {
    format!("{:?}", line.chars().take(40).collect::<String>())
}

/// Text as ASCII that means the same in any XML document.
pub fn escape_xml(text: &str) -> String {
    let escape = |c: char| match c {
        '&' => "&amp;".to_owned(),
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '"' => "&quot;".to_owned(),
        ' '..='~' => c.to_string(),
        _ if c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}') => " ".to_owned(),
        _ => format!("&#{};", u32::from(c)),
    };
    text.chars().map(escape).collect()
}
