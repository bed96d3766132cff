//! `laststone solve`

use std::io::Write;
use std::path::PathBuf;

use super::batch::Batch;
use super::console::Console;
use super::failure::{Failure, Status};
use super::game::GameArgs;
use super::verify;
use crate::Solver;
use crate::json::solve::SolveAnswer;
use crate::rules::batch::Reader;

#[derive(Debug, clap::Args)]
#[command(after_help = r#"Examples:
  laststone solve "take 1,2; last loses" 5
  laststone solve nim 3 4 5 --json
  laststone solve "take 1..1000000000" 1e18
  laststone solve nim --batch positions.txt"#)]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameArgs,
    /// List at most this many winning moves
    #[arg(long, value_name = "N", default_value_t = 100)]
    moves: usize,
    /// Answer a position a line from this file; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "heaps")]
    batch: Option<PathBuf>,
    /// Read heaps from only these columns of the batch, by heading or number, such as a,b or 2,3 or 2..
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "batch")]
    columns: Vec<String>,
    /// Verify this file from `laststone quotient -o`, and use its quotient
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
}

impl Solve {
    fn adopt(&self, solver: &mut Solver, console: &Console) -> Result<Option<Status>, Failure> {
        self.certificate.as_ref().map_or(Ok(None), |path| verify::adopt(path, solver, console))
    }

    pub fn run(&self, console: &mut Console) -> Result<Status, Failure> {
        if let Some(path) = &self.batch {
            let (mut solver, context) = self.game.without_heaps(console)?;
            if let Some(status) = self.adopt(&mut solver, console)? {
                return Ok(status);
            }
            let reader = Reader::new(solver.rules(), context, &self.columns, solver.budget());
            return Batch::new(solver, self.moves, console).run(path, reader);
        }
        let (mut solver, position) = self.game.position(console)?;
        if let Some(status) = self.adopt(&mut solver, console)? {
            return Ok(status);
        }
        let solution = solver.solve(&position, self.moves);
        if console.json {
            console.print_json(&SolveAnswer::new(solver.rules(), &position, &solution))?;
        } else {
            console.say_rules(solver.rules(), Some(position.heaps().len()))?;
            for line in console.words.solution(&position, &solution) {
                writeln!(console.out, "{line}")?;
            }
        }
        Ok(Status::from_limit(solution.limit))
    }
}
