//! Boards, answers and figures, drawn for a terminal or as SVG.

pub mod animation;
pub mod chart;
pub mod terminal;
