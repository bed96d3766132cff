//! The public API, as another program sees it. It is the same with and without the `cli` feature.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use laststone::*;

#[test]
fn values_can_be_shared_between_threads_and_a_solver_can_be_sent() {
    fn shared<T: Send + Sync + Clone + std::fmt::Debug + 'static>() {}
    shared::<(Rules, Position, Move, Int, Solution, GameTree)>();
    shared::<(Budget, Limit, Error, Words, TreeOptions)>();

    let mut solver = Solver::new(&Rules::parse("kayles").unwrap());
    let asked = std::thread::spawn(move || solver.solve(&"10^30".parse().unwrap(), 1));
    // 10^30 is 4 modulo Kayles's period of 12.
    assert_eq!(asked.join().unwrap().grundy, Some(Int::from(1)));
}

#[test]
fn a_position_prints_as_it_is_read() {
    for text in ["5", "(3, 4, 5)", "(12, 345)", "(0, 100000000000000000000)"] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
    }
}

#[test]
fn an_error_has_a_place_and_a_fix() {
    let error = Rules::parse("take 1,2; lsat loses").unwrap_err();
    assert_eq!(error.span(), Some(10..14));
    assert!(error.to_string().contains("last"), "{error}");
    assert!(Position::new([-1]).is_err());
}

#[test]
fn a_cancelled_search_is_unknown_and_says_why() {
    let budget = Budget::default().cancel_on(Arc::new(AtomicBool::new(true)));
    let rules = Rules::parse("take 1..3; no repeat").unwrap();
    let solution = Solver::with_budget(&rules, budget).solve(&"1e9".parse().unwrap(), 1);
    assert_eq!((solution.outcome, solution.limit), (Outcome::Unknown, Some(Limit::Cancelled)));
}

#[test]
fn the_perfect_player_takes_exactly_the_promised_number_of_moves() {
    let mut solver = Solver::new(&Rules::parse("nim; last loses").unwrap());
    let mut position = Position::new([1, 3, 5, 6]).unwrap();
    let promised = solver.solve(&position, 0).plies;
    let mut made = 0;
    while let Some(best) = solver.best_move(&position).unwrap() {
        position = position.after(&best);
        made += 1;
    }
    assert_eq!(promised, Some(made));
}
