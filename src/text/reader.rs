//! From a stream of bytes to boards, in bounded memory.

use std::io::{ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::parser::{Entry, Parser};
use super::{ParseError, Spelling};
use crate::error::{Error, Result};
use crate::puzzle::Shape;

const MAX_LINE: usize = 4096;
const BUFFER: usize = 1 << 17;

/// Reads boards in any form that people type, from UTF-8 or from UTF-16 with a byte-order mark.
///
/// Each item is the boards that one read completed, so a board that has arrived is never held back
/// for more input. A bad board is an [`Entry`] too. An `Err` is the last item: a failed read, a
/// line of more than 4,096 bytes, or a wrong count or size at the head of the input.
///
/// ```
/// use slidebase::BoardReader;
///
/// let input = "3\n4 1 8\n7 3 6\n0 5 2\n\n[[1,2,3],[4,5,6],[7,x,8]]\n";
/// let entries = BoardReader::new(input.as_bytes(), None).collect::<Result<Vec<_>, _>>()?.concat();
/// assert_eq!(entries[0].board(), Ok(&"418736052".parse()?));
/// assert_eq!(entries[1].line(), 6);
/// # Ok::<(), slidebase::Error>(())
/// ```
#[derive(Debug)]
pub struct BoardReader<R> {
    input: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// The bytes at the start of the buffer that are a line without its end.
    unfinished: usize,
    /// The last line ended with a carriage return, to which a line feed would belong.
    after_return: bool,
    line: u64,
    parser: Parser,
    judge_file: Option<bool>,
    /// How the input ended, once it has. The error waits behind the last boards.
    end: Option<Option<Error>>,
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of this shape, or else of the shape of the first.
    pub fn new(input: R, shape: Option<Shape>) -> Self {
        Self {
            input: DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input),
            buffer: vec![0; BUFFER],
            unfinished: 0,
            after_return: false,
            line: 0,
            parser: Parser::new(shape),
            judge_file: None,
            end: None,
        }
    }

    /// As [`Self::new`], for input whose first line is never a count or a size.
    pub fn without_heading(input: R, shape: Option<Shape>) -> Self {
        Self { parser: Parser::headless(shape), ..Self::new(input, shape) }
    }

    /// Whether the input is a file of UVa 10073: a count, then 3x2x2 boards. This is settled when
    /// the first item has been read.
    pub fn is_judge_file(&self) -> bool {
        self.judge_file == Some(true)
    }

    /// Reads once, and parses each line that is then complete. Returns whether input goes on.
    fn read_more(&mut self) -> Result<bool> {
        let read = match self.input.read(&mut self.buffer[self.unfinished..]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(true),
            read => read.map_err(Error::system("read the input"))?,
        };
        let filled = &self.buffer[..self.unfinished + read];
        let last_end = filled.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'));
        let complete = if read == 0 { filled.len() } else { last_end.map_or(0, |end| end + 1) };

        let mut start = 0;
        let ends = memchr::memchr2_iter(b'\n', b'\r', &filled[..complete]);
        for end in ends.chain((read == 0).then_some(complete)) {
            let (bytes, ending) = (&filled[start..end], filled.get(end));
            if !(self.after_return && bytes.is_empty() && ending == Some(&b'\n')) {
                self.line += 1;
                within_limit(bytes.len(), self.line)?;
                self.parser.push(self.line, &String::from_utf8_lossy(bytes))?;
            }
            (start, self.after_return) = (end + 1, ending == Some(&b'\r'));
        }
        self.unfinished = filled.len() - complete;
        within_limit(self.unfinished, self.line + 1)?;
        self.buffer.copy_within(complete..complete + self.unfinished, 0);
        if read == 0 {
            self.parser.finish()?;
        }
        Ok(read > 0)
    }
}

fn within_limit(len: usize, line: u64) -> Result<()> {
    if len > MAX_LINE {
        return Err(Error::BadLine { line, cause: ParseError::LineTooLong { limit: MAX_LINE } });
    }
    Ok(())
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = Result<Vec<Entry>>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parser.entries.is_empty() && self.end.is_none() {
            self.end = match self.read_more() {
                Ok(true) => None,
                outcome => Some(outcome.err()),
            };
        }
        let parser = &mut self.parser;
        let Some(first) = parser.entries.first() else {
            return self.end.as_mut()?.take().map(Err);
        };
        // Bad boards fix no shape, but a judge's file is in letters.
        let in_letters = first.spelling() == Spelling::Letters;
        let is_uva = parser.shape.map_or(in_letters, |shape| shape == Shape::UVA);
        self.judge_file.get_or_insert(parser.count.is_some() && is_uva);
        let next = Vec::with_capacity(parser.entries.len());
        Some(Ok(std::mem::replace(&mut parser.entries, next)))
    }
}
