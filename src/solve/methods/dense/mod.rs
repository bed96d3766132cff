//! Dense search: where play stays in a box of positions, an array takes the place of the hash table.
//!
//! | Table | For | Holds | A position takes |
//! |---|---|---|---|
//! | [`bits`] | Vector subtraction games | Outcomes | 1 bit |
//! | [`cells`] | The same | Lengths or Grundy values, with no loop over "any amount" | 4 bytes |
//! | [`grid`] | Any rules | Lengths or Grundy values, for positions up to order | 4 bytes |

mod bits;
mod cells;
mod grid;
mod hull;
mod layout;
mod local;
mod memory;
mod ranks;
mod rays;
#[cfg(test)]
pub(in crate::solve) mod tests;
mod walker;

pub(in crate::solve) use self::bits::Bits;
pub(in crate::solve) use self::cells::Cells;
pub(in crate::solve) use self::grid::Grid;
use self::hull::{Course, Hull};
use crate::rules::Halt;
use crate::solve::known::Known;
use crate::solve::method::{Attempt, Judged, Method, MethodName, Quote, Role};
use crate::solve::methods::search::{self, descent::Stop, label::Label};
use crate::solve::queries::table::Starts;
use crate::solve::query::Query;
use crate::solve::reason::Reason;
use crate::solve::value::Valuation;
use crate::{Budget, Limit, Meter, Phrase, Position, Rules, Steps};

/// A box of up to this many positions is as quickly hashed.
const SMALL: f64 = 16_384.0;
/// No game in a table is too long for its label.
const MOST_LABELS: f64 = (1 << 30) as f64;
/// The share of the free memory that a table may take. The rest is for the answer.
const MEMORY_SHARE: f64 = 0.9;
/// The oldest table goes when there would be more than this.
const MOST_TABLES: usize = 4;
/// A table takes in the last one's box too, unless that makes it over this many times as large.
const MOST_GROWTH: f64 = 4.0;

/// What a table would be made for.
pub(in crate::solve) struct Site<'a> {
    rules: &'a Rules,
    hull: &'a Hull,
    course: Course,
    /// The bytes that the table may take.
    room: f64,
}

/// One kind of table.
pub(in crate::solve) trait Table: Sized + Send + 'static {
    /// All that is worked out about a table before its memory is taken.
    type Design: Send;
    /// What its labels stand for.
    type Value: Valuation;

    const TRACE_NAME: &'static str;

    fn gives(query: &Query) -> bool;

    /// The design and its price, if the table suits the game, is not small, and fits.
    fn design(site: &Site, budget: &Budget) -> Option<(Self::Design, f64)>;

    /// Takes the memory, and solves nothing yet.
    fn new(rules: &Rules, design: Self::Design, budget: &Budget) -> Result<Self, Limit>;

    /// Solves the starts in the hull, or as many as the budget allows. Returns whether that leaves
    /// none of them to [`Self::solve`].
    fn fill(&mut self, hull: &Hull, budget: &Budget) -> Result<bool, Stop>;

    /// Solves one position, if it is in the box. Returns whether it is solved.
    fn solve(&self, position: &Position, _: &mut Meter) -> Result<bool, Stop> {
        Ok(self.label(position).is_some())
    }

    /// Whether [`Self::solve`] can add the position to those that are solved.
    fn can_solve(&self, _: &Position) -> bool {
        false
    }

    /// `None` unless the table has solved the position.
    fn label(&self, position: &Position) -> Option<Label>;

    /// How many positions are solved.
    fn positions(&self) -> usize;

    fn as_bits(&self) -> Option<&Bits> {
        None
    }
}

/// The table that a quote was for.
struct Offer<T: Table> {
    hull: Hull,
    design: T::Design,
    /// Much of the box is needed. Otherwise only what play reaches is solved.
    fills_box: bool,
}

/// The method of one kind of table.
pub(in crate::solve) struct Dense<T: Table> {
    rules: Rules,
    /// The latest last.
    tables: Vec<(Hull, T)>,
    offer: Option<Offer<T>>,
    /// How many of the present query's roots have been seen to.
    done: usize,
    /// Some of those lie outside every table.
    has_missed: bool,
    /// Play has left a table's box, or looped. Such rules get no other table.
    is_astray: bool,
}

impl<T: Table> Dense<T> {
    pub fn method(rules: &Rules) -> Option<Box<dyn Method>> {
        if !rules.keeps_heap_count() {
            return None;
        }
        Some(Box::new(Dense::<T> {
            rules: rules.clone(),
            tables: Vec::new(),
            offer: None,
            done: 0,
            has_missed: false,
            is_astray: false,
        }))
    }

    /// The box of the roots, as far as they have as many heaps as the largest.
    fn hull(&self, query: &Query) -> Option<Hull> {
        if let Some(starts) = query.roots.region() {
            return Hull::between(&starts.lowest(), &starts.highest());
        }
        let mut hull = Hull::of(query.largest, &self.rules)?;
        // After a limit, the box merely lacks some roots.
        _ = query.roots.each(&mut |root| {
            hull.include_start(root, &self.rules);
            Ok(())
        });
        Some(hull)
    }

