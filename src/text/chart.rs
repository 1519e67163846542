//! Charts of figures against the distance, as SVG.

use std::collections::BTreeMap;

use super::{escape_xml, grouped};

// The picture's size without a legend, and the plot's edges in it.
const WIDTH: f64 = 760.0;
const HEIGHT: f64 = 324.0;
const LEFT: f64 = 56.0;
const RIGHT: f64 = 744.0;
const TOP: f64 = 68.0;
const BOTTOM: f64 = 280.0;

/// The most distances that get a label on the axis.
const MAX_TICKS: u64 = 12;
/// About the most lines across a chart of lines.
const MAX_RULES: f64 = 8.0;
const GREY: &str = "#747d88";
const COLOURS: [&str; 8] =
    ["#3b82f6", "#d97706", "#059669", "#db2777", "#8b5cf6", "#0891b2", "#dc2626", "#65a30d"];
/// Once the colours are used up, lines differ in their dashes.
const DASHES: [&str; 4] = ["none", "8 3", "2 3", "8 3 2 3"];

/// The height of one line of the legend.
const LEGEND_LINE: f64 = 18.0;
/// The room for a line's sample in the legend.
const SAMPLE_WIDTH: f64 = 30.0;
/// Roughly the room for one character of a name.
const CHARACTER_WIDTH: f64 = 7.0;

/// How figures are spread along the upright axis.
#[derive(Clone, Copy)]
pub(crate) enum Scale {
    Linear,
    /// Figures of 0 or less are left out.
    Logarithmic,
}

impl Scale {
    /// A figure's place along the axis, unless it has none.
    fn place(self, figure: f64) -> Option<f64> {
        let place = match self {
            Self::Linear => figure,
            Self::Logarithmic => figure.log10(),
        };
        place.is_finite().then_some(place)
    }

    /// The figure at a whole place along the axis.
    fn figure(self, place: f64) -> f64 {
        match self {
            Self::Linear => place,
            Self::Logarithmic => 10_f64.powi(place as i32),
        }
    }
}

/// A chart with no background, in colours that read on a light page and on a dark one.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    /// The SVG elements so far.
    elements: Vec<String>,
    height: f64,
}

impl Chart {
    /// An empty chart.
    pub fn new(title: &str) -> Self {
        Self { title: escape_xml(title), elements: Vec::new(), height: HEIGHT }
    }

