//! Stating problems, by number and by name.

use dlx::{Budget, BuildError, Colour, ItemId, Model, ModelError, OptionId, Problem, Solver};
use itertools::Itertools;

#[test]
fn a_refused_option_names_its_fault_and_changes_nothing() {
    let mut problem = Problem::new();
    let (a, b, stranger) = (problem.add_primary(), problem.add_secondary(), ItemId::new(7));
    let (first, red) = (OptionId::new(0), Some(Colour::new(0)));
    assert_eq!(problem.add_option([a, b, a]), Err(BuildError::RepeatedItem(first, a)));
    assert_eq!(problem.add_option([a, stranger]), Err(BuildError::UnknownItem(first, stranger)));
    assert_eq!(problem.add_option([b]), Err(BuildError::NoPrimaryItem(first)));
    assert_eq!(problem.add_option([]), Err(BuildError::NoPrimaryItem(first)));
    let refused = problem.add_coloured_option([(b, red), (a, red)]);
    assert_eq!(refused, Err(BuildError::ColouredPrimary(first, a)));
    assert_eq!(problem.add_option([a, b]), Ok(first));
    assert_eq!(problem.options().collect_vec(), [[a, b]]);
    assert!(problem.is_plain());
    assert_eq!([a, b, stranger].map(|item| problem.is_primary(item)), [true, false, false]);
}

#[test]
fn only_a_real_multiplicity_makes_a_problem_other_than_plain() {
    let mut problem = Problem::new();
    for (fewest, most) in [(0, 0), (3, 2)] {
        let refused = problem.add_primary_within(fewest..=most);
        assert_eq!(refused, Err(BuildError::BadBounds(ItemId::new(0))));
    }
    problem.add_primary_within(1..=1).unwrap();
    assert!(problem.is_plain());
    problem.add_primary_within(0..=1).unwrap();
    assert!(!problem.is_plain());
}

#[test]
fn a_model_speaks_in_the_callers_own_types() {
    let mut model = Model::default();
    model.add_primary_within('a', 2..=2).unwrap();
    model.add_secondary('x').unwrap();
    assert_eq!(model.add_primary('x'), Err(ModelError::DuplicateItem('x')));
    assert_eq!(model.add_option(0.0, ['a', 'z']), Err(ModelError::UnknownItem('z')));
    assert_eq!(model.add_option(0.0, ['a', 'a']), Err(ModelError::RepeatedItem('a')));
    for (label, colour) in [(1.5, true), (2.5, false), (3.5, true)] {
        model.add_coloured_option(label, [('a', None), ('x', Some(colour))]).unwrap();
    }
    let mut solver = Solver::new(model.problem());
    let labels = |solution: Vec<_>| model.labels(&solution).copied().collect_vec();
    assert_eq!(solver.search(Budget::UNLIMITED).map_ok(labels).collect_vec(), [Ok(vec![1.5, 3.5])]);
}
