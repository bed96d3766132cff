//! The page's files, built into the program.

use crate::ask::Reply;

macro_rules! files {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../web/page/", $name)))),*]
    };
}

const FILES: &[(&str, &str)] = &files!(
    "index.html",
    "style.css",
    "play.css",
    "lesson.css",
    "tree.css",
    "table.css",
    "main.js",
    "ask.js",
    "engine.js",
    "state.js",
    "address.js",
    "taps.js",
    "dom.js",
    "errors.js",
    "progress.js",
    "form.js",
    "downloads.js",
    "play.js",
    "board.js",
    "hints.js",
    "lesson.js",
    "picture.js",
    "present.js",
    "tree.js",
    "table.js",
    "cells.js"
);

pub(super) fn file(path: &str) -> Option<Reply> {
    let wanted = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
    let &(name, text) = FILES.iter().find(|&&(name, _)| name == wanted)?;
    let media_type = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "text/html; charset=utf-8",
    };
    Some(Reply { status: 200, media_type, body: text.into(), warnings: Vec::new() })
}
