//! Figures as reports print them.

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
        let is_formula = text.trim_start().starts_with(['=', '+', '-', '@'])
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
