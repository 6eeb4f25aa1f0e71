//! Cutting JSON of any size into its values, in bounded memory.
//!
//! This only matches brackets and quotes; whether a value is valid is for the parser to say. A value
//! that is too large to hold is copied to a temporary file, so that it can be gone through more than
//! once like any other.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use memchr::memchr2;

use crate::text::encoding::text_of;
use crate::text::error::Fault;
use crate::text::line::is_comment;
use crate::text::window::{READ_BYTES, Window, line_at};
use crate::text::{MAX_NESTING, MAX_RECORD_BYTES, ReadError};

/// The text of one value.
#[derive(Clone, Debug)]
pub(super) struct Value {
    pub line: u64,
    pub first: u8,
    /// Whether it ends before the input does.
    pub is_closed: bool,
    pub is_too_deep: bool,
    body: Body,
}

#[derive(Clone, Debug)]
enum Body {
    Held(Vec<u8>),
    Stored(Span),
}

/// A part of a temporary file.
#[derive(Clone, Debug)]
pub(super) struct Span {
    file: Option<Arc<Mutex<File>>>,
    range: Range<u64>,
}

impl Read for Span {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Some(file) = &self.file else { return Ok(0) };
        let mut file = file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.range.start))?;
        let read = (&*file).take(self.range.end - self.range.start).read(buffer)?;
        self.range.start += read as u64;
        Ok(read)
    }
}

impl Value {
    pub fn held(bytes: Vec<u8>, line: u64) -> Self {
        let mut scanner = Scanner::default();
        let (is_closed, first) = (scanner.end_in(&bytes).is_some(), bytes.first().copied());
        let is_too_deep = scanner.deepest > MAX_NESTING;
        Self { line, first: first.unwrap_or(b' '), is_closed, is_too_deep, body: Body::Held(bytes) }
    }

    /// Takes the value that a window starts with. `origin` is the span that the window reads, if any.
    pub fn take<R: Read>(window: &mut Window<R>, origin: Option<&Span>) -> io::Result<Self> {
        let (line, first, start) = (window.line(), window.bytes()[0], window.offset());
        let limit = if origin.is_some() { READ_BYTES } else { MAX_RECORD_BYTES };
        let (mut scanner, mut scanned, mut copy) = (Scanner::default(), 0, None);
        let end = loop {
            let end = scanner.end_in(&window.bytes()[scanned..]).map(|end| scanned + end);
            scanned = end.unwrap_or(window.bytes().len());
            let is_last = end.is_some() || window.ended();
            if scanned > limit || window.offset() > start {
                if origin.is_none() {
                    store(&mut copy, &window.bytes()[..scanned])?;
                }
                window.skip(std::mem::take(&mut scanned));
            }
            if is_last {
                break end;
            }
            window.grow()?;
        };
        let body = match (window.offset() - start, origin) {
            (0, _) => Body::Held(window.bytes()[..scanned].to_vec()),
            (length, Some(Span { file, range })) => {
                let start = range.start + start;
                Body::Stored(Span { file: file.clone(), range: start..start + length })
            }
            (length, None) => Body::Stored(Span {
                file: copy.map(|file| Mutex::new(file).into()),
                range: 0..length,
            }),
        };
        window.skip(scanned);
        let is_closed = end.is_some() || !matches!(first, b'[' | b'{');
        Ok(Self { line, first, is_closed, is_too_deep: scanner.deepest > MAX_NESTING, body })
    }

    pub fn len(&self) -> usize {
        match &self.body {
            Body::Held(bytes) => bytes.len(),
            Body::Stored(Span { range, .. }) => {
                (range.end - range.start).try_into().unwrap_or(usize::MAX)
            }
        }
    }

    pub fn is_container(&self) -> bool {
        matches!(self.first, b'[' | b'{')
    }

    /// The text, or its first `limit` bytes.
    pub fn start(&self, limit: usize) -> io::Result<Cow<'_, str>> {
        Ok(match &self.body {
            Body::Held(bytes) => text_of(bytes[..bytes.len().min(limit)].trim_ascii_end()),
            Body::Stored(span) => {
                let mut bytes = Vec::new();
                span.clone().take(limit as u64).read_to_end(&mut bytes)?;
                text_of(&bytes).into_owned().into()
            }
        })
    }

    /// The text, if it is within the limit on a record.
    pub fn text(&self) -> Result<Cow<'_, str>, ReadError> {
        match self.len() {
            ..=MAX_RECORD_BYTES => Ok(self.start(MAX_RECORD_BYTES)?),
            _ => Err(Fault::TooLong.at(self.line)),
        }
    }

    /// The entries of a list or an object.
    pub fn entries(&self) -> io::Result<Entries<Span>> {
        let (held, span) = match &self.body {
            Body::Held(bytes) => (Some(bytes.clone()), Span { file: None, range: 0..0 }),
            Body::Stored(span) => (None, span.clone()),
        };
        let mut window = Window::resumed(span.clone(), held, self.line);
        window.fill(1)?;
        window.skip(1);
        let closer = if self.first == b'[' { b']' } else { b'}' };
        Ok(Entries { origin: span.file.is_some().then_some(span), window, closer: Some(closer) })
    }
}

