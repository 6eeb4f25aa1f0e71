//! The part of a font that a PDF uses, and its embedding.
//!
//! Text is written in two-byte codes, one for each character rather than for each glyph. So the
//! characters that the font lacks can share one placeholder and still be copied as themselves.

use std::collections::BTreeMap;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::objects::Objects;
use crate::font::{CAP_HEIGHT, Weight};

const PLACEHOLDER: char = '□';
/// A PDF's font metrics are in thousandths of an em.
const EM: f32 = 1000.0;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

pub(super) struct Subset {
    weight: Weight,
    /// The character with each code, from 1. Code 0 is the font's own sign for a missing glyph.
    characters: Vec<char>,
    codes: BTreeMap<char, u16>,
}

impl Subset {
    pub fn new(weight: Weight) -> Self {
        Self { weight, characters: Vec::new(), codes: BTreeMap::new() }
    }

    /// What pages call the font.
    pub fn name(&self) -> Name<'static> {
        match self.weight {
            Weight::Regular => Name(b"R"),
            Weight::Bold => Name(b"B"),
        }
    }

    /// The codes of a text, whose characters join the subset.
    pub fn encode(&mut self, text: &str) -> Vec<u8> {
        text.chars().flat_map(|character| self.code(character).to_be_bytes()).collect()
    }

    fn code(&mut self, character: char) -> u16 {
        // Placeholders may take only half of the codes, which leaves enough for every real glyph.
        const PLACEHOLDER_CODES: usize = 1 << 15;
        *self.codes.entry(character).or_insert_with(|| {
            if self.characters.len() >= PLACEHOLDER_CODES && self.weight.glyph(character).is_none()
            {
                return 0;
            }
            self.characters.push(character);
            self.characters.len() as u16
        })
    }

    /// Writes the font, and returns the object that pages refer to.
    pub fn embed(&self, objects: &mut Objects) -> Ref {
        let [font, descendant, descriptor, file, glyph_map, to_unicode] = objects.reserve();
        let name = format!("{}+{}", self.tag(), self.weight.postscript_name());
        let name = Name(name.as_bytes());

        let mut composite = objects.pdf.type0_font(font);
        composite.base_font(name).encoding_predefined(Name(b"Identity-H"));
        composite.descendant_font(descendant).to_unicode(to_unicode);
        composite.finish();

        let widths = self.characters.iter().map(|&character| EM * self.weight.advance(character));
        let mut glyphs = objects.pdf.cid_font(descendant);
        glyphs.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY);
        glyphs.font_descriptor(descriptor).cid_to_gid_map_stream(glyph_map);
        glyphs.widths().consecutive(1, widths);
        glyphs.finish();

        self.describe(objects, descriptor, name, file);
        self.write_glyphs(objects, file, glyph_map);
        self.write_characters(objects, to_unicode);
        font
    }

    /// Six capitals that tell this subset from others of the same font, should files be merged.
    fn tag(&self) -> String {
        let mix = |hash: u32, &character| hash.wrapping_mul(31).wrapping_add(u32::from(character));
        let hash = self.characters.iter().fold(0, mix);
        (0..6).map(|place| char::from(b'A' + (hash / 26_u32.pow(place) % 26) as u8)).collect()
    }

    fn describe(&self, objects: &mut Objects, descriptor: Ref, name: Name, file: Ref) {
        let face = self.weight.face();
        let scale = |units: i16| EM * f32::from(units) / f32::from(face.units_per_em());
        let ttf_parser::Rect { x_min, y_min, x_max, y_max } = face.global_bounding_box();
        let stem = match self.weight {
            Weight::Regular => 90.0,
            Weight::Bold => 175.0,
        };
        let mut font = objects.pdf.font_descriptor(descriptor);
        font.name(name).flags(FontFlags::SYMBOLIC);
        font.bbox(Rect::new(scale(x_min), scale(y_min), scale(x_max), scale(y_max)));
        font.italic_angle(0.0).ascent(scale(face.ascender())).descent(scale(face.descender()));
        font.cap_height(EM * CAP_HEIGHT).stem_v(stem).font_file2(file);
    }

    /// Writes the outlines, and the table of which one each code draws.
    fn write_glyphs(&self, objects: &mut Objects, file: Ref, glyph_map: Ref) {
        let mut kept = GlyphRemapper::new();
        let mut map = vec![0, 0];
        for &character in &self.characters {
            let glyph = self.weight.glyph(character).or_else(|| self.weight.glyph(PLACEHOLDER));
            map.extend(kept.remap(glyph.unwrap_or_default().0).to_be_bytes());
        }
        let outlines = subsetter::subset(self.weight.file(), 0, &kept);
        let outlines = outlines.expect("the font is well formed, and the glyphs are its own");
        objects.compressed(file, &outlines, |stream| {
            stream.pair(Name(b"Length1"), outlines.len() as i32);
        });
        objects.compressed(glyph_map, &map, |_| {});
    }

    /// Writes the table that turns codes back into text.
    fn write_characters(&self, objects: &mut Objects, to_unicode: Ref) {
        let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        self.characters.iter().zip(1..).for_each(|(&character, code)| map.pair(code, character));
        objects.compressed(to_unicode, &map.finish(), |_| {});
    }
}
