//! The steps that an order of the items gives, compiled to operations on a state's bits.
//!
//! An item has a field in the state from the first step that has one of its options to the last.
//! Then its bits are cleared, and another item may have them.

use std::collections::BTreeSet;

use crate::incidence::Incidence;
use crate::walk::Cube;
use crate::{Colour, ItemId, OptionId, Problem};

/// For each item of the frontier, how often it is covered, or in which colour.
pub(super) type State = u128;

pub(super) struct Plan {
    /// The state of each cube.
    pub starts: Vec<State>,
    pub steps: Vec<Step>,
    /// The states of all steps together, if every pattern of bits occurred.
    pub bound: f64,
}

/// Takes one of some options that rule each other out, or none of them.
#[derive(Default)]
pub(super) struct Step {
    choices: Vec<Choice>,
    /// Bits of which any one rules out all the choices.
    blocked_by: State,
    /// Of the items that have no later options: the bits of those that need one cover, the fields of
    /// those that count theirs with the fewest that they need, and the bits of all.
    required: State,
    lower_bounds: Vec<(Field, u32)>,
    closed: State,
}

struct Choice {
    option: OptionId,
    /// The bits of its items that have room for one option only.
    bits: State,
    changes: Vec<(Field, Change)>,
}

#[derive(Clone, Copy)]
struct Field {
    shift: u32,
    /// The greatest value that the item needs.
    max: u32,
}

#[derive(Clone, Copy)]
enum Change {
    /// One more cover, unless the item is full.
    Count,
    /// One more cover of an item that can never be full, and so need not count past its lower bound.
    CountToMax,
    /// A colour, from 1. The field's greatest value stands for a use with no colour.
    Paint(u32),
}

impl Field {
    fn mask(self) -> State {
        State::from(u32::MAX.checked_shr(self.max.leading_zeros()).unwrap_or(0)) << self.shift
    }

    #[inline(always)]
    fn get(self, state: State) -> u32 {
        ((state & self.mask()) >> self.shift) as u32
    }
}

impl Choice {
    #[inline(always)]
    fn apply(&self, mut state: State) -> Option<State> {
        if state & self.bits != 0 {
            return None;
        }
        for &(field, change) in &self.changes {
            let value = field.get(state);
            let added = match change {
                Change::Count | Change::CountToMax if value < field.max => 1,
                Change::CountToMax => 0,
                Change::Paint(colour) if value == 0 => colour,
                Change::Paint(colour) if value == colour && colour < field.max => 0,
                Change::Count | Change::Paint(_) => return None,
            };
            state += State::from(added) << field.shift;
        }
        Some(state | self.bits)
    }
}

impl Step {
    /// Its options, and the choice of none.
    pub fn choice_count(&self) -> usize {
        self.choices.len() + 1
    }

    /// Visits each way on from a state, with the option that it takes.
    #[inline(always)]
    pub fn for_each_successor(&self, state: State, mut visit: impl FnMut(Option<OptionId>, State)) {
        let choices = if state & self.blocked_by == 0 { &self.choices[..] } else { &[] };
        let taken = choices.iter().filter_map(|it| Some((Some(it.option), it.apply(state)?)));
        for (option, state) in taken.chain([(None, state)]) {
            if state & self.required == self.required
                && self.lower_bounds.iter().all(|&(field, fewest)| field.get(state) >= fewest)
            {
                visit(option, state & !self.closed);
            }
        }
    }
}

impl Plan {
    /// `None` if the frontier would not fit in a state.
    pub fn new(
        problem: &Problem,
        incidence: &Incidence,
        order: &[u32],
        cubes: &[Cube],
    ) -> Option<Self> {
        let mut fields = Fields::new(problem, incidence);
        let mut start = |cube: &Cube| {
            cube.chosen.iter().try_fold(0, |state, &option| fields.choice(option)?.apply(state))
        };
        let starts = cubes.iter().map(&mut start).collect::<Option<_>>()?;
        let mut plan = Self { starts, steps: Vec::new(), bound: 0.0 };
        let mut is_decided = vec![false; incidence.option_count()];
        for &item in order {
            let all = incidence.options_of(item);
            let is_new = |&option: &u32| !std::mem::replace(&mut is_decided[option as usize], true);
            let options: Vec<u32> = all.iter().copied().filter(is_new).collect();
            let (fewest, most) = problem.bounds(ItemId::new(item as usize))?.into_inner();
            if all.len() < fewest as usize {
                plan.starts.clear();
            }
            for exclusive in options.chunks(if most == 1 { usize::MAX } else { 1 }) {
                plan.steps.push(fields.step(exclusive)?);
                plan.bound += 2_f64.powi(fields.used.count_ones() as i32);
            }
        }
        Some(plan)
    }
}