fn store(copy: &mut Option<File>, bytes: &[u8]) -> io::Result<()> {
    let mut write = || match copy {
        Some(file) => file.write_all(bytes),
        None => copy.insert(tempfile::tempfile()?).write_all(bytes),
    };
    write().map_err(|cause| {
        io::Error::new(cause.kind(), format!("a large JSON value needs a temporary file: {cause}"))
    })
}

/// A value in a list, or in an object with its name.
pub(super) struct Entry {
    pub name: Option<String>,
    pub value: Value,
}

/// The values up to a closing bracket, or else up to the end of the input.
pub(super) struct Entries<R> {
    pub window: Window<R>,
    pub closer: Option<u8>,
    pub origin: Option<Span>,
}

impl<R: Read> Entries<R> {
    /// The first byte of the next entry; `None` once the closing bracket has been passed.
    pub fn peek(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match skip_punctuation(&mut self.window, b',')? {
                Some(b'#' | b'/' | b'`') if starts_with_comment(&mut self.window)? => {
                    self.window.skip(line_at(self.window.bytes(), 0).1);
                }
                None if self.closer.is_some() => return Err(cut_off(self.window.line())),
                closer @ Some(_) if closer == self.closer => {
                    self.window.skip(1);
                    self.closer = None;
                    return Ok(None);
                }
                first => return Ok(first),
            }
        }
    }

    pub fn next(&mut self) -> Result<Option<Entry>, ReadError> {
        let (is_object, mut name) = (self.closer == Some(b'}'), None);
        if self.peek()?.is_none() {
            return Ok(None);
        } else if is_object {
            let key = Value::take(&mut self.window, self.origin.as_ref())?;
            let unnamed = || Fault::Syntax("JSON", "expected a field's name".into()).at(key.line);
            name = Some(serde_json::from_str(&key.text()?).map_err(|_| unnamed())?);
            skip_punctuation(&mut self.window, b':')?.ok_or_else(|| cut_off(key.line))?;
        }
        Ok(Some(Entry { name, value: Value::take(&mut self.window, self.origin.as_ref())? }))
    }
}

pub(super) fn cut_off(line: u64) -> ReadError {
    Fault::Syntax("JSON", "it ends inside a list or an object".into()).at(line)
}

fn starts_with_comment<R: Read>(window: &mut Window<R>) -> io::Result<bool> {
    window.fill(READ_BYTES)?;
    let (line, _) = line_at(&window.bytes()[..window.bytes().len().min(READ_BYTES)], 0);
    Ok(line.len() < READ_BYTES && is_comment(&text_of(line)))
}

/// Skips white space and `punctuation`, and returns the byte after them.
fn skip_punctuation<R: Read>(window: &mut Window<R>, punctuation: u8) -> io::Result<Option<u8>> {
    loop {
        window.fill(1)?;
        let is_filler = |&&byte: &&u8| byte.is_ascii_whitespace() || byte == punctuation;
        match window.bytes().iter().take_while(is_filler).count() {
            0 => return Ok(window.bytes().first().copied()),
            length => window.skip(length),
        }
    }
}

/// Finds where a value ends, in text that comes a piece at a time. No string goes on past its line.
#[derive(Default)]
pub(super) struct Scanner {
    depth: usize,
    deepest: usize,
    has_begun: bool,
    is_in_string: bool,
    is_escaped: bool,
}

impl Scanner {
    /// How much of the next piece belongs to the value, if it ends there.
    pub fn end_in(&mut self, bytes: &[u8]) -> Option<usize> {
        let mut at = 0;
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            let has_begun = std::mem::replace(&mut self.has_begun, true);
            match byte {
                _ if self.is_escaped => self.is_escaped = false,
                b'\\' if self.is_in_string => self.is_escaped = true,
                b'"' | b'\n' | b'\r' if self.is_in_string => {
                    self.is_in_string = false;
                    if self.depth == 0 {
                        return Some(at);
                    }
                }
                _ if self.is_in_string => {
                    let rest = &bytes[at..];
                    let rest = &rest[..memchr2(b'"', b'\\', rest).unwrap_or(rest.len())];
                    at += memchr2(b'\n', b'\r', rest).unwrap_or(rest.len());
                }
                b'"' => self.is_in_string = true,
                b'[' | b'{' => {
                    self.depth += 1;
                    self.deepest = self.deepest.max(self.depth);
                }
                b']' | b'}' if self.depth == 1 => return Some(at),
                b']' | b'}' if self.depth > 1 => self.depth -= 1,
                b']' | b'}' | b',' | b'\n' | b'\r' if self.depth == 0 => {
                    return Some(at - usize::from(has_begun));
                }
                _ => {}
            }
        }
        None
    }
}
