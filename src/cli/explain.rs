//! `laststone explain`

use std::io::Write;
use std::path::PathBuf;

use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::output::Destination;
use crate::document::Format;
use crate::explain::lesson::Lesson;
use crate::explain::lesson::handout::Handout;
use crate::explain::say;
use crate::json::explain::ExplainAnswer;
use crate::json::solve::SolveAnswer;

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
    /// With --json, list at most this many winning moves
    #[arg(long, value_name = "N", default_value_t = 100)]
    moves: usize,
}

impl Explain {
    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let (mut solver, position) = self.game.position(console)?;
        let (path, named) = (self.output.as_deref(), self.format.as_deref());
        let file = Destination::with_format(path, named, &Format::ENDINGS, console)?;
        let listed = if console.json { self.moves } else { 0 };
        let mut solution = solver.solve(&position, listed.max(Lesson::MOVES_NAMED));
        let words = &console.words;
        let file = file.map(|file| (file, Handout::new(&mut solver, words, &position, &solution)));
        let lesson = (console.json || file.is_none())
            .then(|| Lesson::new(&mut solver, words, &position, &solution));
        let budget = solver.release();
        if let Some(((format, destination), handout)) = &file {
            destination.write(&handout.document(words).render(*format, &budget)?)?;
        }
        if let Some(lesson) = lesson.as_ref().filter(|_| console.json) {
            solution.keep_moves(listed);
            let solved = SolveAnswer::new(solver.rules(), &position, &solution);
            console.print_json(&ExplainAnswer::new(solved, lesson))?;
        } else if let Some(((_, file), _)) = file.as_ref().filter(|((_, file), _)| !file.is_dash())
        {
            console.say_rules(solver.rules(), Some(position.heaps().len()))?;
            let Console { words, out, .. } = console;
            writeln!(out, "{}", words.verdict(&position, solution.value()))?;
            writeln!(out, "{}", say!(words, "handout-written", path = file.name()))?;
        } else if let Some(lesson) = lesson {
            console.out.write_all(lesson.text(Console::width()).as_bytes())?;
        }
        Ok(Status::from_limit(solution.limit))
    }
}
