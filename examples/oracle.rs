//! Judges every move of a position, plays the game out, and draws its strategy.
//!
//!     cargo run --example oracle -- "take 1,2; last loses" 5 > strategy.svg

use std::error::Error;

use laststone::{Budget, Position, Rules, Solver, TreeOptions, View, Words};

/// Drawn games can go on for ever, and a position can have more moves than anyone would read.
const MOST_MOVES: usize = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let rules: Rules = arguments.next().as_deref().unwrap_or("nim").parse()?;
    let start: Position = arguments.next().as_deref().unwrap_or("1, 2, 4").parse()?;

    let budget = Budget::default();
    let mut solver = Solver::with_budget(&rules, budget.clone());
    eprintln!("{rules}, from {start}: {} for the mover", solver.outcome(&start));

    for legal in rules.moves(&start, MOST_MOVES, &budget)? {
        eprintln!("  {legal}: {} for the opponent", solver.outcome(&start.after(&legal)));
    }

    eprintln!("Best play:");
    let mut position = start.clone();
    for _ in 0..MOST_MOVES {
        let Some(best) = solver.best_move(&position)? else { break };
        position = position.after(&best);
        eprintln!("  {best}, leaving {position}");
    }

    let mut options = TreeOptions::default();
    options.view = View::Strategy;
    println!("{}", solver.tree(&start, &options).to_svg(&Words::default()));
    Ok(())
}
