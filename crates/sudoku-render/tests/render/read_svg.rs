//! An SVG as a list of elements. Reading it asserts that it is well formed.

use std::collections::HashMap;

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

#[derive(Debug)]
pub struct Element {
    pub name: String,
    pub attributes: HashMap<String, String>,
    pub text: String,
}

impl Element {
    fn new(tag: &BytesStart) -> Self {
        let attributes = tag.attributes().map(Result::unwrap);
        let attributes = attributes.map(|a| (a.key.as_ref().to_owned(), a.value.into_owned()));
        let name = tag.name().as_ref().to_owned();
        Self { name, attributes: attributes.collect(), text: String::new() }
    }

    pub fn number(&self, attribute: &str) -> f32 {
        self.attributes[attribute].parse().unwrap()
    }

    pub fn has(&self, attribute: &str, value: &str) -> bool {
        self.attributes.get(attribute).is_some_and(|found| found == value)
    }

    /// A path's lines as `[x1, y1, x2, y2]`, or its rectangles as `[left, top, right, bottom]`.
    pub fn shapes(&self) -> impl Iterator<Item = [f32; 4]> {
        self.attributes["d"].split('M').skip(1).map(|shape| {
            let mut numbers = shape.split([' ', 'L', 'H', 'V', 'Z']);
            [(); 4].map(|()| numbers.next().unwrap().parse().unwrap())
        })
    }
}

/// The elements in document order, from the root.
pub fn elements(svg: &str) -> Vec<Element> {
    // The characters that XML 1.0 allows, which quick-xml does not check.
    assert!(svg.chars().all(|c| matches!(c, '\n' | ' '..='\u{fffd}' | '\u{10000}'..)));
    let (mut reader, mut elements, mut open) = (Reader::from_str(svg), Vec::new(), Vec::new());
    loop {
        let text = match reader.read_event().unwrap() {
            Event::Start(tag) => {
                assert_eq!(open.is_empty(), elements.is_empty(), "there is one root");
                open.push(elements.len());
                elements.push(Element::new(&tag));
                continue;
            }
            Event::Empty(tag) => {
                elements.push(Element::new(&tag));
                continue;
            }
            Event::End(_) => {
                open.pop();
                continue;
            }
            Event::Text(text) => String::from(&*text),
            Event::GeneralRef(name) => unescape(&format!("&{};", &*name)).unwrap().into_owned(),
            Event::Eof if open.is_empty() => return elements,
            other => panic!("unexpected {other:?}"),
        };
        if let Some(&parent) = open.last() {
            elements[parent].text += &text;
        }
    }
}

/// The elements of one kind.
pub fn all(name: &str, svg: &str) -> Vec<Element> {
    elements(svg).into_iter().filter(|element| element.name == name).collect()
}

pub fn texts(svg: &str) -> Vec<String> {
    all("text", svg).into_iter().map(|element| element.text).collect()
}
