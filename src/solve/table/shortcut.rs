//! A table's counts, its sum and its few rows from automata, without visiting the starts.

use super::{Counts, Filter, Starts, Summary, TableQuestion};
use crate::rules::Expr;
use crate::rules::phases::{Free, Phases};
use crate::solve::Solver;
use crate::solve::answer::{Outcome, Value};
use crate::solve::automata::{Arena, Classes, Compiler, Dfa, Numeration};
use crate::solve::discovery::{Discovery, PATIENT};
use crate::solve::pattern::{Members, Product, Region};
use crate::{Error, Int, Limit, Position, Work, phrase};

/// Up to this many starts are as quickly visited. Along one heap, a visit also shows a pattern.
const FEW_STARTS: i64 = 1 << 12;
const FEW_SIZES: i64 = 1 << 18;
/// The seconds that a visit to one start takes.
pub(super) const A_VISIT: f64 = 2e-7;
/// The most rows that are listed from an automaton.
const MOST_LISTED: i64 = 1 << 22;
/// Beyond this many starts, no search is likely to give them all their classes.
const MOST_SEARCHED: i64 = 1 << 24;
/// Each ply of a class takes another round of automata.
const LONGEST_CLASS: u64 = 64;

/// What is known of a table before any start is visited.
#[derive(Default)]
pub(crate) struct Shortcut {
    pub(super) summary: Option<Summary>,
    /// The only starts that need a visit, in order, by the sizes of the heaps that vary.
    pub(super) listed: Option<Vec<Vec<Int>>>,
    pub(super) classes: Option<Classes>,
}

impl Shortcut {
    /// The most that each heap is in any row.
    pub fn highest(&self, starts: &Starts) -> Vec<Int> {
        let Some(listed) = &self.listed else { return starts.highest().heaps };
        let most = |index: usize| {
            listed.iter().map(|sizes| &sizes[index]).max().cloned().unwrap_or_default()
        };
        starts.with_sizes(&Vec::from_iter((0..starts.varying().len()).map(most))).heaps
    }

    /// The value of a start, if its class is one that was asked about, or shorter.
    pub(super) fn value(&self, start: &Position) -> Option<Value> {
        let label = self.classes.as_ref()?.values.label(|heap| &start.heaps[heap]);
        Some(Classes::value(label)).filter(|value| value.is_exact())
    }

    pub(super) fn blunder(&self, start: &Position) -> Option<bool> {
        Some(self.classes.as_ref()?.blunders.label(|heap| &start.heaps[heap]) == 1)
    }
}

/// A region, with the starts in it that exist, and those of them that pass the filters.
struct Part {
    region: Region,
    existing: Dfa,
    kept: Dfa,
}

fn is_finite(parts: &[Part], set: fn(&Part) -> &Dfa, work: &mut Work) -> Option<bool> {
    let each = parts
        .iter()
        .map(|part| Some(matches!(part.region.members(set(part), work)?, Members::Finite(_))));
    Some(each.collect::<Option<Vec<bool>>>()?.into_iter().all(|is_finite| is_finite))
}

fn total(
    parts: &[Part],
    set: impl Fn(&Part, &mut Work) -> Option<Dfa>,
    terms: &[Product],
    work: &mut Work,
) -> Option<Int> {
    parts.iter().try_fold(Int::ZERO, |sum, part| {
        Some(sum + part.region.sum(&set(part, work)?, terms, work)?)
    })
}

/// `None` if they are too many, or lie in a region that stands for others.
fn list(
    parts: &[Part],
    set: fn(&Part) -> &Dfa,
    count: &Int,
    work: &mut Work,
) -> Option<Vec<Vec<Int>>> {
    (*count <= MOST_LISTED).then_some(())?;
    let mut listed = Vec::new();
    for part in parts {
        let Members::Finite(paths) = part.region.members(set(part), work)? else { return None };
        for sizes in paths.members() {
            work.spend(32)?;
            work.hold(
                listed.len() * sizes.iter().map(|size| 64 + size.spilled_bytes()).sum::<usize>(),
            )?;
            listed.push(sizes);
        }
    }
    listed.sort();
    (Int::from(listed.len()) == *count).then_some(listed)
}

