//! A proof by an automaton as files for the Walnut prover: the automaton, and commands that prove it again.
//!
//! The commands define the moves from the rules themselves, so nothing of our own automata is trusted.
//!
//! Before its version 7, Walnut has no comments, and reads up to the next `;` or `:`. So the comments come last,
//! and have neither sign.

mod formulas;
mod steps;

use self::formulas::{Formulas, powers_name};
use self::steps::quantified;
use super::names::stage_names;
use crate::rules::{Comparison, Expr, Item, Var};
use crate::solve::formal::{AutomatonProof, Moves, Numeration, Obstacle};
use crate::{Int, Outcome, join};

/// Walnut's constants are 32-bit, and a few of them may be added up.
const LARGEST_CONSTANT: i64 = 1 << 28;

pub(crate) struct Walnut {
    pub commands: String,
    /// The name that the automaton's file must have, and its text.
    pub automaton: (String, String),
}

/// One family of moves as a predicate.
struct Predicate {
    /// As in `$game_move1(a,x)`.
    call: String,
    /// The variables for the numbers that the move changes.
    new: Vec<String>,
    to: usize,
    /// The numbers of the position that it leaves, each one a variable.
    leaves: Vec<Expr>,
}

struct Writer<'a> {
    proof: &'a AutomatonProof,
    /// What the names of all the definitions begin with.
    prefix: String,
    /// As in `msd_2`.
    system: String,
    /// The names of a position's locals, and after them those for the numbers that a move leaves.
    names: Vec<String>,
    lines: Vec<String>,
    notes: Vec<String>,
}

/// A name that Walnut reads as one: it keeps `A`, `E` and `I` for quantifiers.
fn identifier(stem: &str) -> String {
    let spelt = |letter: char| {
        if letter.is_ascii_alphanumeric() || letter == '_' {
            letter.to_string()
        } else {
            format!("_{:x}", u32::from(letter))
        }
    };
    let name: String = stem.chars().map(spelt).collect();
    let is_fit =
        name.starts_with(|first: char| first.is_ascii_alphabetic() && !"AEI".contains(first));
    if is_fit { name } else { format!("game_{name}") }
}

fn is_impossible(moves: &Moves) -> bool {
    Expr::all(moves.conditions.clone()).constant().is_some_and(|value| value.is_zero())
}

impl Writer<'_> {
    fn automaton_name(&self) -> String {
        format!("{}_outcomes", self.prefix)
    }

    fn test(&self, test: &Expr) -> String {
        Formulas { names: self.names.clone() }.test(test)
    }

    fn command(&mut self, kind: &str, name: &str, formula: &str) {
        self.lines.push(format!("{kind} {}_{name} \"?{} {formula}\";", self.prefix, self.system));
    }

    /// Begins a new group of commands, which the `note` is about.
    fn group(&mut self, note: &str) {
        self.lines.push(String::new());
        self.notes.push(note.to_owned());
    }

    /// That the automaton gives this outcome to the position of a `stage` with these `numbers`.
    fn has(&self, outcome: Outcome, stage: usize, numbers: &[Expr]) -> String {
        let AutomatonProof { model, reads, .. } = self.proof;
        let own = &model.stages[stage].numbers;
        let index = |local: &usize| match own.iter().position(|number| number == local) {
            Some(at) => format!("[{}]", numbers[at].text(&self.names)),
            None => "[0]".to_owned(),
        };
        let phase = if model.stages.len() > 1 { format!("[{stage}]") } else { String::new() };
        format!(
            "{}{}{phase}=@{}",
            self.automaton_name(),
            join(reads.iter().map(index), ""),
            outcome as u8
        )
    }

    /// Defines the `moves`, as the family with this `number`.
    fn define(&mut self, moves: &Moves, number: usize) -> Predicate {
        let first_new = self.proof.model.heap_count + 2;
        let mut names = self.proof.model.names(moves.loops.len());
        let mut tests = moves.conditions.clone();
        let mut new = Vec::new();
        let mut leaves = Vec::new();
        for (at, left) in moves.leaves.iter().enumerate() {
            if matches!(left, Expr::Var(Var::Local(local)) if *local < first_new) {
                leaves.push(left.clone());
                continue;
            }
            tests.push(Expr::local(names.len()).is(Comparison::Equal, left.clone()));
            new.push(self.names[first_new + at].clone());
            names.push(self.names[first_new + at].clone());
            leaves.push(Expr::local(first_new + at));
        }
        // Walnut takes a predicate's arguments in the order of their names. A variable that cancels out
        // is none of them, so each is mentioned once more.
        let test = Expr::all(tests);
        let is_used = |local: &usize| *local == 0 || test.uses(&|var| var == Var::Local(*local));
        let mut arguments: Vec<String> =
            (0..first_new).filter(is_used).map(|local| names[local].clone()).collect();
        let mentions = join(arguments.iter().map(|name| format!("{name}>=0 & ")), "");
        arguments.extend(new.iter().cloned());
        arguments.sort();
        let loops: Vec<String> = moves.loops.iter().map(|&local| names[local].clone()).collect();
        let formula = quantified('E', &loops, Formulas { names }.test(&test));
        self.command("def", &format!("move{number}"), &(mentions + &formula));
        let call = format!("${}_move{number}({})", self.prefix, join(arguments, ","));
        Predicate { call, new, to: moves.to, leaves }
    }

    /// Defines each family of moves. They are listed by their stage.
    fn define_all(&mut self) -> Vec<Vec<Predicate>> {
        let model = &self.proof.model;
        let mut all_moves: Vec<Vec<Predicate>> = Vec::new();
        let mut count = 0;
        for (index, stage) in model.stages.iter().enumerate() {
            all_moves.push(Vec::new());
            // A predicate that is plainly false would have no arguments in Walnut.
            for moves in stage.families.iter().filter(|moves| !is_impossible(moves)) {
                count += 1;
                let phases = if model.stages.len() > 1 {
                    format!(", from phase {index} to {}", moves.to)
                } else {
                    String::new()
                };
                self.notes
                    .push(format!("move{count} is of the clause \"{}\"{phases}.", moves.clause));
                let predicate = self.define(moves, count);
                all_moves[index].push(predicate);
            }
        }
        all_moves
    }

    fn automaton(&self) -> String {
        let automaton = &self.proof.automaton;
        let mut lines = vec![join(automaton.heaps.iter().map(|_| &self.system), " ")];
        // Walnut wants no state for misspelt numbers, and no gap where it was. It is the last.
        let states = automaton.transitions.iter().enumerate();
        for (state, row) in states.filter(|(state, _)| !automaton.is_dead(*state)) {
            lines.push(format!(
                "\n{state} {}",
                automaton.outputs[state].unwrap_or(Outcome::Unknown) as u8
            ));
            let steps =
                automaton.letters.iter().zip(row).filter(|(_, to)| !automaton.is_dead(**to));
            lines.extend(steps.map(|(digits, to)| format!("{} -> {to}", join(digits, " "))));
        }
        join(lines, "\n") + "\n"
    }
}

