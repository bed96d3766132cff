//! `laststone solve`

use std::io::{self, Write};
use std::path::PathBuf;

use super::batch::{Batch, Voice};
use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::verify;
use crate::batch::{Cases, Form, Reader};
use crate::explain::say;
use crate::json::solve::{SolveAnswer, SolveQuestion};
use crate::json::table::Field;
use crate::{Position, Solution, Solver};

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone solve "take 1,2; last loses" 5
  laststone solve nim 3 3 3 --all-moves --json
  laststone solve "take 1..1000000000" 1e18
  laststone solve nim --batch positions.txt
  laststone solve nim --batch input.txt --cases counted --say first,second"#)]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// List at most this many winning moves [default: 100, or 100000 with --all-moves]
    #[arg(long, value_name = "N")]
    moves: Option<usize>,
    /// List every winning move, also those that mirror another
    #[arg(long)]
    all_moves: bool,
    /// Compute only these: outcome, plies, class, blunder, grundy, moves
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    fields: Vec<String>,
    /// Answer a position a line from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    batch: Option<PathBuf>,
    /// Read heaps from only these columns of the batch, by heading or number, such as a,b or 2,3 or 2..
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "batch")]
    columns: Vec<String>,
    /// Read the batch as contest input: the number of cases, then for each a count and that many
    /// heaps (counted), or N heaps
    #[arg(long, value_name = "counted|N", requires = "batch", conflicts_with = "columns")]
    cases: Option<String>,
    /// Answer the batch with these words, such as first,second
    #[arg(long, value_name = "WIN,LOSS[,DRAW]", requires = "batch", allow_hyphen_values = true)]
    say: Option<String>,
    /// Verify this file from `laststone quotient -o`, and use its quotient
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Solve {
    fn adopt(&self, solver: &mut Solver, console: &Console) -> Result<Option<Status>, Failure> {
        self.certificate.as_ref().map_or(Ok(None), |path| verify::adopt(path, solver, console))
    }

    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        let read = |names: &[String]| {
            SolveQuestion::read(names, self.moves, self.all_moves, &console.words)
        };
        if let Some(path) = &self.batch {
            // A line of text has the outcome alone, unless more is asked for.
            let is_brief = self.fields.is_empty() && !console.json;
            let outcome = [Field::Outcome.name().to_owned()];
            let question = read(if is_brief { &outcome } else { &self.fields })?;
            let (voice, cases) = (Voice::new(self.say.as_deref())?, self.cases.as_deref());
            let form =
                cases.map(Cases::parse).transpose()?.map_or(Form::Rows(&self.columns), Form::Cases);
            let (mut solver, context) = self.game.without_heaps(console)?;
            if let Some(status) = self.adopt(&mut solver, console)? {
                return Ok(status);
            }
            let reader = Reader::new(solver.rules(), context, form, solver.budget());
            return Batch::new(solver, question, voice, console).run(path, reader);
        }
        let question = read(&self.fields)?;
        let (mut solver, position) = self.game.position(console)?;
        if let Some(status) = self.adopt(&mut solver, console)? {
            return Ok(status);
        }
        let (mut solution, blunder) = question.solve(&mut solver, &position);
        if console.json {
            let answer = SolveAnswer::new(solver.rules(), &position, &solution);
            console.print_json(&answer.asked_by(&question, blunder))?;
        } else {
            let has = |field| question.fields.contains(&field);
            solution.plies.take_if(|_| !has(Field::Plies) && !has(Field::Class));
            solution.grundy.take_if(|_| !has(Field::Grundy));
            console.say_rules(solver.rules(), Some(position.heaps().len()))?;
            report(&position, &solution, blunder, console)?;
        }
        Ok(Status::from_limit(solution.limit))
    }
}

fn report(
    position: &Position,
    solution: &Solution,
    blunder: Option<bool>,
    console: &mut Console,
) -> io::Result<()> {
    let Console { words, out, .. } = console;
    let blunder = blunder.map(|found| match found {
        true => say!(words, "solution-blunder"),
        false => say!(words, "solution-no-blunder"),
    });
    let mut verdict = words.solution(position, solution).into_iter().chain(blunder);
    verdict.try_for_each(|line| writeln!(out, "{line}"))?;
    // No limit can take the outcome back now, however long the list of moves.
    out.flush()?;
    let mut rest = words.winning_moves(position, solution).chain(words.proof(solution));
    rest.try_for_each(|line| writeln!(out, "{line}"))
}
