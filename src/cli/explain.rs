//! `laststone explain`

use std::path::PathBuf;

use super::{Console, Destination, GameArgs, Status};
use crate::api::Setting;
use crate::api::explain::Options;
use crate::document::Document;
use crate::{Error, say};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone explain "take 1,2; last loses" 5 --players Dog,Elephant
  laststone explain "take 1,2; last loses" 5 -o lesson.pdf
  laststone explain "take 1,5,6" 30
  laststone explain "nim; last loses" 1 3 5 7 --lang pl
  laststone explain "add 1; multiply 2; win if total >= 22" 8"#)]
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
        let mut request = self.game.request(Setting::position, &self.options, console)?;
        if !console.json {
            request.options.moves = Some(0);
        }
        let (path, named) = (self.output.as_deref(), self.format.as_deref());
        let Some((format, file)) =
            Destination::with_format(path, named, Document::FORMATS, console)?
        else {
            return console.print(&mut request.run(&console.budget)?);
        };
        let (mut answer, words) = (request.illustrate(&console.budget)?, &request.words);
        file.write(|out| answer.write(format, out, &console.budget))?;
        let verdict = words.verdict(&request.start, answer.explained.solved.solution.value());
        let receipt = [verdict, say!(words, "handout-written", path = file.name())];
        console.confirm(&mut answer, &file, &receipt)
    }
}
