//! The structure of a PDF file.

mod bidi;
mod content;
mod objects;
mod subset;

use std::collections::BTreeMap;

use pdf_writer::{Finish, Rect, TextStr};

use self::content::PageContent;
use self::objects::Objects;
use crate::Paper;
use crate::page::Page;

/// The whole file. It holds no date and no random identifier, so it is the same every time.
pub(crate) fn document(title: &str, paper: Paper, pages: &[Page]) -> Vec<u8> {
    let mut objects = Objects::new();
    let [catalog, tree, info] = objects.reserve();
    let bounds = paper.bounds();

    // A page adds to the fonts the characters that it uses, so the fonts are written last.
    let mut subsets = BTreeMap::new();
    let mut kids = Vec::new();
    for page in pages {
        let mut canvas = PageContent::new(bounds.height, &mut subsets);
        page.draw(&mut canvas, paper);
        let [id, contents] = objects.reserve();
        objects.compressed(contents, &canvas.content.finish(), |_| {});
        let media_box = Rect::new(0.0, 0.0, bounds.width, bounds.height);
        objects.pdf.page(id).parent(tree).media_box(media_box).contents(contents);
        kids.push(id);
    }
    let fonts: Vec<_> =
        subsets.values().map(|subset| (subset.name(), subset.embed(&mut objects))).collect();

    let mut pdf = objects.pdf;
    let mut root = pdf.pages(tree);
    root.count(kids.len() as i32).kids(kids);
    root.resources().fonts().pairs(fonts);
    root.finish();
    pdf.catalog(catalog).pages(tree);
    let title = if title.is_empty() { "Sudoku" } else { title };
    pdf.document_info(info).title(TextStr(title)).producer(TextStr("xdoku"));
    pdf.finish()
}