    /// The hull with the last table's box and some more, so that a rising series of starts does not
    /// need a new table each time.
    fn grown(&self, hull: &Hull) -> Option<Hull> {
        let (last, _) = self.tables.iter().rfind(|(last, _)| last.high.len() == hull.high.len())?;
        let mut grown = Hull { context: hull.context.clone(), ..last.clone() };
        grown.grow_past(hull);
        (grown.volume() <= MOST_GROWTH * hull.volume()).then_some(grown)
    }

    fn offer(&self, hull: Hull, query: &Query, budget: &Budget) -> Option<(Offer<T>, f64)> {
        let course = Course::of(&self.rules, &hull, budget)?;
        let room = MEMORY_SHARE * budget.free_memory() as f64;
        let (design, price) =
            T::design(&Site { rules: &self.rules, hull: &hull, course, room }, budget)?;
        let fills_box = course.fills_box || query.roots.region().is_some();
        Some((Offer { hull, design, fills_box }, price))
    }

    /// Makes the table. Returns whether that solves every start in its hull.
    fn build(&mut self, offer: Offer<T>, budget: &Budget) -> Result<bool, Stop> {
        let Offer { hull, design, fills_box } = offer;
        self.tables.retain(|(old, _)| !hull.holds(old));
        if self.tables.len() == MOST_TABLES {
            self.tables.remove(0);
        }
        let mut table = T::new(&self.rules, design, budget)?;
        let is_filled = fills_box || !table.can_solve(&hull.highest());
        let filled = if is_filled { table.fill(&hull, budget) } else { Ok(false) };
        self.tables.push((hull, table));
        filled
    }

    /// Whether the latest table has solved every root. That is quicker to see than which roots the
    /// other methods leave open.
    fn has_all(&self, query: &Query) -> bool {
        let Some((_, table)) = self.tables.last() else { return false };
        query.roots.each(&mut |root| table.label(root).map(drop).ok_or(Halt::Enough)).is_ok()
    }

    fn solve(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Stop> {
        if let Some(offer) = self.offer.take()
            && self.build(offer, budget)?
            && (query.roots.region().is_some() || self.has_all(query))
        {
            return Ok(Attempt::Solved);
        }
        let mut meter = budget.meter();
        let mut stop = None;
        let walked = known.each_open(query, &mut self.done, budget, &mut |root, _| {
            for (_, table) in self.tables.iter().rev() {
                match table.solve(root, &mut meter) {
                    Ok(true) => return Ok(()),
                    Ok(false) => {}
                    Err(stopped) => {
                        stop = Some(stopped);
                        return Err(Halt::Enough);
                    }
                }
            }
            self.has_missed = true;
            Ok(())
        });
        walked.map_err(|halt| stop.unwrap_or(halt.into()))?;
        Ok(if self.has_missed { Attempt::GaveUp } else { Attempt::Solved })
    }
}

impl<T: Table> Method for Dense<T> {
    fn name(&self) -> (MethodName, Phrase) {
        search::name()
    }

    fn trace_name(&self) -> Option<&'static str> {
        Some(T::TRACE_NAME)
    }

    fn role(&self) -> Role {
        Role::Search
    }

    #[inline]
    fn judge(&mut self, position: &Position, _: &Budget) -> Judged {
        let mut tables = self.tables.iter().rev();
        Ok(tables.find_map(|(_, table)| table.label(position)).and_then(T::Value::judgement))
    }

    fn quote(&mut self, query: &Query, _: &mut Known, budget: &Budget) -> Result<Quote, Limit> {
        self.offer = None;
        self.done = 0;
        self.has_missed = false;
        if self.is_astray || !T::gives(query) {
            return Ok(Quote::NotApplicable);
        }
        let Some(hull) = self.hull(query).filter(|hull| hull.may_be_large(&self.rules)) else {
            return Ok(Quote::NotApplicable);
        };
        let is_made =
            |(made, table): &(Hull, T)| made.holds(&hull) && table.can_solve(query.largest);
        if query.roots.region().is_none() && self.tables.iter().any(is_made) {
            return Ok(Quote::About(0));
        }
        let grown = self.grown(&hull).and_then(|grown| self.offer(grown, query, budget));
        let Some((offer, price)) = grown.or_else(|| self.offer(hull, query, budget)) else {
            return budget.check().map(|()| Quote::NotApplicable);
        };
        self.offer = Some(offer);
        Ok(Quote::AtOnce(price as Steps))
    }

    fn attempt(
        &mut self,
        query: &Query,
        known: &mut Known,
        budget: &Budget,
    ) -> Result<Attempt, Limit> {
        match self.solve(query, known, budget) {
            Ok(attempt) => Ok(attempt),
            // A search by hashing holds only what play reaches, and so may still fit.
            Err(Stop::Limit(Limit::Memory)) => Ok(Attempt::GaveUp),
            Err(Stop::Limit(limit)) => Err(limit),
            Err(Stop::Loop | Stop::TooFar) => {
                self.tables.pop();
                self.is_astray = true;
                Ok(Attempt::GaveUp)
            }
        }
    }

    fn reason(&mut self, _: &Position, _: &Budget) -> Result<Reason, Limit> {
        Ok(Reason::Search {
            positions: self.tables.iter().map(|(_, table)| table.positions()).sum(),
        })
    }

    fn bits(&self, starts: &Starts) -> Option<&Bits> {
        let hull = Hull::between(&starts.lowest(), &starts.highest())?;
        self.tables.iter().rfind(|(made, _)| made.holds(&hull))?.1.as_bits()
    }
}
