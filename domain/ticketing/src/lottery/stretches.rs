//! Seats together for thousands of parties in turn. The seat finder searches the whole hall for each party, which is
//! too slow for a draw, and starts in the middle of a row, which strands seats in a house that is to be filled.

use std::{
    collections::{BTreeMap, HashMap},
    iter,
};

use base::ids::SeatId;

use crate::halls::{Layout, Mark};

/// Free seats of one category that are side by side, or in one area.
struct Stretch {
    category: String,
    seats: Vec<SeatId>,
}

/// The best first.
pub(super) struct Stretches {
    all: Vec<Stretch>,
    /// For each kind of party, the first that it may still fit. They only get shorter.
    first_fit: HashMap<(Option<String>, usize), usize>,
}

impl Stretches {
    pub fn of(layout: &Layout, is_free: impl Fn(SeatId) -> bool) -> Self {
        let remoteness = |run: &[usize]| run.iter().map(|&seat| layout.seating().remoteness[seat]).sum::<f64>();
        let mut scored = Vec::from_iter(runs(layout, &is_free).map(|run| (remoteness(&run) / run.len() as f64, run)));
        scored.sort_by(|a, b| a.0.total_cmp(&b.0));
        let all = (scored.iter()).map(|(_, run)| Stretch {
            category: layout.plan.seats()[run[0]].category.clone(),
            seats: layout.ids_at(run),
        });
        Self { all: all.collect(), first_fit: HashMap::new() }
    }

    pub fn longest(&self) -> usize {
        self.all.iter().map(|stretch| stretch.seats.len()).max().unwrap_or(0)
    }

    /// From the end of the best stretch that is long enough.
    pub fn take(&mut self, category: Option<&str>, count: usize) -> Option<Vec<SeatId>> {
        let fits = |it: &Stretch| it.seats.len() >= count && category.is_none_or(|category| it.category == category);
        let first = self.first_fit.entry((category.map(str::to_owned), count)).or_default();
        *first += self.all[*first..].iter().take_while(|stretch| !fits(stretch)).count();
        Some(self.all.get_mut(*first)?.seats.drain(..count).collect())
    }
}

/// If the hall were empty.
pub(super) fn could_seat(layout: &Layout, category: Option<&str>, count: usize) -> bool {
    let is_in_category = |seat: usize| category.is_none_or(|category| layout.plan.seats()[seat].category == category);
    runs(layout, &|_| true).any(|run| run.len() >= count && is_in_category(run[0]))
}

/// Positions in the plan. Wheelchair places and their companions' seats are left for staff to give.
fn runs<'a>(layout: &'a Layout, is_free: &'a dyn Fn(SeatId) -> bool) -> impl Iterator<Item = Vec<usize>> + 'a {
    let seats = layout.plan.seats();
    let is_given = move |seat: usize| {
        is_free(layout.ids()[seat]) && !matches!(seats[seat].mark, Some(Mark::Wheelchair | Mark::Companion))
    };
    let rows = (layout.seating().benches.iter())
        .flat_map(move |bench| bench.split(move |&seat| !is_given(seat) || seats[seat].place.is_unreserved()))
        .flat_map(move |run| run.chunk_by(move |&a, &b| seats[a].category == seats[b].category));
    let areas = iter::once_with(move || {
        let mut areas = BTreeMap::<_, Vec<_>>::new();
        for place in (0..seats.len()).filter(|&seat| seats[seat].place.is_unreserved() && is_given(seat)) {
            areas.entry((&seats[place].place.zone, &seats[place].category)).or_default().push(place);
        }
        areas.into_values()
    });
    rows.map(<[usize]>::to_vec).chain(areas.flatten())
}
