//! Exact cover with costs: the three cheapest ways to staff a day's flights.
//!
//! A flight is a primary item. An option is a duty: flights that one crew can work in a row, from its
//! base and back. A base is an item with a multiplicity, since it has only so many crews.
//!
//! `cargo run --release --example crew`

use dlx::{Budget, Model, Portfolio, Settings};
use itertools::Itertools;

/// Its name, where it goes from and to, and the hours at which it leaves and lands.
type Flight = (&'static str, &'static str, &'static str, u64, u64);

const FLIGHTS: [Flight; 10] = [
    ("F1", "Oslo", "Bergen", 6, 7),
    ("F2", "Bergen", "Oslo", 8, 9),
    ("F3", "Oslo", "Bodø", 7, 9),
    ("F4", "Bodø", "Bergen", 10, 12),
    ("F5", "Bergen", "Oslo", 13, 14),
    ("F6", "Oslo", "Bergen", 10, 11),
    ("F7", "Bergen", "Bodø", 13, 15),
    ("F8", "Bodø", "Oslo", 16, 18),
    ("F9", "Oslo", "Bergen", 15, 16),
    ("F10", "Bergen", "Oslo", 17, 18),
];
const CREWS: [(&str, u32); 2] = [("Oslo", 3), ("Bergen", 1)];
const LONGEST_DUTY: u64 = 12;

fn is_duty(flights: &[&Flight]) -> bool {
    let connects = |(a, b): (&&Flight, &&Flight)| a.2 == b.1 && a.4 < b.3;
    let [first, .., last] = flights else { return false };
    first.1 == last.2
        && last.4 - first.3 <= LONGEST_DUTY
        && flights.iter().tuple_windows().all(connects)
}

fn main() -> anyhow::Result<()> {
    let mut model = Model::new();
    FLIGHTS.iter().try_for_each(|flight| model.add_primary(flight.0))?;
    CREWS.iter().try_for_each(|&(base, crews)| model.add_primary_within(base, 0..=crews))?;
    for duty in FLIGHTS.iter().sorted_by_key(|flight| flight.3).powerset().filter(|it| is_duty(it))
    {
        let (base, hours) = (duty[0].1, duty[duty.len() - 1].4 - duty[0].3);
        if CREWS.iter().any(|crews| crews.0 == base) {
            let names = duty.iter().map(|flight| flight.0);
            let label = format!("{base}: {}", names.clone().format(" "));
            let option = model.add_option(label, names.chain([base]))?;
            // A crew is paid for turning out, and for each hour away.
            model.set_cost(option, 300 + 100 * hours);
        }
    }

    let portfolio = Portfolio::new(model.problem(), Settings::default())?;
    let cheapest = portfolio.cheapest(3.try_into()?, Budget::UNLIMITED);
    cheapest.proved?;
    for (cost, duties) in &cheapest.solutions {
        println!("{cost}\t{}", model.labels(duties).format(" | "));
    }
    Ok(())
}
