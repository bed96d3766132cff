//! The positions of a game with one kind of value each, as a depth-first search needs them.

use std::marker::PhantomData;

use super::descent::{Descent, Graph, Stop};
use super::label::Label;
use super::space::{Reach, Space};
use super::store::Id;
use crate::rules::Goal;
use crate::solve::method::{Attempt, Judgement};
use crate::solve::query::Want;
use crate::solve::value::{Margins, Valuation};
use crate::{Budget, Int, Lease, Limit, Meter, Position, Rules};

/// A [`Graph`] of the positions in a [`Space`].
pub(in crate::solve) trait Searchable:
    Graph<Node: Send, Options: Send> + Send + 'static
{
    fn new(rules: &Rules, budget: &Budget) -> Self;

    /// Whether its values give what is wanted.
    fn gives(want: Want) -> bool;

    /// How an attempt ends in which play from some root has looped. `None` if another method can then
    /// take over, so that the other roots need not be tried.
    fn after_a_loop() -> Option<Result<Attempt, Limit>>;

    fn space(&mut self) -> &mut Space;

    /// The node from which to solve the position that has this id.
    fn root(id: Id) -> Self::Node;

    fn judge(&mut self, position: &Position) -> Option<Judgement>;

    fn margin(&mut self, _: &Position) -> Option<Int> {
        None
    }
}

impl<G: Searchable> Descent<G> {
    pub fn of(rules: &Rules, budget: &Budget) -> Self {
        Descent::new(G::new(rules, budget), budget)
    }

    pub fn solve_position(&mut self, root: &Position, meter: &mut Meter) -> Result<Label, Stop> {
        let id = self.graph.space().intern(root)?;
        self.solve(&G::root(id), meter)
    }
}

/// A [`Space`] whose labels are values of kind `V`.
pub(in crate::solve) struct Valued<V> {
    pub space: Space,
    /// A descent stops with `TooFar` beyond this.
    pub reach: Reach,
    /// The label of a position with no move, unless that depends on its points.
    stuck: Option<Label>,
    kind: PhantomData<V>,
}

impl<V: Valuation> Searchable for Valued<V> {
    fn new(rules: &Rules, budget: &Budget) -> Self {
        Valued {
            space: Space::new(rules, V::finished, budget),
            reach: Reach { until_win: V::STOPS_AT_A_WIN, ..Reach::ALL },
            stuck: rules.syntax().goal.is_none().then(|| V::finished(rules.last_move_verdict())),
            kind: PhantomData,
        }
    }

    fn gives(want: Want) -> bool {
        V::gives(want)
    }

    /// A breadth-first search finds outcomes where play can loop, but no nimbers.
    fn after_a_loop() -> Option<Result<Attempt, Limit>> {
        V::gives(Want::Nimber).then_some(Ok(Attempt::GaveUp))
    }

    fn space(&mut self) -> &mut Space {
        &mut self.space
    }

    fn root(id: Id) -> Id {
        id
    }

    #[inline]
    fn judge(&mut self, position: &Position) -> Option<Judgement> {
        self.space.find(position).and_then(V::judgement)
    }
}

impl<V: Valuation> Graph for Valued<V> {
    type Node = Id;
    type Options = V::Options;

    #[inline]
    fn label(&self, &id: &Id) -> Label {
        self.space.label(id)
    }

    #[inline]
    fn set_label(&mut self, &id: &Id, label: Label) {
        self.space.set_label(id, label);
    }

    fn expand(
        &mut self,
        &id: &Id,
        waiting: &mut Vec<Id>,
        meter: &mut Meter,
    ) -> Result<V::Options, Stop> {
        let start = waiting.len();
        self.space.expand(id, self.reach, meter, waiting)?;
        self.sort_out(waiting, start)
    }

    #[inline]
    fn add(&self, options: &mut V::Options, _: &Id, label: Label) {
        V::add(options, label);
    }

    #[inline]
    fn settle(&mut self, &id: &Id, options: &V::Options, _: &mut Meter) -> Result<Label, Stop> {
        Ok(V::settle(options, self.stuck.unwrap_or_else(|| self.space.stuck(id))))
    }
}

/// A [`Space`] whose labels are [`Margins`]. The points so far are no part of its positions.
pub(in crate::solve) struct Scored {
    space: Space,
    goal: Goal,
    margins: Margins,
    lease: Lease,
}

impl Searchable for Scored {
    fn new(rules: &Rules, budget: &Budget) -> Scored {
        Scored {
            space: Space::seeing(
                rules.visible().without_points(),
                rules,
                |_| Margins::FINISHED,
                budget,
            ),
            goal: rules.margin_goal().unwrap_or(Goal::Most),
            margins: Margins::default(),
            lease: budget.lease(),
        }
    }

    fn gives(want: Want) -> bool {
        want == Want::Outcome
    }

    fn after_a_loop() -> Option<Result<Attempt, Limit>> {
        Some(Err(Limit::Endless))
    }

    fn space(&mut self) -> &mut Space {
        &mut self.space
    }

    fn root(id: Id) -> (Id, Int) {
        (id, Int::ZERO)
    }

    fn judge(&mut self, position: &Position) -> Option<Judgement> {
        self.margin(position).as_ref().map(Judgement::of_margin)
    }

    fn margin(&mut self, position: &Position) -> Option<Int> {
        let label = self.space.find(position).filter(|label| label.is_solved())?;
        Some(self.goal.lead(&position.context.points) + self.margins.margin(label))
    }
}

impl Graph for Scored {
    /// A position, and the points of the move that has led to it.
    type Node = (Id, Int);
    /// The largest margin that a move gives so far.
    type Options = Option<Int>;

    fn label(&self, &(id, _): &(Id, Int)) -> Label {
        self.space.label(id)
    }

    fn set_label(&mut self, &(id, _): &(Id, Int), label: Label) {
        self.space.set_label(id, label);
    }

    fn expand(
        &mut self,
        &(id, _): &(Id, Int),
        waiting: &mut Vec<(Id, Int)>,
        meter: &mut Meter,
    ) -> Result<Option<Int>, Stop> {
        let start = waiting.len();
        self.space.expand_scored(id, meter, waiting)?;
        self.sort_out(waiting, start)
    }

    fn add(&self, best: &mut Option<Int>, (_, points): &(Id, Int), label: Label) {
        self.margins.add(best, self.goal.worth(points), label);
    }

    fn settle(&mut self, _: &(Id, Int), best: &Option<Int>, _: &mut Meter) -> Result<Label, Stop> {
        self.lease.cover(self.margins.bytes())?;
        Ok(self.margins.settle(best)?)
    }
}
