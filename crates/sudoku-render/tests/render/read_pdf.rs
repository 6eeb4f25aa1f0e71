//! Just enough of a PDF reader to get each page's text through the fonts' own tables.

use std::collections::HashMap;

use itertools::Itertools;
use miniz_oxide::inflate::decompress_to_vec_zlib;

/// A file with each byte as the character of that number, so that it can be searched as text.
pub struct Pdf(String);

impl Pdf {
    pub fn new(bytes: &[u8]) -> Self {
        Self(bytes.iter().copied().map(char::from).collect())
    }

    /// What follows a key, up to the end of the line, everywhere that it occurs.
    pub fn values(&self, key: &str) -> Vec<&str> {
        self.0.lines().filter_map(|line| line.trim_start().strip_prefix(key)).collect()
    }

    /// The title in the document's properties.
    pub fn title(&self) -> String {
        match string(self.values("/Title ")[0]).as_slice() {
            [0xfe, 0xff, wide @ ..] => utf16(wide),
            ascii => String::from_utf8(ascii.to_vec()).unwrap(),
        }
    }

    /// For each page, the pieces of text in the order that they are drawn.
    pub fn pages(&self) -> Vec<Vec<String>> {
        let mut fonts = HashMap::new();
        let mut read = |content: String| {
            let (mut font, mut pieces) = ("", Vec::new());
            for line in content.lines() {
                if line.ends_with(" Tf") {
                    font = line.split_inclusive(' ').next().unwrap();
                } else if let Some(codes) = line.strip_suffix(" Tj") {
                    let table = fonts.entry(font.to_owned()).or_insert_with(|| self.table(font));
                    pieces.push(string(codes).chunks(2).map(|code| &*table[code]).collect());
                }
            }
            pieces
        };
        self.values("/Contents ").into_iter().map(|page| read(self.stream(page))).collect()
    }

    /// The text that each of a font's codes stands for.
    fn table(&self, font: &str) -> HashMap<Vec<u8>, String> {
        let font = self.values(font).into_iter().find(|value| value.ends_with(" 0 R")).unwrap();
        let (_, reference) = self.object(font).split_once("/ToUnicode ").unwrap();
        let table = self.stream(reference);
        let pairs = table.lines().filter_map(|line| line.split_inclusive("> ").collect_array());
        let pairs = pairs.filter(|&[code, text]| (code, text) != ("<0000> ", "<ffff>"));
        pairs.map(|[code, text]| (string(code.trim()), utf16(&string(text)))).collect()
    }

    /// The rest of the file, from the object that a reference names.
    fn object(&self, reference: &str) -> &str {
        let number = reference.split(' ').next().unwrap();
        self.0.split_once(&format!("\n{number} 0 obj\n")).unwrap().1
    }

    fn stream(&self, reference: &str) -> String {
        let (_, data) = self.object(reference).split_once("stream\n").unwrap();
        let (data, _) = data.split_once("\nendstream").unwrap();
        let data: Vec<_> = data.chars().map(|byte| byte as u8).collect();
        Self::new(&decompress_to_vec_zlib(&data).unwrap()).0
    }
}

/// The bytes of a string, which is `<hexadecimal>` or `(escaped)`.
fn string(written: &str) -> Vec<u8> {
    let number = |digits: &str, radix| u8::from_str_radix(digits, radix).unwrap();
    let mut rest = &written[1..written.len() - 1];
    let mut bytes = Vec::new();
    while !rest.is_empty() {
        let (byte, len) = match rest.as_bytes() {
            _ if written.starts_with('<') => (number(&rest[..2], 16), 2),
            [b'\\', b'0'..=b'7', ..] => (number(&rest[1..4], 8), 4),
            &[b'\\', escaped, ..] => match b"btn.fr".iter().position(|&name| name == escaped) {
                Some(offset) => (8 + offset as u8, 2),
                None => (escaped, 2),
            },
            plain => (plain[0], 1),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
    bytes
}

fn utf16(bytes: &[u8]) -> String {
    let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(u16::from_be_bytes).collect();
    String::from_utf16(&units).unwrap()
}