/// Hands out the bits of a state to the items as they enter the frontier.
struct Fields<'a> {
    problem: &'a Problem,
    incidence: &'a Incidence,
    /// By item: its field once it has one, and its colours in rising order.
    fields: Vec<Option<(Field, Vec<Colour>)>>,
    /// By item: how many of its options are in no step yet.
    undecided: Vec<usize>,
    used: State,
}

impl<'a> Fields<'a> {
    fn new(problem: &'a Problem, incidence: &'a Incidence) -> Self {
        let items = 0..problem.item_count() as u32;
        let undecided = items.map(|item| incidence.options_of(item).len()).collect();
        Self { problem, incidence, fields: vec![None; problem.item_count()], undecided, used: 0 }
    }

    fn step(&mut self, options: &[u32]) -> Option<Step> {
        let choices = options.iter().map(|&option| self.choice(OptionId::new(option as usize)));
        let choices: Vec<Choice> = choices.collect::<Option<_>>()?;
        let blocked_by = choices.iter().fold(State::MAX, |common, choice| common & choice.bits);
        let mut step = Step { choices, blocked_by, ..Step::default() };
        for &item in options.iter().flat_map(|&option| self.incidence.items_of(option)) {
            self.undecided[item as usize] -= 1;
            if self.undecided[item as usize] > 0 {
                continue;
            }
            let (field, _) = self.fields[item as usize].take()?;
            match self.problem.bounds(ItemId::new(item as usize)).map_or(0, |it| *it.start()) {
                0 => {}
                1 if field.max == 1 => step.required |= field.mask(),
                fewest => step.lower_bounds.push((field, fewest)),
            }
            step.closed |= field.mask();
        }
        self.used &= !step.closed;
        Some(step)
    }

    fn choice(&mut self, option: OptionId) -> Option<Choice> {
        let mut choice = Choice { option, bits: 0, changes: Vec::new() };
        for (item, colour) in self.problem.entries(option) {
            let is_unbounded = self.is_unbounded(item);
            let &(field, ref colours) = self.field(item)?;
            let change = match colour {
                Some(colour) => Change::Paint(colours.binary_search(&colour).ok()? as u32 + 1),
                None if !colours.is_empty() => Change::Paint(field.max),
                None if is_unbounded => Change::CountToMax,
                None if field.max > 1 => Change::Count,
                None => {
                    choice.bits |= field.mask();
                    continue;
                }
            };
            choice.changes.push((field, change));
        }
        Some(choice)
    }

    /// Whether a primary item has room for all its options, and they are several.
    fn is_unbounded(&self, item: ItemId) -> bool {
        let options = self.incidence.options_of(item.index() as u32).len();
        self.problem.bounds(item).is_some_and(|bounds| *bounds.end() as usize >= options.max(2))
    }

    fn field(&mut self, item: ItemId) -> Option<&(Field, Vec<Colour>)> {
        if self.fields[item.index()].is_none() {
            let colours = self.colours_of(item);
            let max = match self.problem.bounds(item) {
                Some(bounds) if self.is_unbounded(item) => *bounds.start(),
                Some(bounds) => *bounds.end(),
                None => colours.len() as u32 + 1,
            };
            let width = u32::BITS - max.leading_zeros();
            let places = (0..=State::BITS - width.max(1)).map(|shift| Field { shift, max });
            let field = places.into_iter().find(|field| field.mask() & self.used == 0)?;
            self.used |= field.mask();
            self.fields[item.index()] = Some((field, colours));
        }
        self.fields[item.index()].as_ref()
    }

    fn colours_of(&self, item: ItemId) -> Vec<Colour> {
        if !self.problem.has_colours() {
            return Vec::new();
        }
        let options = self.incidence.options_of(item.index() as u32).iter();
        let entries = options.flat_map(|&it| self.problem.entries(OptionId::new(it as usize)));
        let colours = entries.filter_map(|(other, colour)| colour.filter(|_| other == item));
        colours.collect::<BTreeSet<_>>().into_iter().collect()
    }
}