impl Solver {
    /// # Errors
    /// A range is open, and the rows are not proved to be finitely many.
    pub(crate) fn shortcut(&mut self, question: &TableQuestion) -> Result<Shortcut, Error> {
        let TableQuestion { starts, only, rows, within, .. } = question;
        if starts.is_open() {
            let is_finite = &mut None;
            return self.by_automata(question, PATIENT, is_finite).ok_or_else(|| match is_finite {
                Some(true) => self.budget.check().err().unwrap_or(Limit::Memory).into(),
                Some(false) => Error::new(phrase!("error-endless-rows"))
                    .hint(phrase!("hint-upper-bound"))
                    .in_field("heaps"),
                None => Error::new(phrase!("error-open-table"))
                    .hint(phrase!("hint-upper-bound"))
                    .in_field("heaps"),
            });
        }
        let Ok(count) = starts.count(&self.budget) else { return Ok(Shortcut::default()) };
        let is_thinned = rows.is_none() || !only.is_empty() || within.is_some();
        if !is_thinned || count <= FEW_STARTS {
            return Ok(Shortcut::default());
        }
        // A table of the heaps' values may not reach as far as a proof does.
        let needs_proof =
            self.discovery.goes_first && starts.ranges.iter().any(|range| range.high > FEW_SIZES);
        let mut found = if needs_proof { None } else { self.by_histograms(question, &count) };
        if found.is_none() && (starts.varying().len() > 1 || count > FEW_SIZES) {
            let visits = count.to_i64().map_or(f64::MAX, |count| count as f64 * A_VISIT);
            let ends = [starts.lowest(), starts.highest()]
                .map(|end| self.discovery.seconds(&end, &self.budget));
            found = self.by_automata(
                question,
                Discovery::worth(ends.into_iter().fold(visits, f64::max)),
                &mut None,
            );
        }
        Ok(found
            .or_else(|| self.by_histograms(question, &count).filter(|_| needs_proof))
            .unwrap_or_default())
    }

    fn by_histograms(&mut self, question: &TableQuestion, count: &Int) -> Option<Shortcut> {
        let TableQuestion { starts, only, rows: None, within: None, sum: None } = question else {
            return None;
        };
        only.iter().all(|filter| matches!(filter, Filter::Outcome(_))).then_some(())?;
        let loss = self.count_losses(starts)?;
        let counts = Counts { win: count - &loss, loss, ..Counts::default() };
        let asked =
            Outcome::ALL.into_iter().filter(|&outcome| question.keeps(Value::bare(outcome), None));
        let matched = asked.fold(Int::ZERO, |sum, outcome| sum + counts.of(outcome));
        let summary = Summary {
            counts,
            matched,
            pattern: self.pattern(starts, None),
            sum: None,
            limit: None,
        };
        Some(Shortcut { summary: Some(summary), ..Shortcut::default() })
    }

    fn classes(
        &self,
        question: &TableQuestion,
        numeration: Numeration,
        work: &mut Work,
    ) -> Option<Classes> {
        let moves = question.only.iter().filter_map(|filter| {
            if let Filter::Class(class) = filter { Some(class.moves) } else { None }
        });
        let plies = 2 * Some(moves.max().unwrap_or(0)).filter(|&moves| moves <= LONGEST_CLASS)? + 1;
        let phases = Phases::new(&self.rules, &question.starts.lowest(), Free::All, work)?;
        let Classes { values, blunders } =
            Arena::new(&phases.into(), numeration, work)?.classes(plies, work)?;
        Some(Classes {
            values: question.starts.fix(&values, work)?,
            blunders: question.starts.fix(&blunders, work)?,
        })
    }

