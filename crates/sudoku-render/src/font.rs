//! The typeface, and the room that text takes in it.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unicode_bidi::{BidiClass, bidi_class};

/// The height of capitals and digits, in ems.
pub(crate) const CAP_HEIGHT: f32 = 0.729;

/// One of the two faces of DejaVu Sans that are compiled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub fn postscript_name(self) -> &'static str {
        match self {
            Self::Regular => "DejaVuSans",
            Self::Bold => "DejaVuSans-Bold",
        }
    }

    /// The TrueType file.
    pub fn file(self) -> &'static [u8] {
        match self {
            Self::Regular => dejavu::sans::regular(),
            Self::Bold => dejavu::sans::bold(),
        }
    }

    pub fn face(self) -> &'static Face<'static> {
        static FACES: LazyLock<[Face; 2]> = LazyLock::new(|| {
            [Weight::Regular, Weight::Bold]
                .map(|weight| Face::parse(weight.file(), 0).expect("the font is well formed"))
        });
        &FACES[self as usize]
    }

    /// The character's glyph. Arabic letters count as missing: they must be joined to be read, and
    /// here each character is set alone.
    pub fn glyph(self, character: char) -> Option<GlyphId> {
        self.face().glyph_index(character).filter(|_| bidi_class(character) != BidiClass::AL)
    }

    /// The characters of a text that have no glyph.
    pub fn missing(self, text: &str) -> impl Iterator<Item = char> {
        text.chars().filter(move |&character| self.glyph(character).is_none())
    }

    /// The width of a character, in ems. A missing one gets the room that an SVG viewer's own fonts
    /// will want: a square for an ideograph, and more for an emoji.
    pub fn advance(self, character: char) -> f32 {
        let face = self.face();
        match self.glyph(character).and_then(|glyph| face.glyph_hor_advance(glyph)) {
            Some(units) => f32::from(units) / f32::from(face.units_per_em()),
            None if character.is_alphabetic() => 1.0,
            None => 1.3,
        }
    }

    /// The width of a line, in ems.
    pub fn width_of(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }
}
