//! The figures that a solver prints beside its answers.

use anyhow::Result;
use regex::{Captures, Regex};
use slidebase::{Reply, Transcript};

use crate::values;

#[derive(Clone)]
pub struct Metric {
    name: String,
    pattern: Regex,
}

pub fn parse(text: &str) -> Result<Metric> {
    let (name, pattern) = values::named(text)?;
    Ok(Metric { name, pattern: values::pattern(pattern)? })
}

impl Metric {
    fn figures(&self, text: &str) -> Vec<f64> {
        let number = |found: Captures<'_>| {
            let digits = values::picked(&found).replace([',', '_'], "");
            digits
                .trim()
                .parse()
                .ok()
                .or_else(|| digits.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok())
        };
        self.pattern.captures_iter(text).filter_map(number).collect()
    }
}

/// The replies with their figures, from stdout or else stderr, unless those cannot be matched to
/// them. For one board the last counts.
pub fn attach(metrics: &[Metric], run: &Transcript, replies: Vec<Reply>) -> Option<Vec<Reply>> {
    metrics.iter().try_fold(replies, |replies, metric| {
        let mut figures = Some(metric.figures(&run.received))
            .filter(|figures| !figures.is_empty())
            .unwrap_or_else(|| metric.figures(&run.errors));
        if replies.len() == 1 {
            figures.drain(..figures.len().saturating_sub(1));
        }
        match figures.len() {
            0 => Some(replies),
            len if len == replies.len() => Some(
                replies
                    .into_iter()
                    .zip(figures)
                    .map(|(reply, figure)| reply.with_metric(&metric.name, figure))
                    .collect(),
            ),
            _ => None,
        }
    })
}

/// The output with only its answers left.
pub fn without(metrics: &[Metric], output: &str) -> String {
    metrics
        .iter()
        .fold(output.to_owned(), |text, metric| metric.pattern.replace_all(&text, "").into_owned())
}
