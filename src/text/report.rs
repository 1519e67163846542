//! Figures and other people's text, as reports print them.

/// What a formula can start with. Spreadsheets in East Asia also take the full-width forms.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// A number with its noun, as in "1 board" and "2,000 boards".
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A share in percent, rounded down to a tenth, so that only the whole is 100.
pub(crate) fn percentage(part: u64, whole: u64) -> f64 {
    (1000 * part / whole.max(1)) as f64 / 10.0
}

/// Rows of cells as lines, each column aligned to the right.
pub(crate) fn columns(rows: &[impl AsRef<[String]>]) -> String {
    let rows: Vec<&[String]> = rows.iter().map(AsRef::as_ref).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: Vec<usize> =
        (0..rows.first().map_or(0, |row| row.len())).filter_map(width).collect();
    let line = |row: &&[String]| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"));
        cells.collect::<Vec<String>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// A row of CSV, with its line end. A spreadsheet takes none of its text for a formula.
pub(crate) fn csv_row(cells: &[String]) -> String {
    let cell = |text: &String| {
        let is_formula = text.trim_start().starts_with(FORMULA_STARTS)
            && text.parse::<f64>().is_err()
            || text.starts_with(['\t', '\r']);
        let text = if is_formula { format!("'{text}") } else { text.clone() };
        if text.contains([',', ';', '"', '\t', '\r', '\n']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    cells.iter().map(cell).collect::<Vec<String>>().join(",") + "\n"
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
