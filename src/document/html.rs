//! Writes a document as one printable HTML file, with its pictures inline.

use super::Document;
use crate::explain::lesson::{Block, columns};

const STYLE: &str = "\
body { font: 16px/1.55 'DejaVu Sans', Verdana, sans-serif; color: #222; background: #fff;
  max-width: 52em; margin: 2em auto; padding: 0 1em; overflow-wrap: break-word }
h1 { font-size: 1.6em; line-height: 1.25 }
h2 { font-size: 1.2em; margin: 1.6em 0 .5em }
h1, h2, p:has(+ figure, + table, + ul, + pre, + .answer) { break-after: avoid }
.motto { font-weight: bold; background: #f0f0f0; border: 1px solid; border-radius: .4em; padding: .5em 1em }
figcaption { color: #555; font-size: .85em }
h1.page { break-before: right; margin-top: 2em }
figure { margin: 1em 0; text-align: center }
figure, tr, pre, .answer, .motto { break-inside: avoid }
svg { max-width: 100%; height: auto }
table { border-collapse: collapse; margin: 1em 0 }
th, td { border-bottom: 1px solid #ccc; padding: .3em .8em; text-align: left }
th { background: #f0f0f0 }
pre { font-family: 'DejaVu Sans Mono', monospace; line-height: 1.3; overflow-x: auto }
.answer div { height: 2.1em; border-bottom: 1px solid #aaa }
@page { size: A4; margin: 15mm }
@media print {
  body { font-size: 10pt; line-height: 1.4; max-width: none; margin: 0; padding: 0 }
  h1.page { margin-top: 0 }
  h2, p, ul, figure, table { margin: .55em 0 }
  th, td { padding: .1em .5em }
  svg { max-height: 230mm; zoom: .72 }
}
";

fn element(tag: &str, text: &str) -> String {
    format!("<{tag}>{}</{tag}>", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// An element with this tag for each of the texts.
fn elements(tag: &str, texts: &[String]) -> String {
    texts.iter().map(|text| element(tag, text)).collect()
}

fn markup(block: &Block) -> String {
    match block {
        Block::Page(title) => format!("<h1 class=\"page\">{}</h1>", escaped(title)),
        Block::Heading(text) => element("h2", text),
        Block::Paragraph { text } => element("p", text),
        Block::Motto { text } => format!("<p class=\"motto\">{}</p>", escaped(text)),
        Block::Numbered { number, text } => format!("<p><b>{number}.</b> {}</p>", escaped(text)),
        Block::Figure(_) => String::new(),
        Block::List { items } => format!("<ul>{}</ul>", elements("li", items)),
        Block::Table { header, rows } => {
            let header = elements("th", header);
            let body: String =
                rows.iter().map(|row| format!("<tr>{}</tr>\n", elements("td", row))).collect();
            format!("<table><thead><tr>{header}</tr></thead><tbody>\n{body}</tbody></table>")
        }
        Block::Columns { places, rows, totals } => {
            element("pre", &columns(places, rows, totals).join("\n"))
        }
        Block::Picture(picture) => format!(
            "<figure>\n{}{}</figure>",
            picture.svg,
            elements("figcaption", picture.caption.as_slice())
        ),
        Block::AnswerLines(count) => {
            format!("<div class=\"answer\">{}</div>", "<div></div>".repeat(*count))
        }
    }
}

pub(super) fn write(document: &Document) -> String {
    let body: String = document.blocks.iter().map(|block| markup(block) + "\n").collect();
    let language = document.language.code();
    let title = escaped(&document.title);
    format!(
        r#"<!DOCTYPE html>
<html lang="{language}">
<head>
<meta charset="utf-8"/>
<meta name="viewport" content="width=device-width, initial-scale=1"/>
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<h1>{title}</h1>
{body}</body>
</html>
"#
    )
}
