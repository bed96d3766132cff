//! Labels many positions, a line each on standard input, and says how long that took. It is the
//! baseline of the Python package's benchmark.
//!
//!     printf '3 4\n5 5\n' | cargo run --profile dist --example label -- "take 1..3; no repeat"

use std::error::Error;
use std::time::Instant;

use laststone::{Budget, Outcome, Position, Rules, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let rules: Rules = std::env::args().nth(1).as_deref().unwrap_or("nim").parse()?;
    let text = std::io::read_to_string(std::io::stdin())?;
    let positions: Vec<Position> = text.lines().map(str::parse).collect::<Result<_, _>>()?;
    let solver = || Solver::with_budget(&rules, Budget::default().timeout(None)).without_lengths();

    let started = Instant::now();
    let mut judge = solver();
    let won = positions.iter().filter(|position| judge.outcome(position) == Outcome::Win).count();
    println!("{won} won positions, in {} seconds", started.elapsed().as_secs_f64());

    let started = Instant::now();
    let mut judge = solver();
    let moves = positions.iter().map(|position| judge.solve(position, 1000).winning_moves.len());
    let moves: usize = moves.sum();
    println!("{moves} winning moves, in {} seconds", started.elapsed().as_secs_f64());
    Ok(())
}
