//! A page of the manual in Markdown → roff.
//!
//! It knows what those pages use: headings, paragraphs, lists, tables, blocks of code, and within a
//! line code, bold and links.

use roff::{Inline, Roff, bold, italic, line_break, roman};

/// Adds the text to the current section of `page`. Its title is left out, and its headings become
/// subsections.
pub(super) fn append(page: &mut Roff, markdown: &str) {
    let mut lines = markdown.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        if line.is_empty() || line.starts_with("# ") {
            continue;
        }
        if line.starts_with("##") {
            page.control("SS", [line.trim_start_matches(['#', ' '])]);
        } else if line.starts_with("```") {
            verbatim(page, lines.by_ref().take_while(|line| !line.starts_with("```")));
        } else if line.starts_with('|') {
            let _dashes = lines.next();
            let headings = cells(line);
            while let Some(row) = lines.next_if(|line| line.starts_with('|')) {
                table_row(page, &headings, &cells(row));
            }
        } else {
            let mut text = line.to_owned();
            while let Some(more) = lines.next_if(|line| continues_paragraph(line)) {
                text.push(' ');
                text.push_str(more.trim_start());
            }
            match text.strip_prefix("- ") {
                Some(item) => page.control("IP", [r"\(bu", "2"]).text(inlines(item)),
                None => page.control("PP", []).text(inlines(&text)),
            };
        }
    }
}

/// Adds lines that are to keep their breaks and spaces.
pub(super) fn verbatim<'a>(page: &mut Roff, lines: impl Iterator<Item = &'a str>) {
    page.control("PP", []).control("nf", []);
    for line in lines {
        page.text([roman(line)]);
    }
    page.control("fi", []);
}

fn continues_paragraph(line: &str) -> bool {
    !line.is_empty() && !["- ", "|", "```", "#"].iter().any(|start| line.starts_with(start))
}

fn cells(row: &str) -> Vec<String> {
    let inner = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    inner.split(" | ").map(|cell| cell.trim().replace(r"\|", "|")).collect()
}

/// A terminal is too narrow for the tables, so a row is its first cell with the others indented
/// below. If those are several, each is labelled with its heading.
fn table_row(page: &mut Roff, headings: &[String], cells: &[String]) {
    let Some((term, others)) = cells.split_first() else { return };
    let mut meaning = Vec::new();
    for (heading, cell) in headings.iter().skip(1).zip(others) {
        if !meaning.is_empty() {
            meaning.push(line_break());
        }
        if heading != "Meaning" && heading != "Words" {
            meaning.push(roman(format!("{heading}: ")));
        }
        meaning.extend(inlines(cell));
    }
    page.control("TP", []).text(inlines(term)).text(meaning);
}

/// Code is set in bold, as manual pages set what is typed literally, and emphasis in italics.
fn inlines(text: &str) -> Vec<Inline> {
    let mut inlines = Vec::new();
    let mut rest = text;
    while let Some(start) = rest.find(['`', '*', '[']) {
        let (plain, marked) = rest.split_at(start);
        let (inline, after) = markup(marked).unwrap_or_else(|| (roman(&marked[..1]), &marked[1..]));
        inlines.extend([roman(plain), inline]);
        rest = after;
    }
    inlines.push(roman(rest));
    inlines.retain(|inline| *inline != roman(""));
    inlines
}

/// The code, emphasis or link with which `text` begins, and what follows it.
fn markup(text: &str) -> Option<(Inline, &str)> {
    if let Some(inner) = text.strip_prefix('`') {
        let (code, rest) = inner.split_once('`')?;
        return Some((bold(code), rest));
    }
    if let Some(inner) = text.strip_prefix("**") {
        let (stressed, rest) = inner.split_once("**")?;
        return Some((italic(stressed), rest));
    }
    let (label, inner) = text.strip_prefix('[')?.split_once(']')?;
    let (target, rest) = inner.strip_prefix('(')?.split_once(')')?;
    let file = target.split_once('#').map_or(target, |(file, _)| file);
    let label = label.replace('`', "");
    let shown = if file.is_empty() {
        label
    } else if file.contains("://") {
        format!("{label} ({target})")
    } else {
        format!("{label} (see docs/{file})")
    };
    Some((roman(shown), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_block_becomes_roff() {
        let markdown = "# Title\n\nOne `a*b` and\n**two** [x] [y](#y).\n\n## Two words\n\n\
            | Rule | Why | Meaning |\n|---|---|---|\n| `a \\| b` | [so](z.md#q) | or |\n\n\
            - first\n  item\n- second\n\n```\n.dot\n\n```\n";
        let mut page = Roff::new();
        append(&mut page, markdown);
        let expected = r#".PP
One \fBa*b\fR and \fItwo\fR [x] y.
.SS "Two words"
.TP
\fBa | b\fR
Why: so (see docs/z.md)
.br
or
.IP \(bu 2
first item
.IP \(bu 2
second
.PP
.nf
\&.dot

.fi
"#;
        assert_eq!(page.to_roff(), expected);
    }
}
