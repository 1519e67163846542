//! Pairing boards with goals that are records by themselves. Labels say which is which, and else the
//! order does.

use super::context::Context;
use super::piece::{Label, Piece};
use crate::error::{ParseError, Result};

#[derive(Debug, Default)]
pub(super) struct Pairs {
    /// A board that waits for its goal.
    start: Option<Piece>,
    /// A labelled goal that came first, which serves all boards up to the next, and whether it has served one.
    leading: Option<(Piece, bool)>,
    /// A labelled goal has followed its board, so each goal must have a label.
    has_labels: bool,
}

impl Pairs {
    /// The records that this piece completes. Each has its goal, or is bad.
    pub(super) fn push(&mut self, piece: Piece, context: &Context) -> Result<Vec<Piece>> {
        let is_goal = piece.label == Some(Label::Goal);
        if piece.fields.is_some() || piece.fault.is_some() && self.start.is_none() {
            let whole = if piece.goal.is_some() || piece.fault.is_some() {
                piece
            } else {
                piece.bad(ParseError::NoGoal)
            };
            return Ok(self.lone_start().into_iter().chain([whole]).collect());
        }
        Ok(match (self.start.take(), &mut self.leading) {
            (Some(start), _) if is_goal => {
                self.has_labels = true;
                vec![paired(start, &piece)]
            }
            (None, _) if is_goal && self.has_labels => vec![piece.bad(ParseError::Missing)],
            (None, _) if is_goal => {
                self.check_goal_is_used()?;
                self.leading = Some((piece, false));
                Vec::new()
            }
            (_, Some((goal, is_used))) => {
                *is_used = true;
                vec![paired(piece, goal)]
            }
            (Some(start), None) if self.has_labels || piece.label == Some(Label::Start) => {
                self.start = Some(piece);
                vec![start.bad(ParseError::NoGoal)]
            }
            (Some(start), None) => {
                check_is_half(&start, context)?;
                check_is_half(&piece, context)?;
                vec![paired(start, &piece)]
            }
            (None, None) => {
                self.start = Some(piece);
                Vec::new()
            }
        })
    }

    /// The board that still waits for its goal, as a bad record.
    pub(super) fn lone_start(&mut self) -> Option<Piece> {
        self.start.take().map(|start| start.bad(ParseError::NoGoal))
    }

    /// A goal that no board follows may be that of the board before it, and so on upwards.
    pub(super) fn check_goal_is_used(&self) -> Result<()> {
        match &self.leading {
            Some((goal, false)) => Err(ParseError::PairsOutOfStep.at(goal.line)),
            _ => Ok(()),
        }
    }
}

fn paired(start: Piece, goal: &Piece) -> Piece {
    Piece { goal: Some(goal.text.as_str().into()), ..start }
}

/// What is nothing like a board may stand for a whole pair. Every later board would then get a wrong goal.
fn check_is_half(half: &Piece, context: &Context) -> Result<()> {
    let cells = context.cells(&half.text);
    let is_half = half.label.is_some()
        || cells.len() >= 4 && (cells.has_blank() || context.resembles_board(&cells));
    if is_half { Ok(()) } else { Err(ParseError::PairsOutOfStep.at(half.line)) }
}
