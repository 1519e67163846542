//! Pairing boards with goals that are records by themselves. Labels say which is which, and else
//! the order does.

use super::entry::Entry;
use super::keys::{Role, unknown_keys};
use super::prose::stem;
use crate::error::{Error, ParseError, Result};

/// A record that is a board or a goal.
#[derive(Debug)]
pub(super) struct Half {
    pub(super) entry: Entry,
    pub(super) label: String,
}

#[derive(Debug, Default)]
pub(super) struct Pairs {
    order: Order,
    held: Option<Half>,
}

/// How the input has given its goals so far.
#[derive(Debug, Default)]
enum Order {
    #[default]
    Unknown,
    /// A board and then its goal.
    Alternating,
    /// The same, with a label on each goal.
    Labelled,
    /// A labelled goal, for all boards up to the next one.
    GoalFirst { goal: Entry, is_used: bool },
    /// In the board's own record.
    Whole,
}

impl Pairs {
    /// Notes a pair that is one record. Returns the board before it, if that still waited.
    pub(super) fn note_whole(&mut self) -> Option<Entry> {
        self.order = Order::Whole;
        self.finish()
    }

    pub(super) fn finish(&mut self) -> Option<Entry> {
        self.held.take().map(|half| half.entry.refused(ParseError::NoGoal))
    }

    /// A goal that no board follows may be that of the board before it, and so on upwards.
    pub(super) fn check_goal_is_used(&self) -> Result<()> {
        match &self.order {
            Order::GoalFirst { goal, is_used: false } => {
                Err(Error::BadLine { line: goal.line(), cause: ParseError::UnusedGoal })
            }
            _ => Ok(()),
        }
    }

    /// The entry that this record completes, if any.
    pub(super) fn push(&mut self, half: Half) -> Result<Option<Entry>> {
        let role = Role::of(&half.label);
        let is_start = |half: &Half| Role::of(&half.label).is_start();
        Ok(match (&mut self.order, self.held.take()) {
            (Order::Whole, _) => Some(half.entry.refused(ParseError::NoGoal)),
            (Order::Unknown | Order::GoalFirst { .. }, None) if role == Role::Goal => {
                self.check_goal_is_used()?;
                self.order = Order::GoalFirst { goal: half.entry, is_used: false };
                None
            }
            (Order::GoalFirst { goal, is_used }, _) => {
                *is_used = true;
                Some(half.entry.with_goal(goal.clone()))
            }
            // It is the board that is missing.
            (_, None) if role == Role::Goal => Some(half.entry.refused(ParseError::NoStart)),
            (_, None) => {
                self.held = Some(half);
                None
            }
            (_, Some(start)) if role == Role::Goal => {
                self.order = Order::Labelled;
                Some(start.entry.with_goal(half.entry))
            }
            (order, Some(start))
                if matches!(order, Order::Labelled) || is_start(&start) && is_start(&half) =>
            {
                self.held = Some(half);
                Some(start.entry.refused(ParseError::NoGoal))
            }
            (_, Some(start)) => {
                check_order(&start, &half)?;
                self.order = Order::Alternating;
                Some(start.entry.with_goal(half.entry))
            }
        })
    }
}

/// Refuses two records whose order alone cannot be trusted.
fn check_order(start: &Half, goal: &Half) -> Result<()> {
    for Half { entry, .. } in [start, goal] {
        // Words may stand for a whole pair, and then every later board would get a wrong goal.
        if let Err(cause @ (ParseError::Words { .. } | ParseError::NoValue { .. })) = entry.board()
        {
            return Err(Error::BadLine { line: entry.line(), cause: cause.clone() });
        }
    }
    let labels = [&start.label, &goal.label];
    if labels.iter().all(|label| !label.is_empty()) && stem(labels[0]) != stem(labels[1]) {
        let cause = unknown_keys(labels.into_iter());
        return Err(Error::BadLine { line: start.entry.line(), cause });
    }
    Ok(())
}
