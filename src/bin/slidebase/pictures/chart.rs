//! Charts of figures against the distance.

use std::collections::BTreeMap;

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
    let most = counts.iter().copied().max().unwrap_or(1);
    let step = round_step(most.div_ceil(4));
    let top = most.next_multiple_of(step);
    let y = |count: u64| BOTTOM - (BOTTOM - TOP) * count as f64 / top as f64;
    let slot = (RIGHT - LEFT) / counts.len() as f64;

    let mut parts = frame(title);
    parts.insert(3, format!(r#"<text x="{LEFT}" y="44">{}</text>"#, escape_xml(subtitle)));
    parts.extend((0..=top / step).map(|line| rule(y(line * step), &abbreviated(line * step))));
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
            parts.push(tick(middle, distance));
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

/// Lines of figures against the distance, on a log scale. Figures of 0 or less are left out.
pub fn log_svg(title: &str, series: &[(String, BTreeMap<u32, f64>)]) -> String {
    const COLOURS: [&str; 4] = ["#3b82f6", "#d97706", "#059669", "#db2777"];
    let points = |means: &BTreeMap<u32, f64>| -> Vec<(u32, f64)> {
        means.iter().filter(|point| *point.1 > 0.0).map(|(&at, &mean)| (at, mean)).collect()
    };
    let all: Vec<(u32, f64)> = series.iter().flat_map(|(_, means)| points(means)).collect();
    let last = all.iter().map(|point| point.0).max().unwrap_or(0).max(1);
    let powers = all.iter().map(|point| point.1.log10());
    let low = powers.clone().fold(0.0, f64::min).floor();
    let high = powers.fold(low + 1.0, f64::max).ceil();
    let x = |distance: u32| LEFT + (RIGHT - LEFT) * f64::from(distance) / f64::from(last);
    let y = |power: f64| BOTTOM - (BOTTOM - TOP) * (power - low) / (high - low);
    let mut parts = frame(title);
    for power in (low as i32..=high as i32).step_by(((high - low) / 8.0).ceil() as usize) {
        let label = if (0..15).contains(&power) {
            abbreviated(10_u64.pow(power as u32))
        } else {
            format!("1e{power}")
        };
        parts.push(rule(y(power.into()), &label));
    }
    parts.extend(
        (0..=last)
            .step_by(round_step(last.div_ceil(12).into()) as usize)
            .map(|distance| tick(x(distance), distance as usize)),
    );
    for (place, ((name, means), colour)) in series.iter().zip(COLOURS.iter().cycle()).enumerate() {
        let (name, spots) = (
            escape_xml(name),
            points(means).into_iter().map(|(at, mean)| (at, mean, x(at), y(mean.log10()))),
        );
        let line: Vec<String> =
            spots.clone().map(|(_, _, x, y)| format!("{x:.1},{y:.1}")).collect();
        parts.push(format!(
            r#"<text x="{}" y="44" fill="{colour}">mean {name}</text>"#,
            LEFT + 140.0 * place as f64
        ));
        parts.push(format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="2"/>"#,
            line.join(" ")
        ));
        parts.extend(spots.map(|(at, mean, x, y)| format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"><title>{at}: {mean:.1}</title></circle>"#)));
    }
    parts.join("\n") + "\n</svg>\n"
}

/// The start of a chart, with its title and the name of its horizontal axis.
fn frame(title: &str) -> Vec<String> {
    let title = escape_xml(title);
    vec![
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 324" width="760" height="324" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#747d88">"##.into(),
        format!("<title>{title}</title>"),
        format!(r#"<text x="{LEFT}" y="24" font-size="16" font-weight="bold">{title}</text>"#),
        format!(r#"<text x="{}" y="318" text-anchor="middle">moves from the goal</text>"#, (LEFT + RIGHT) / 2.0),
    ]
}

fn rule(y: f64, label: &str) -> String {
    let line =
        format!(r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#747d88" stroke-opacity="0.3"/>"##);
    format!(
        "{line}\n<text x=\"{}\" y=\"{:.1}\" text-anchor=\"end\">{label}</text>",
        LEFT - 8.0,
        y + 4.0
    )
}

fn tick(x: f64, distance: usize) -> String {
    format!(r#"<text x="{x:.1}" y="297" text-anchor="middle">{distance}</text>"#)
}