    /// `is_known_finite` learns whether the rows are finitely many, if that is proved either way.
    fn by_automata(
        &mut self,
        question: &TableQuestion,
        seconds: f64,
        is_known_finite: &mut Option<bool>,
    ) -> Option<Shortcut> {
        let TableQuestion { starts, only, rows, within, sum } = question;
        let [within, sum] =
            [within, sum].map(|given| given.as_ref().map(|given| starts.spelt(given.expr())));
        let exists = Expr::And([starts.order()].into_iter().chain(within.clone()).collect());
        let exprs = Vec::from_iter([exists.clone()].into_iter().chain(sum.clone()));
        let by_class = only.iter().any(|filter| !matches!(filter, Filter::Outcome(_)));
        let by_outcome = only.iter().any(|filter| matches!(filter, Filter::Outcome(_)));

        // The classes of an open range need no outcomes, and the counts are then of its rows alone.
        let mut possible = Numeration::fitting(&exprs);
        possible.retain(|own| {
            !by_class || Numeration::fitting(self.rules.syntax().exprs()).contains(own)
        });
        let needs_outcomes = !(starts.is_open() && by_class && !by_outcome && within.is_none());
        let atlas = needs_outcomes.then(|| self.atlas(starts, &possible, seconds)).flatten();
        let numeration = atlas
            .as_ref()
            .map_or(possible.first().copied(), |atlas| atlas.numeration(&possible))?;
        let work = &mut Work::new(&Discovery::allowing(seconds, &self.budget.part(0.5)));
        let classes = (by_class && !self.search_only)
            .then(|| self.classes(question, numeration, work))
            .flatten();
        let can_filter = (atlas.is_some() || !by_outcome) && (classes.is_some() || !by_class);

        let compiler = &mut Compiler::new(numeration, work);
        let (exists, one) = (compiler.holds(&exists)?, Product::one(compiler));
        let terms = sum.as_ref().map(|sum| Product::terms(sum, compiler));
        let regions = match &atlas {
            // A class is no line, so a cycle's turns cannot stand for each other.
            Some(atlas) => {
                atlas.regions(starts, classes.is_none().then_some(&exprs[..]), numeration, work)?
            }
            None => vec![starts.region(Dfa::constant(numeration, Outcome::Unknown as i32))],
        };
        let part = |region: Region| {
            let mut kept = region.outcomes.map(
                |at| {
                    (!can_filter || question.keeps(Value::bare(Outcome::ALL[at as usize]), None))
                        .into()
                },
                work,
            )?;
            if let Some(Classes { values, blunders }) = &classes {
                let passes = |label, blunder| {
                    let own = only.iter().filter(|filter| !matches!(filter, Filter::Outcome(_)));
                    own.into_iter()
                        .any(|filter| filter.keeps(Classes::value(label), Some(blunder == 1)))
                        .into()
                };
                kept = kept.or(&values.zip(blunders, passes, work)?, work)?;
            }
            Some(Part { region, kept: kept.and(&exists, work)?, existing: exists.clone() })
        };
        let mut parts: Vec<Part> = regions.into_iter().map(part).collect::<Option<_>>()?;
        if starts.is_open() && !is_finite(&parts, |part| &part.existing, work)? {
            *is_known_finite = is_finite(&parts, |part| &part.kept, work)
                .filter(|&is_finite| is_finite || can_filter);
            (*is_known_finite)?.then_some(())?;
            parts.iter_mut().for_each(|part| part.existing = part.kept.clone());
        }
        *is_known_finite = Some(true);

        let count = |set: fn(&Part) -> &Dfa, work: &mut Work| {
            total(&parts, |part, _| Some(set(part).clone()), &one, work)
        };
        let (existing, matched) =
            (count(|part| &part.existing, work)?, count(|part| &part.kept, work)?);
        let is_summed = terms.as_ref().is_none_or(Option::is_some);
        if !(can_filter && is_summed && (atlas.is_some() || by_class && existing > MOST_SEARCHED)) {
            // The starts must be visited, but perhaps far fewer than the box has.
            let is_sparse = starts.is_open() || &existing * 8 <= starts.count(&self.budget).ok()?;
            let listed =
                is_sparse.then(|| list(&parts, |part| &part.existing, &existing, work)).flatten();
            return (listed.is_some() || !starts.is_open()).then_some(Shortcut {
                summary: None,
                listed,
                classes,
            });
        }
        let counts = Outcome::ALL.map(|outcome| {
            total(
                &parts,
                |part, work| part.region.with(outcome, work)?.and(&part.existing, work),
                &one,
                work,
            )
        });
        let [Some(win), Some(loss), Some(draw), Some(unknown)] = counts else { return None };
        let sum = match terms.flatten() {
            Some(terms) => {
                Some(Some(total(&parts, |part, _| Some(part.kept.clone()), &terms, work)?))
            }
            None => None,
        };
        let is_sparse = starts.is_open() || &matched * 8 <= starts.count(&self.budget).ok()?;
        let listed = (rows.is_some() && is_sparse)
            .then(|| list(&parts, |part| &part.kept, &matched, work))
            .flatten();
        (listed.is_some() || rows.is_none() || !starts.is_open()).then_some(())?;
        let limit = (unknown > 0).then_some(Limit::Unproved);
        let summary = Summary {
            counts: Counts { win, loss, draw, unknown },
            matched,
            pattern: self.pattern(starts, None),
            sum,
            limit,
        };
        // Where all the box is visited for its rows, the visit makes the summary.
        Some(Shortcut {
            summary: (rows.is_none() || listed.is_some()).then_some(summary),
            listed,
            classes,
        })
    }
}
