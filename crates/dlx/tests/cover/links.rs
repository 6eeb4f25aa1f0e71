//! The reference solver: limits, budgets and preselection.

use std::sync::atomic::AtomicBool;

use dlx::{Budget, Count, Interrupted, ItemId, Links, OptionId, SelectError};

use crate::problems::{queens, sorted_solutions};

#[test]
fn queens_have_their_published_counts() {
    // OEIS A000170.
    for (n, count) in [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724].into_iter().enumerate() {
        let counted = Links::new(&queens(n)).search(Budget::UNLIMITED).count_up_to(u128::MAX);
        assert_eq!(counted, Ok(Count::Exactly(count)), "{n} queens");
    }
}

#[test]
fn counting_tells_the_limit_from_the_end() {
    let mut links = Links::new(&queens(8));
    assert_eq!(links.search(Budget::UNLIMITED).count_up_to(92), Ok(Count::AtLeast(92)));
    assert_eq!(links.search(Budget::UNLIMITED).count_up_to(93), Ok(Count::Exactly(92)));
}

#[test]
fn a_budget_allows_exactly_its_nodes() {
    let mut links = Links::new(&queens(8));
    let mut search = links.search(Budget::UNLIMITED);
    search.count_up_to(u128::MAX).unwrap();
    let stats = search.stats();
    assert!(stats.updates > stats.nodes && stats.nodes > stats.guesses && stats.guesses > 0);
    drop(search);

    let enough = Budget::UNLIMITED.with_nodes(stats.nodes);
    assert_eq!(links.search(enough).count_up_to(u128::MAX), Ok(Count::Exactly(92)));
    let mut short = links.search(Budget::UNLIMITED.with_nodes(stats.nodes - 1));
    assert_eq!(short.by_ref().last(), Some(Err(Interrupted::OutOfWork)));
    assert_eq!(short.next_solution(), Err(Interrupted::OutOfWork));
}

#[test]
fn a_raised_flag_stops_the_search() {
    let stop = AtomicBool::new(true);
    let mut links = Links::new(&queens(30));
    let counted = links.search(Budget::UNLIMITED.with_stop(&stop)).count_up_to(u128::MAX);
    assert_eq!(counted, Err(Interrupted::Stopped));
}

#[test]
fn a_refused_selection_names_its_fault_and_changes_nothing() {
    let mut links = Links::new(&queens(4));
    let [r1c2, r1c3, beyond] = [1, 2, 16].map(OptionId::new);
    links.select(r1c2).unwrap();
    assert_eq!(links.select(r1c3), Err(SelectError::Conflict(r1c3, ItemId::new(0))));
    assert_eq!(links.select(beyond), Err(SelectError::UnknownOption(beyond)));
    assert_eq!(
        sorted_solutions(links.search(Budget::UNLIMITED)),
        [[1, 7, 8, 14].map(OptionId::new)]
    );
}
