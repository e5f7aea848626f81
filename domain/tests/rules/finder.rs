//! The seat finder, against a model that reads the hall as text.

use base::messages::Language;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use ticketing::halls::{Found, Mark, Party, Plan, Seating, Vacancy, blueprint, blueprint::Zone};

use crate::scene::plan;

/// `rows` are those of `scene::plan`, with `x` for a seat that is taken.
fn find(rows: &str, party: &Party) -> Found {
    let plan = plan(rows);
    let free = rows.chars().filter(|letter| !letter.is_whitespace()).map(|letter| letter != 'x');
    Vacancy::new(&plan, &Seating::of(&plan), free.collect()).find(party)
}

/// Where each seat's letter is in `rows`.
fn offsets(rows: &str) -> Vec<usize> {
    rows.char_indices().filter(|(_, letter)| !letter.is_whitespace()).map(|(offset, _)| offset).collect()
}

/// `rows`, with `*` for each seat that was found.
fn shown(rows: &str, party: &Party) -> String {
    let (Found::Together(seats) | Found::Split(seats)) = find(rows, party) else { return "too few".into() };
    let found: Vec<_> = seats.iter().map(|&seat| offsets(rows)[seat]).collect();
    rows.char_indices().map(|(offset, letter)| if found.contains(&offset) { '*' } else { letter }).collect()
}

fn of(size: usize) -> Party {
    Party { size, category: None, wheelchair: false }
}

fn halls() -> impl Strategy<Value = String> {
    vec("[SSBx]{2}[SBxw]{0,3}( [Sx]{2}S{0,2}[SBxw]{0,3}){0,2}", 1..4).prop_map(|rows| rows.join("\n"))
}

fn parties() -> impl Strategy<Value = Party> {
    let category = prop_oneof![2 => Just(None), 1 => Just(Some("S".into())), 1 => Just(Some("B".into()))];
    (1..6_usize, category, prop::bool::weighted(0.2)).prop_map(|(size, category, wheelchair)| Party {
        size,
        category,
        wheelchair,
    })
}

fn suits(letter: u8, party: &Party) -> bool {
    let is_in = |name| party.category.as_ref().is_none_or(|category| category == name);
    matches!(letter, b'S' | b'w') && is_in("S") && (letter != b'w' || party.wheelchair) || letter == b'B' && is_in("B")
}

fn serves(letters: &[u8], party: &Party) -> bool {
    letters.iter().all(|&letter| suits(letter, party)) && letters.contains(&b'w') == party.wheelchair
}

/// How many seats a run of `size` letters from `start` leaves without a free neighbour.
fn strands(rows: &str, start: usize, size: usize) -> usize {
    let is_spare = |offset: usize| matches!(rows.as_bytes().get(offset), Some(b'S' | b'B'));
    let sides = [(start.wrapping_sub(1), start.wrapping_sub(2)), (start + size, start + size + 1)];
    sides.into_iter().filter(|&(next, beyond)| is_spare(next) && !is_spare(beyond)).count()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_party_gets_free_seats_of_its_kind_whenever_there_are_enough(rows in halls(), party in parties()) {
        let suitable: Vec<_> = rows.bytes().filter(|&letter| suits(letter, &party)).collect();
        let found: Vec<_> = (rows.bytes().zip(shown(&rows, &party).bytes()))
            .filter_map(|(letter, shown)| (shown == b'*').then_some(letter))
            .collect();

        if suitable.len() >= party.size && serves(&suitable, &party) {
            prop_assert!(found.len() == party.size && serves(&found, &party));
        } else {
            prop_assert_eq!(find(&rows, &party), Found::TooFew);
        }
    }

    #[test]
    fn a_party_sits_side_by_side_between_aisles_unless_no_such_run_exists(rows in halls(), party in parties()) {
        let run_exists = rows.as_bytes().windows(party.size).any(|run| serves(run, &party));

        prop_assert_eq!(matches!(find(&rows, &party), Found::Together(_)), run_exists);
        prop_assert_eq!(shown(&rows, &party).contains(&"*".repeat(party.size)), run_exists);
    }

    #[test]
    fn no_more_seats_are_stranded_than_must_be(rows in halls(), size in 1..5_usize) {
        let runs = rows.as_bytes().windows(size).enumerate().filter(|(_, run)| serves(run, &of(size)));
        let fewest = runs.map(|(start, _)| strands(&rows, start, size)).min();
        let start = shown(&rows, &of(size)).find(&"*".repeat(size));

        prop_assert_eq!(start.map(|start| strands(&rows, start, size)), fewest);
    }
}

#[test]
fn the_best_seats_are_central_and_near_the_front() {
    assert_eq!(shown("SSSSSSSS\nSSSSSSSS", &of(2)), "SSS**SSS\nSSSSSSSS");
    assert_eq!(shown("SSxxxxSS\nSSSSSSSS\nSSSSSSSS", &of(2)), "SSxxxxSS\nSSS**SSS\nSSSSSSSS");
}

#[test]
fn a_split_is_the_longest_run_and_the_seats_nearest_to_it() {
    assert_eq!(shown("SxxxSSSx\nxxxxxSxx", &of(4)), "Sxxx***x\nxxxxx*xx");
}

#[test]
fn a_wheelchair_party_takes_no_more_wheelchair_places_than_it_must() {
    assert_eq!(shown("xxwwSx", &Party { wheelchair: true, ..of(2) }), "xxw**x");
}

#[test]
fn a_restricted_view_is_given_last() {
    let mut seats = plan("SSSSSS").seats().to_vec();
    seats[2].mark = Some(Mark::RestrictedView);
    let plan = Plan::new(seats, &[], Vec::new()).unwrap();

    assert_eq!(Vacancy::new(&plan, &Seating::of(&plan), vec![true; 6]).find(&of(3)), Found::Together(vec![3, 4, 5]));
}

#[test]
fn curved_rows_are_cut_at_their_aisles_and_nowhere_else() {
    let (name, category) = ("Stalls".into(), "S".into());
    let zone = Zone { name, category, rows: 12, seats_per_row: 14, aisles: vec![4, 10], curve: 90, ..Zone::default() };

    let benches = Seating::of(&blueprint::build(&[zone], Language::english()).unwrap()).benches;

    assert_eq!(benches.iter().map(Vec::len).collect::<Vec<_>>(), [4, 6, 4].repeat(12));
}

#[test]
fn the_drawn_stage_counts_for_more_than_the_order_of_the_rows() {
    let zone = Zone { name: "Stalls".into(), category: "S".into(), rows: 3, seats_per_row: 5, ..Zone::default() };
    let drawn = blueprint::build(&[zone], Language::english()).unwrap();
    let best = |plan: &Plan| Vacancy::new(plan, &Seating::of(plan), vec![true; 15]).find(&of(1));
    let mut shapes = drawn.shapes().to_vec();
    shapes[0].at.y += 2000.0;

    assert_eq!(best(&drawn), Found::Together(vec![2]));
    assert_eq!(best(&Plan::new(drawn.seats().to_vec(), &[], shapes).unwrap()), Found::Together(vec![12]));
}
