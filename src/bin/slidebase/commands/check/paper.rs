//! One output under judgement: the contestant's, or the jury's.

use std::io::{self, ErrorKind};
use std::path::Path;

use anyhow::{Context, Result};

use crate::files::{self, Input};
use crate::sheet::{Flaw, Layout, Sheet};

pub struct Paper {
    name: String,
    /// Absent once nothing more is to be read from it.
    sheet: Option<Sheet<Input>>,
    pub flaw: Option<Flaw>,
    /// The sorted board's case that an extra line may have been meant for.
    pub doubt: Option<usize>,
}

impl Paper {
    pub fn absent() -> Self {
        Self { name: String::new(), sheet: None, flaw: None, doubt: None }
    }

    /// The jury's answers, unless the file has none.
    pub fn of_jury(path: &Path, layout: Layout) -> Result<Self> {
        let mut paper = Self::new(path, files::open(path)?, layout)?;
        if paper.read(|sheet| Ok(sheet.first_filled()?.is_none()))? == Some(true) {
            paper.close();
        }
        Ok(paper)
    }

    /// A missing output is the contestant's fault, and any other failure to open it is ours.
    pub fn of_contestant(path: &Path, layout: Layout) -> Result<Self> {
        let is_missing = |error: &anyhow::Error| {
            error.downcast_ref::<io::Error>().is_some_and(|error| {
                [ErrorKind::NotFound, ErrorKind::IsADirectory].contains(&error.kind())
            })
        };
        match files::open(path).and_then(|input| Self::new(path, input, layout)) {
            Err(error) if is_missing(&error) => Ok(Self {
                flaw: Some(Flaw::Other(format!("no readable output: {error:#}"))),
                ..Self::absent()
            }),
            paper => paper,
        }
    }

    fn new(path: &Path, input: Input, layout: Layout) -> Result<Self> {
        let sheet = Some(Sheet::new(input, layout));
        let mut paper = Self { name: path.display().to_string(), sheet, ..Self::absent() };
        paper.read(Sheet::allow_headings)?;
        Ok(paper)
    }

    /// Appends the next answer to `text`, if there is one. Returns the case in doubt before it.
    pub fn next_answer(
        &mut self,
        is_empty: bool,
        text: &mut String,
    ) -> Result<Option<Option<usize>>> {
        self.read(|sheet| {
            let doubt = sheet.doubt;
            *text += sheet.next_answer(is_empty)?;
            Ok(doubt)
        })
    }

    pub fn finish(&mut self) -> Result<()> {
        self.doubt = self.sheet.as_ref().and_then(|sheet| sheet.doubt);
        self.read(Sheet::finish).map(drop)
    }

    pub fn close(&mut self) {
        self.sheet = None;
    }

    /// A flaw ends the reading, and is kept for the ruling.
    fn read<T>(&mut self, step: impl FnOnce(&mut Sheet<Input>) -> Result<T>) -> Result<Option<T>> {
        match self.sheet.as_mut().map(step).transpose().map_err(anyhow::Error::downcast) {
            Ok(value) => Ok(value),
            Err(Ok(flaw)) => {
                (self.sheet, self.flaw) = (None, Some(flaw));
                Ok(None)
            }
            Err(Err(error)) => Err(error).with_context(|| format!("cannot read {}", self.name)),
        }
    }
}