/// The bases of the powers that the `tests` ask about. It fails at a constant that Walnut cannot read.
fn bases<'a>(tests: impl Iterator<Item = &'a Expr>) -> Result<Vec<Int>, Obstacle> {
    let mut waiting: Vec<&Expr> = tests.collect();
    let mut bases = Vec::new();
    while let Some(expr) = waiting.pop() {
        match expr {
            Expr::Number(number) if number.abs() > LARGEST_CONSTANT => {
                return Err(Obstacle::TooLarge(number.abs()));
            }
            Expr::In(_, set) => {
                bases.extend(set.iter().flat_map(Item::exprs).filter_map(Expr::constant))
            }
            _ => {}
        }
        waiting.extend(expr.operands());
    }
    bases.sort();
    bases.dedup();
    Ok(bases)
}

impl Walnut {
    /// The names in the files begin with the `stem`.
    pub fn new(proof: &AutomatonProof, stem: &str) -> Result<Walnut, Obstacle> {
        let AutomatonProof { model, automaton, claim, .. } = proof;
        let system = match automaton.digits {
            Numeration::Base(base) => format!("msd_{base}"),
            Numeration::Fibonacci => "msd_fib".into(),
            Numeration::Pell => "msd_pell".into(),
        };
        let mut names = model.names(0);
        names.truncate(model.heap_count + 2);
        names.extend((1..=names.len()).map(|number| format!("x{number}")).collect::<Vec<_>>());
        names.push("top".into());
        let mut writer = Writer {
            proof,
            prefix: identifier(stem),
            system,
            names,
            lines: Vec::new(),
            notes: super::heading(&model.rules),
        };
        let file = writer.automaton_name() + ".txt";

        writer.notes.extend([
            format!("Copy {file} to Walnut's folder \"Word Automata Library\", and run the commands above."),
            "The automaton is right if every eval says TRUE.".into(),
            format!("It reads {}, and gives the outcome for the player to move.", join(&automaton.heaps, ", ")),
            "That is 0 for a win, 1 for a loss, 2 for a draw, and 3 where it does not say.".into(),
        ]);
        for (index, name) in
            stage_names(model).iter().enumerate().filter(|_| model.stages.len() > 1)
        {
            writer.notes.push(format!("In phase {index}, {}.", name.meaning));
        }

        // A claim in other digits than the automaton's is left out, as it is no part of the proof.
        let claim = claim.as_ref().map(|(starts, loses)| (Expr::all(starts.clone()), loses));
        let claim = claim.filter(|(starts, loses)| {
            automaton.digits.fits(loses) && automaton.digits.fits(starts)
        });
        let tests = model.exprs().chain(claim.iter().flat_map(|(starts, loses)| [starts, *loses]));
        for base in bases(tests)? {
            let zeros = "0".repeat(automaton.digits.digits(&base).len() - 1);
            writer.lines.push(format!(
                "reg {} {} \"0*1({zeros})*\";",
                powers_name(&base),
                writer.system
            ));
        }

        let all_moves = writer.define_all();
        writer.prove(&all_moves);
        if let Some((starts, loses)) = claim {
            writer.group("solved says that the formula holds at exactly the starts that lose.");
            let has = |outcome| writer.has(outcome, 0, &proof.start);
            let formula = format!(
                "{} => ((~{}) & ({} <=> {}))",
                writer.test(&starts),
                has(Outcome::Unknown),
                has(Outcome::Loss),
                writer.test(loses),
            );
            let formula = quantified('A', &writer.names[..model.heap_count], formula);
            writer.command("eval", "solved", &formula);
        }
        let notes = writer
            .notes
            .iter()
            .map(|note| format!("# {}\n", note.replace("; ", ". ").replace(':', ",")));
        let commands = format!("{}\n\n{}", join(&writer.lines, "\n"), join(notes, ""));
        Ok(Walnut { commands, automaton: (file, writer.automaton()) })
    }

    /// Both files as one, for where no file can lie beside another. The automaton is in comments.
    pub fn in_one_text(&self) -> String {
        let (file, text) = &self.automaton;
        let lines = text.lines().map(|line| format!("# {line}").trim_end().to_owned() + "\n");
        format!(
            "{}\n# The file {file} has the rest, without the signs of a comment.\n{}",
            self.commands,
            join(lines, "")
        )
    }
}
