//! A JSON document of any size as blocks of small values.

use std::collections::VecDeque;
use std::io::Read;
use std::panic::AssertUnwindSafe;

use super::board::LONGEST_BOARD;
use super::divide::{Fragment, Table};
use super::outline::{Outline, Position};
use super::value::{Entries, Scanner, Value, cut_off};
use crate::text::ReadError;
use crate::text::options::Dialect;
use crate::text::window::{READ_BYTES, Window};

/// A document that is cut off before it is this long is one malformed record.
const LONGEST_DAMAGED: usize = 1024;

pub(in crate::text) struct Document<R> {
    /// The values at the top, or those of a long list there.
    top: Entries<R>,
    /// The parts of a large value that are still to come, the next last.
    open: Vec<Table>,
    /// What has been read ahead. An error here is only ever handed on, so a panic cannot spoil it.
    ahead: AssertUnwindSafe<VecDeque<Result<Fragment, ReadError>>>,
}

impl<R: Read> Document<R> {
    pub fn new(window: Window<R>) -> Self {
        let top = Entries { window, closer: None, origin: None };
        Self { top, open: Vec::new(), ahead: AssertUnwindSafe::default() }
    }

    /// The first values, which stay to be taken.
    pub fn first_fragments(
        &mut self,
        count: usize,
        dialect: &Dialect,
    ) -> impl Iterator<Item = &Fragment> {
        while self.ahead.len() < count
            && self.ahead.back().is_none_or(Result::is_ok)
            && let Some(next) = self.next_fragment(dialect).transpose()
        {
            self.ahead.push_back(next);
        }
        self.ahead.iter().flatten()
    }

    /// About a block's worth of values; none at the end of the input.
    pub fn next_fragments(&mut self, dialect: &Dialect) -> Result<Vec<Fragment>, ReadError> {
        let (mut fragments, mut size) = (Vec::new(), 0);
        while size < READ_BYTES {
            match self.ahead.pop_front().or_else(|| self.next_fragment(dialect).transpose()) {
                Some(Ok(fragment)) => {
                    size += fragment.len();
                    fragments.push(fragment);
                }
                Some(Err(error)) if fragments.is_empty() => return Err(error),
                // The values before an error are handed on first.
                error => {
                    self.ahead.extend(error);
                    break;
                }
            }
        }
        Ok(fragments)
    }

    /// The next value that is one row, or that is small enough for a block to divide.
    fn next_fragment(&mut self, dialect: &Dialect) -> Result<Option<Fragment>, ReadError> {
        loop {
            let next = match self.open.last_mut() {
                Some(table) => table.next()?,
                None => self.next_at_top(dialect)?,
            };
            match next {
                None if self.open.pop().is_none() => return Ok(None),
                None => {}
                Some(small) if small.len() <= READ_BYTES / 16 => return Ok(Some(small)),
                Some(large) => match large.divide(dialect)? {
                    Some(tables) => self.open.extend(tables.into_iter().rev()),
                    None if large.value.is_too_deep => return Ok(Some(large)),
                    None => return large.value.text().map(drop).map(|()| Some(large.clone())),
                },
            }
        }
    }

    fn next_at_top(&mut self, dialect: &Dialect) -> Result<Option<Fragment>, ReadError> {
        loop {
            let is_in_list = self.top.closer.is_some();
            match self.top.peek()? {
                None if is_in_list => {}
                None => return Ok(None),
                Some(b'[') if !is_in_list && self.starts_long_sequence(dialect)? => {
                    self.top.window.skip(1);
                    self.top.closer = Some(b']');
                }
                Some(_) => {
                    let value = Value::take(&mut self.top.window, None)?;
                    if !value.is_closed
                        && !value.is_too_deep
                        && (is_in_list || value.len() > LONGEST_DAMAGED)
                    {
                        return Err(cut_off(self.top.window.line()));
                    }
                    let position = if is_in_list { Position::Entry } else { Position::Document };
                    return Ok(Some(Fragment::new(value, position)));
                }
            }
        }
    }

    /// Whether the list that comes next is too long to be a board and starts with a row. The rest are
    /// then rows too, and can be handed on as they come.
    fn starts_long_sequence(&mut self, dialect: &Dialect) -> Result<bool, ReadError> {
        let window = &mut self.top.window;
        window.fill(LONGEST_BOARD + 1)?;
        let start = &window.bytes()[..window.bytes().len().min(LONGEST_BOARD + 1)];
        if Scanner::default().end_in(start).is_some() || start.len() <= LONGEST_DAMAGED {
            return Ok(false);
        }
        let first = Value::held(start.to_vec(), 1).entries()?.next().ok().flatten();
        let Some(first) = first.map(|entry| entry.value).filter(|it| it.first == b'[') else {
            return Ok(true);
        };
        let outline = Outline::of(&first, Position::Entry, dialect)?;
        Ok(!outline.holds_several() && outline.content.is_readable())
    }
}