    /// The picture with a bar for each distance, from 0.
    pub fn bars(mut self, subtitle: &str, counts: &[u64]) -> String {
        let max_count = counts.iter().copied().max().unwrap_or(0).max(1);
        let step = round_step(max_count.div_ceil(4));
        let lines = max_count.div_ceil(step);
        let y = |count: f64| BOTTOM - (BOTTOM - TOP) * count / (lines as f64 * step as f64);
        let slot = (RIGHT - LEFT) / counts.len() as f64;

        self.elements.push(format!(r#"<text x="{LEFT}" y="44">{}</text>"#, escape_xml(subtitle)));
        for count in (0..=lines).map(|line| line as f64 * step as f64) {
            self.rule(y(count), count);
        }
        let labelled = round_step((counts.len() as u64).div_ceil(MAX_TICKS)) as usize;
        for (distance, &count) in counts.iter().enumerate() {
            let middle = LEFT + slot * (distance as f64 + 0.5);
            // Even a single board gets a visible bar.
            let height = (BOTTOM - y(count as f64)).max(1.0);
            self.elements.push(format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{height:.1}" fill="{}"><title>{distance}: {}</title></rect>"#,
                middle - slot * 0.4,
                BOTTOM - height,
                slot * 0.8,
                COLOURS[0],
                grouped(count)
            ));
            if distance % labelled == 0 {
                self.tick(middle, distance);
            }
        }
        self.finish()
    }

    /// The picture with a line for each name.
    pub(crate) fn lines(mut self, lines: &[(String, BTreeMap<u32, f64>)], scale: Scale) -> String {
        let points = |means: &BTreeMap<u32, f64>| -> Vec<(u32, f64)> {
            let shown = means.iter().filter(|(_, mean)| scale.place(**mean).is_some());
            shown.map(|(&distance, &mean)| (distance, mean)).collect()
        };
        let all: Vec<(u32, f64)> = lines.iter().flat_map(|(_, means)| points(means)).collect();
        let last = all.iter().map(|point| point.0).max().unwrap_or(0).max(1);
        let places = all.iter().filter_map(|point| scale.place(point.1));
        let lowest = places.clone().fold(0.0, f64::min);
        let highest = places.fold(lowest + 1.0, f64::max);
        let step = round_step(((highest - lowest) / MAX_RULES).ceil() as u64) as f64;
        let low = (lowest / step).floor() * step;
        let high = (highest / step).ceil() * step;
        let x = |distance: u32| LEFT + (RIGHT - LEFT) * f64::from(distance) / f64::from(last);
        let y = |figure: f64| {
            let place = scale.place(figure).unwrap_or(low);
            BOTTOM - (BOTTOM - TOP) * (place - low) / (high - low)
        };

        let rules = (0..=MAX_RULES as u32 + 1).map(|rule| low + f64::from(rule) * step);
        for figure in rules.filter(|&place| place <= high).map(|place| scale.figure(place)) {
            self.rule(y(figure), figure);
        }
        for distance in (0..=last).step_by(round_step(u64::from(last).div_ceil(MAX_TICKS)) as usize)
        {
            self.tick(x(distance), distance as usize);
        }
        for (place, (name, means)) in lines.iter().enumerate() {
            let name = escape_xml(name);
            let colour = COLOURS[place % COLOURS.len()];
            let mut corners: Vec<String> = Vec::new();
            for (distance, mean) in points(means) {
                let (x, y) = (x(distance), y(mean));
                corners.push(format!("{x:.1},{y:.1}"));
                self.elements.push(format!(
                    r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"><title>{name} at {distance}: {mean:.1}</title></circle>"#
                ));
            }
            let stroke = stroke(place);
            self.elements.push(format!(r#"<polyline points="{}" {stroke}/>"#, corners.join(" ")));
        }
        self.legend(lines.iter().map(|(name, _)| name.as_str()));
        self.finish()
    }

    /// The lines' names, under the plot, in as many columns as the longest allows.
    fn legend<'a>(&mut self, names: impl Iterator<Item = &'a str> + Clone) {
        let longest = names.clone().map(|name| name.chars().count()).max().unwrap_or(0);
        let column_width = 1.5 * SAMPLE_WIDTH + CHARACTER_WIDTH * longest as f64;
        let columns = (((RIGHT - LEFT) / column_width) as usize).max(1);
        for (place, name) in names.enumerate() {
            let x = LEFT + column_width * (place % columns) as f64;
            let y = HEIGHT + LEGEND_LINE * (place / columns + 1) as f64;
            let sample = SAMPLE_WIDTH - 6.0;
            self.elements.push(format!(
                r#"<path d="M{x} {}h{sample}" {}/>"#,
                y - 4.0,
                stroke(place)
            ));
            let name = escape_xml(name);
            self.elements.push(format!(r#"<text x="{}" y="{y}">{name}</text>"#, x + SAMPLE_WIDTH));
            self.height = y + LEGEND_LINE / 2.0;
        }
    }

    /// A line across the plot, labelled with its figure.
    fn rule(&mut self, y: f64, figure: f64) {
        self.elements.push(format!(
            r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="{GREY}" stroke-opacity="0.3"/>"#
        ));
        self.elements.push(format!(
            r#"<text x="{}" y="{:.1}" text-anchor="end">{}</text>"#,
            LEFT - 8.0,
            y + 4.0,
            abbreviated(figure)
        ));
    }

    fn tick(&mut self, x: f64, distance: usize) {
        self.elements
            .push(format!(r#"<text x="{x:.1}" y="297" text-anchor="middle">{distance}</text>"#));
    }

    fn finish(self) -> String {
        let Self { title, elements, height } = self;
        let middle = LEFT.midpoint(RIGHT);
        let elements = elements.join("\n");
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" height="{height}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="{GREY}">
<title>{title}</title>
<text x="{LEFT}" y="24" font-size="16" font-weight="bold">{title}</text>
<text x="{middle}" y="318" text-anchor="middle">moves from the goal</text>
{elements}
</svg>
"#
        )
    }
}

/// The attributes that draw the line in this place.
fn stroke(place: usize) -> String {
    let colour = COLOURS[place % COLOURS.len()];
    let dashes = DASHES[place / COLOURS.len() % DASHES.len()];
    format!(r#"fill="none" stroke="{colour}" stroke-width="2" stroke-dasharray="{dashes}""#)
}

/// The least of 1, 2, 5, 10, 20 and so on that is no less than `least`.
fn round_step(least: u64) -> u64 {
    let powers = std::iter::successors(Some(1_u64), |power| power.checked_mul(10));
    let mut steps = powers.flat_map(|power| [1, 2, 5].map(|digit| power.saturating_mul(digit)));
    steps.find(|&step| step >= least).unwrap_or(least)
}

/// A round figure, as in `500`, `20k` or `1e-3`.
fn abbreviated(figure: f64) -> String {
    let units = [(1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k"), (1.0, "")];
    match units.into_iter().find(|(size, _)| figure.abs() >= *size) {
        Some((size, unit)) if figure.abs() < 1e15 => format!("{}{unit}", figure / size),
        _ if figure == 0.0 => "0".to_owned(),
        _ => format!("{figure:.0e}"),
    }
}
