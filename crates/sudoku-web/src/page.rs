//! The page's files, which are compiled in.

use axum::Router;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::routing::get;

/// Each file's path on the server, and its text.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("/", $name), include_str!(concat!("../page/", $name)))),*]
    };
}

const INDEX: (&str, &str) = ("/", include_str!("../page/index.html"));

const FILES: &[(&str, &str)] = files![
    "api.js",
    "assist.js",
    "bookmark.js",
    "drawing.js",
    "editing.js",
    "feedback.js",
    "icon.svg",
    "keys.js",
    "main.js",
    "model/address.js",
    "model/constraints.js",
    "model/examples.js",
    "model/game.js",
    "model/puzzle.js",
    "model/tools.js",
    "requests.js",
    "store.js",
    "style/board.css",
    "style/card.css",
    "style/controls.css",
    "style/layout.css",
    "style/theme.css",
    "view/board.js",
    "view/card.js",
    "view/controls.js",
    "view/dom.js",
    "view/draw-bar.js",
    "view/export-dialog.js",
    "view/generate-dialog.js",
    "view/keypad.js",
    "view/looks.js",
    "view/marks.js",
    "view/open-dialog.js",
    "view/report.js",
    "view/rule-fields.js",
    "view/rules-dialog.js",
    "view/stepper.js",
    "view/theme.js",
    "view/words.js",
];

pub(crate) fn routes() -> Router {
    FILES.iter().chain([&INDEX]).fold(Router::new(), |router, &(path, text)| {
        // The files of two versions must not be mixed after an upgrade.
        let headers = [(CONTENT_TYPE, media_type(path)), (CACHE_CONTROL, "no-cache")];
        router.route(path, get((headers, text)))
    })
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/html; charset=utf-8",
    }
}
