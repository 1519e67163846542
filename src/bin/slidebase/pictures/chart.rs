//! Bar charts of the boards at each distance.

use indicatif::HumanCount;

use crate::quote::escape_xml;

/// A chart for the terminal, a line a distance.
pub fn text(counts: &[u64]) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    const WIDTH: u64 = 48;
    let most = counts.iter().copied().max().unwrap_or(1);
    let width = HumanCount(most).to_string().len().max("boards".len());
    let mut text = format!("distance  {:>width$}\n", "boards");
    for (distance, &count) in counts.iter().enumerate() {
        let (eighths, count) =
            ((count * WIDTH * 8).div_ceil(most) as usize, HumanCount(count).to_string());
        text += &format!(
            "{distance:>8}  {count:>width$}  {}{}\n",
            "█".repeat(eighths / 8),
            EIGHTHS[eighths % 8]
        );
    }
    text
}

// The plot's edges in the picture.
const LEFT: f64 = 56.0;
const RIGHT: f64 = 744.0;
const TOP: f64 = 68.0;
const BOTTOM: f64 = 280.0;

/// A chart with no background, in colours that read on a light page and on a dark one.
pub fn svg(title: &str, subtitle: &str, counts: &[u64]) -> String {
    let (title, subtitle) = (escape_xml(title), escape_xml(subtitle));
    let most = counts.iter().copied().max().unwrap_or(1);
    let tick = round_step(most.div_ceil(4));
    let top = most.next_multiple_of(tick);
    let y = |count: u64| BOTTOM - (BOTTOM - TOP) * count as f64 / top as f64;
    let slot = (RIGHT - LEFT) / counts.len() as f64;

    let mut parts: Vec<String> = vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 324" width="760" height="324" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#747d88">"##.into(),
        format!("<title>{title}</title>"),
        format!(r#"<text x="{LEFT}" y="24" font-size="16" font-weight="bold">{title}</text>"#),
        format!(r#"<text x="{LEFT}" y="44">{subtitle}</text>"#),
        format!(r#"<text x="{}" y="318" text-anchor="middle">moves from the goal</text>"#, (LEFT + RIGHT) / 2.0),
    ];
    for count in (0..=top / tick).map(|line| line * tick) {
        let (y, x, label) = (y(count), LEFT - 8.0, abbreviated(count));
        parts.push(format!(
            r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#747d88" stroke-opacity="0.3"/>"##
        ));
        parts.push(format!(r#"<text x="{x}" y="{:.1}" text-anchor="end">{label}</text>"#, y + 4.0));
    }
    let labelled = round_step(counts.len().div_ceil(12) as u64) as usize;
    for (distance, &count) in counts.iter().enumerate() {
        // Even a single board gets a visible bar.
        let (middle, height) =
            (LEFT + slot * (distance as f64 + 0.5), (BOTTOM - y(count)).max(1.0));
        parts.push(format!(
            r##"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}" fill="#3b82f6"><title>{distance}: {}</title></rect>"##,
            middle - slot * 0.4, BOTTOM - height, slot * 0.8, HumanCount(count)
        ));
        if distance % labelled == 0 {
            parts.push(format!(
                r#"<text x="{middle:.1}" y="297" text-anchor="middle">{distance}</text>"#
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}

/// The least of 1, 2, 5, 10, 20 and so on that is no less than `least`.
fn round_step(least: u64) -> u64 {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

fn abbreviated(count: u64) -> String {
    let thousands = count.max(1).ilog10() / 3;
    let unit = ["", "k", "M", "G", "T"][thousands as usize];
    format!("{}{unit}", count as f64 / 1000_f64.powi(thousands as i32))
}
