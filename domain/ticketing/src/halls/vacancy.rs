//! The seat finder: the best of a hall's free seats for a party.

use serde::Serialize;

use super::{Mark, Plan, Seat, Seating};

/// People who want to sit together, wherever is best.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Party {
    pub size: usize,
    /// None: any.
    pub category: Option<String>,
    /// One of the seats must be a wheelchair place. Otherwise none may be.
    pub wheelchair: bool,
}

/// Positions in the plan.
#[derive(Clone, Debug, PartialEq)]
pub enum Found {
    Together(Vec<usize>),
    /// No run is long enough. These are the longest one, and the free seats nearest to it.
    Split(Vec<usize>),
    TooFew,
}

/// A hall at one moment.
pub struct Vacancy<'a> {
    seats: &'a [Seat],
    seating: &'a Seating,
    /// By position in the plan.
    pub free: Vec<bool>,
}

impl<'a> Vacancy<'a> {
    pub fn new(plan: &'a Plan, seating: &'a Seating, free: Vec<bool>) -> Self {
        Self { seats: plan.seats(), seating, free }
    }

    pub fn find(&self, party: &Party) -> Found {
        let mut suitable: Vec<_> = (0..self.seats.len()).filter(|&seat| self.suits(seat, party)).collect();
        if suitable.len() < party.size {
            return Found::TooFew;
        }
        let run = (1..=party.size).rev().find_map(|length| self.best_run(party, length));
        let whole = run.filter(|run| run.len() == party.size);
        if let Some(together) = whole.or_else(|| self.in_one_area(party, &suitable)) {
            return Found::Together(together.to_vec());
        }
        let Some(run) = run else {
            return if party.wheelchair { Found::TooFew } else { Found::Split(suitable[..party.size].to_vec()) };
        };
        let distance = |seat: usize| self.seats[seat].at.distance(self.seats[run[run.len() / 2]].at);
        suitable.retain(|seat| !run.contains(seat));
        suitable.sort_by(|&a, &b| {
            self.is_wheelchair_place(a).cmp(&self.is_wheelchair_place(b)).then(distance(a).total_cmp(&distance(b)))
        });
        Found::Split([run, &suitable[..party.size - run.len()]].concat())
    }

    /// The seats that taking `chosen` would leave without a free neighbour, which few people want.
    pub fn stranded_by(&self, chosen: &[usize]) -> Vec<usize> {
        let mut stranded = Vec::new();
        for bench in &self.seating.benches {
            let stays_spare = |index: usize| self.is_spare(bench, index) && !chosen.contains(&bench[index]);
            let is_chosen = |index: usize| bench.get(index).is_some_and(|seat| chosen.contains(seat));
            for (index, &seat) in bench.iter().enumerate() {
                let sides = [index.wrapping_sub(1), index + 1];
                if stays_spare(index) && sides.into_iter().any(is_chosen) && !sides.into_iter().any(stays_spare) {
                    stranded.push(seat);
                }
            }
        }
        stranded
    }

    /// First by leaving marked seats for those who need them, then by stranding none, then by place.
    fn best_run(&self, party: &Party, length: usize) -> Option<&'a [usize]> {
        let runs = self.seating.benches.iter().flat_map(|bench| {
            let runs = bench.windows(length).enumerate().filter(|(_, run)| {
                run.iter().all(|&seat| self.suits(seat, party))
                    && (!party.wheelchair || run.iter().any(|&seat| self.is_wheelchair_place(seat)))
            });
            runs.map(move |(start, run)| {
                let unwanted = |seat: &&usize| match self.seats[**seat].mark {
                    Some(Mark::Companion) => !party.wheelchair,
                    mark => mark.is_some(),
                };
                let is_alone = |next, beyond| self.is_spare(bench, next) && !self.is_spare(bench, beyond);
                let stranded = usize::from(is_alone(start.wrapping_sub(1), start.wrapping_sub(2)))
                    + usize::from(is_alone(start + length, start + length + 1));
                let remoteness: f64 = run.iter().map(|&seat| self.seating.remoteness[seat]).sum();
                ((run.iter().filter(unwanted).count(), stranded), remoteness, run)
            })
        });
        runs.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(_, _, run)| run)
    }

    /// Any places of one area are together.
    fn in_one_area<'s>(&self, party: &Party, suitable: &'s [usize]) -> Option<&'s [usize]> {
        let zones = suitable.chunk_by(|&a, &b| self.seats[a].place.zone == self.seats[b].place.zone);
        let mut areas = zones.filter(|zone| !party.wheelchair && self.seats[zone[0]].place.is_unreserved());
        areas.find_map(|places| places.get(..party.size))
    }

    fn suits(&self, seat: usize, party: &Party) -> bool {
        self.free[seat]
            && party.category.as_ref().is_none_or(|category| *category == self.seats[seat].category)
            && (party.wheelchair || !self.is_wheelchair_place(seat))
    }

    /// Free for anyone. An index beyond either end of the bench is not.
    fn is_spare(&self, bench: &[usize], index: usize) -> bool {
        bench.get(index).is_some_and(|&seat| self.free[seat] && !self.is_wheelchair_place(seat))
    }

    fn is_wheelchair_place(&self, seat: usize) -> bool {
        self.seats[seat].mark == Some(Mark::Wheelchair)
    }
}
