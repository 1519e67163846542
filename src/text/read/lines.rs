//! From a stream of bytes to numbered lines, in bounded memory.

use std::io::{ErrorKind, Read};

use crate::error::{Error, ParseError, Result};
use crate::system::encoding::{Decoded, decoded};

pub(super) const MAX_LINE: usize = 4096;
/// A JSON list or object may hold a whole file.
pub(super) const MAX_DOCUMENT: usize = 1 << 24;
const CHUNK: usize = 1 << 17;

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: Decoded<R>,
    buffer: Vec<u8>,
    /// The bytes at the start of the buffer that are a line without its end.
    unfinished: usize,
    /// The last line ended with a carriage return, to which a line feed would belong.
    after_return: bool,
    number: u64,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input = decoded(input);
        Self { input, buffer: vec![0; CHUNK], unfinished: 0, after_return: false, number: 0 }
    }

    /// Reads once, and gives `take` each line that is then complete. Returns whether input goes on.
    pub(super) fn read(&mut self, mut take: impl FnMut(u64, &str) -> Result<()>) -> Result<bool> {
        if self.unfinished > self.buffer.len() / 2 {
            self.buffer.resize(2 * self.buffer.len(), 0);
        }
        let read = match self.input.read(&mut self.buffer[self.unfinished..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            read => read.map_err(Error::system("read the input"))?,
        };
        let (filled, mut start) = (&self.buffer[..self.unfinished + read], 0);
        let ends = memchr::memchr2_iter(b'\n', b'\r', &filled[self.unfinished..])
            .map(|end| end + self.unfinished);
        for end in ends.chain((read == 0).then_some(filled.len())) {
            let (bytes, ending) = (&filled[start..end], filled.get(end));
            if !(self.after_return && bytes.is_empty() && ending == Some(&b'\n')) {
                self.number += 1;
                within_limit(bytes, self.number)?;
                // Checking text that is valid is quicker than repairing it.
                let text = str::from_utf8(bytes)
                    .map_or_else(|_| String::from_utf8_lossy(bytes), Into::into);
                take(self.number, &text)?;
            }
            (start, self.after_return) = ((end + 1).min(filled.len()), ending == Some(&b'\r'));
        }
        within_limit(&filled[start..], self.number + 1)?;
        self.unfinished = filled.len() - start;
        if start > 0 {
            self.buffer.copy_within(start..start + self.unfinished, 0);
        }
        Ok(read > 0)
    }
}

#[inline]
fn within_limit(bytes: &[u8], line: u64) -> Result<()> {
    if bytes.len() <= MAX_LINE {
        return Ok(());
    }
    let limit = if let [b'[' | b'{' | b'"', ..] = bytes.trim_ascii_start() {
        MAX_DOCUMENT
    } else {
        MAX_LINE
    };
    if bytes.len() > limit {
        return Err(Error::BadLine { line, cause: ParseError::LineTooLong { limit } });
    }
    Ok(())
}
