//! `laststone explain`

use std::path::PathBuf;

use serde::Serialize;

use super::{Console, Destination, GameArgs, Status};
use crate::api::explain::{Handout, Options};
use crate::api::{Answer, ExplainStarts, Format, Order, Setting};
use crate::document::Document;
use crate::{Error, phrase, say};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone explain "take 1,2; last loses" 5 --players Dog,Elephant
  laststone explain "take 1,2; last loses" 5 -o lesson.pdf
  laststone explain "take 1..3; last loses" 21 --pieces matches --slides -o slides.pdf
  laststone explain "nim; last loses" 1 3 5 7 --lang pl
  laststone explain "add 1; multiply 2; win if total >= 22" 8
  laststone explain "+1; *2; win if total >= 77" 7 1..69 --lang ru"#)]
pub(super) struct Explain {
    #[command(flatten)]
    game: GameArgs,
    /// Write the lesson with its pictures: .html, .pdf, .md or .txt
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The format, for standard output or a file with no such ending: html, pdf, md or txt
    #[arg(long, value_name = "NAME")]
    format: Option<String>,
    #[command(flatten)]
    options: Options,
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Result<Status, Error> {
        let path = self.output.as_deref();
        let named = self.format.as_deref();
        let file = Destination::with_format(path, named, Document::FORMATS, console)?;
        self.options.admit(file.as_ref().map(|(format, _)| *format))?;
        if file.is_none() && self.options.style.is_some() {
            let error = Error::new(phrase!("error-needs-picture", option = "style"));
            return Err(error.hint(phrase!("hint-needs-handout")));
        }
        if self.game.has_ranges() {
            let request: ExplainStarts =
                self.game.request(|game| game.starts(&Order::default()), &self.options, console)?;
            let mut answer = request.run(&console.budget)?;
            return match file {
                Some((format, file)) => hand_out(answer, format, &file, None, console),
                None => console.print(&mut answer),
            };
        }
        let mut request = self.game.request(Setting::position, &self.options, console)?;
        if !console.json {
            request.options.moves = Some(0);
        }
        let Some((format, file)) = file else {
            return console.print(&mut request.run(&console.budget)?);
        };
        let answer = request.illustrate(&console.budget)?;
        let verdict =
            request.words.verdict(&request.start, answer.explained.solved.solution.value());
        hand_out(answer, format, &file, Some(verdict), console)
    }
}

fn hand_out<Found: Serialize>(
    mut answer: Answer<Found>,
    format: Format,
    file: &Destination,
    verdict: Option<String>,
    console: &mut Console,
) -> Result<Status, Error>
where
    Answer<Found>: Handout,
{
    if console.spares(file, answer.limit()) {
        return console.print(&mut answer);
    }
    match format {
        Format::Markdown => file.write_document(&answer.document(), format, console)?,
        _ => file.write(|out| answer.write(format, out, &console.budget))?,
    }
    let written = say!(console.words, "handout-written", path = file.name());
    console.confirm(&mut answer, file, &verdict.into_iter().chain([written]).collect::<Vec<_>>())
}
