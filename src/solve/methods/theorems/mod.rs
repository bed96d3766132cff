//! Games that one theorem settles in normal play, at any size. One file holds a theorem's
//! recognition, judgement, moves and reason, and [`THEOREMS`] lists it.

mod euclid;
mod fibonacci;
mod gaps;
mod kit;
mod lasker;
mod moore;
mod share;
mod staircase;
mod wythoff;

pub(crate) use self::kit::Theorem;
pub(in crate::solve) use self::kit::times_golden;
use crate::Rules;
use crate::rules::clauses::Clauses;
use crate::solve::method::Method;

const THEOREMS: &[fn(&Clauses) -> Option<Theorem>] = &[
    euclid::recognise,
    fibonacci::recognise,
    gaps::recognise,
    lasker::recognise,
    moore::recognise,
    share::recognise,
    staircase::recognise,
    wythoff::recognise,
];

impl Theorem {
    pub(in crate::solve) fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        if rules.meaning().misere { None } else { Some(Theorem::of(rules)?.method) }
    }

    /// The theorem about the game that has these rules' moves.
    pub fn of(rules: &Rules) -> Option<Theorem> {
        let clauses = rules.clauses()?;
        THEOREMS.iter().find_map(|recognise| recognise(&clauses))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::phrase::Phrase;
    use crate::rules::Kind;
    use crate::rules::named::NAMED_GAMES;

    /// The rules' family, and their theorem's name and its words for the moves.
    fn game(text: &str) -> (Kind, Option<[Option<Phrase>; 2]>) {
        let rules = Rules::literal(text).unwrap();
        let theorem = Theorem::of(&rules).map(|it| [Some(it.method.name().1), it.moves]);
        (rules.meaning().kind.clone(), theorem)
    }

    fn is_known(text: &str) -> bool {
        !matches!(game(text), (Kind::Independent | Kind::Linked | Kind::Other, None))
    }

    #[test]
    fn typed_out_rules_are_the_games_they_mean() {
        for (name, typed) in [
            ("nim", "take 1..n"),
            ("nim", "move x -> y for y in 0..x-1"),
            ("take 1,2", "0.33"),
            ("take 1,2", "move h -> h-1; -2"),
            ("take 1..3", "take any if k <= 3"),
            ("take 1,3", "take 1..4 if k%2 == 1"),
            ("take 1,5", "take 5,2,1 if k%2 == 1"),
            ("wythoff", "move y,x -> x-j,y-j for j in any; take 1..n"),
            ("wythoff", "nim; move a,b -> a-k,b-k for k in 1..max(a,b) if k <= b"),
            ("lasker", "move p -> p-q,q for q in 1..p/2; nim"),
            ("euclid", "move x,y -> x,y-x*m for m in 1..y/x"),
            ("staircase", "move l,r -> k+l,r-k for k in 1..r; ordered"),
            ("fibonacci", "take 1..prev+prev; opening: take any if k < n"),
            ("moore 2", "nim; move a,b -> a-i,b-j for j in 1..b for i in 1..a"),
            ("kayles", "move n -> i,n-k-i for k in 1,2 for i in 0..n-k"),
            ("officers", "take 1 if n > 1; move n -> i,n-1-i for i in 1..n-2"),
            ("grundy", "move n -> a,n-a for a in 1..(n-1)/2"),
            ("lasker", "nim; 4.0"),
        ] {
            assert_eq!(game(typed), game(name), "{typed}");
            assert!(is_known(name), "{name}");
        }
    }

    #[test]
    fn any_further_clause_takes_the_theorem_away() {
        let names = NAMED_GAMES.map(|game| game.name);
        for name in names.into_iter().chain(["moore 2", "take 1,2"]) {
            assert!(is_known(name), "{name}");
            for more in [
                "no repeat",
                "no repeat own",
                "no repeat heap",
                "pass",
                "once: take 5",
                "first: take 5",
                "opening: add 1",
                "divide 2",
                "take 1..total/2",
                "win if total == 1",
                "draw if total == 0",
            ] {
                assert!(!is_known(&format!("{name}; {more}")), "{name}; {more}");
            }
            // A name that says how the game ends takes no prefix.
            for prefix in ["second", "opening", "once"].iter().filter(|_| name != "marienbad") {
                assert!(!is_known(&format!("{prefix}: {name}")), "{prefix}: {name}");
            }
        }
    }

    #[test]
    fn near_misses_are_not_mistaken_for_known_games() {
        for typed in [
            "take any; move a,b -> a-k,b-k for k in 2..a",
            "take any; move a,b -> a-k,b-k for k in 1..a-1",
            "take any; move a,b -> a-k,b-k for k in 0..a",
            "take any; move n -> i,n-i for i in 0..n",
            "move a,b -> a-k*b,b for k in 1..a",
            "move a,b -> a+k,b-k for k in 1..b",
            "opening: take any; take 1..2*prev",
            "take 1..n-1",
            "take 1,2; take n/2 if n%2 == 0",
            "move n -> n-k for k in 0..2",
            "opening: move n -> n-k for k in 1..n-1; take 1..2*prev",
        ] {
            assert!(!is_known(typed), "{typed}");
        }
    }
}
