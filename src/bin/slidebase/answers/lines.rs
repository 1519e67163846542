//! A program's output, a line at a time, in bounded memory.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, bail};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::flaw::Flaw;

const MAX_LINE: usize = 1 << 20;
/// Even empty lines must end.
const MAX_EMPTY_LINES: u64 = 1 << 29;

pub struct OutputLines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    bytes: Vec<u8>,
    /// The line that was read last, without white space at its end.
    line: String,
    is_held: bool,
    /// Empty lines that were read past, and come before that one.
    put_back: u64,
    after_return: bool,
    max_line: usize,
}

impl<R: Read> OutputLines<R> {
    /// A byte-order mark is skipped, and believed unless the text must be plain.
    pub fn new(input: R, is_plain: bool) -> Self {
        let text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .bom_sniffing(!is_plain)
            .build(input);
        let input = BufReader::with_capacity(1 << 16, text);
        Self {
            input,
            bytes: Vec::new(),
            line: String::new(),
            is_held: false,
            put_back: 0,
            after_return: false,
            max_line: MAX_LINE,
        }
    }

    /// The same, with another limit on the bytes of a line.
    pub fn with_max_line(self, max_line: usize) -> Self {
        Self { max_line, ..self }
    }

    pub fn peek(&mut self) -> Result<Option<&str>> {
        if self.put_back > 0 {
            return Ok(Some(""));
        }
        self.is_held = self.is_held || self.read()?;
        Ok(self.is_held.then_some(&self.line))
    }

    /// The line that [`Self::peek`] gave.
    pub fn take(&mut self) -> &str {
        if self.put_back > 0 {
            self.put_back -= 1;
            return "";
        }
        if std::mem::take(&mut self.is_held) { &self.line } else { "" }
    }

    /// The first line that is not empty, without taking any.
    pub fn first_filled(&mut self) -> Result<Option<&str>> {
        self.put_back = self.skip_empty()?;
        Ok(self.is_held.then_some(&self.line))
    }

    /// Returns their number.
    pub fn skip_empty(&mut self) -> Result<u64> {
        for skipped in 0..MAX_EMPTY_LINES {
            if self.peek()? != Some("") {
                return Ok(skipped);
            }
            self.take();
        }
        bail!(Flaw::Other("the output is a flood of empty lines".to_owned()))
    }

    /// Reads up to any line end, and returns whether there was a line.
    fn read(&mut self) -> Result<bool> {
        self.bytes.clear();
        if std::mem::take(&mut self.after_return) && self.input.fill_buf()?.starts_with(b"\n") {
            self.input.consume(1);
        }
        let mut has_ended = false;
        while !has_ended && let buffer @ [_, ..] = self.input.fill_buf()? {
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            let len = end.unwrap_or(buffer.len());
            self.bytes.extend_from_slice(&buffer[..len]);
            (has_ended, self.after_return) = (end.is_some(), buffer.get(len) == Some(&b'\r'));
            self.input.consume(len + usize::from(has_ended));
            if self.bytes.len() > self.max_line {
                bail!(Flaw::Other(format!(
                    "a line is longer than the limit of {} MiB",
                    self.max_line >> 20
                )));
            }
        }
        self.line.clear();
        if !self.bytes.is_empty() {
            self.line += String::from_utf8_lossy(&self.bytes).trim_end();
        }
        Ok(has_ended || !self.bytes.is_empty())
    }
}
