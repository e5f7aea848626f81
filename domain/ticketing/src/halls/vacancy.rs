//! The seat finder: the best of a hall's free seats for a party.

use std::ops::Range;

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

/// What counts against a run, the worse first.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Flaws {
    /// Seats that others may need more.
    marked: usize,
    /// Seats that it would leave alone.
    stranded: usize,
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
        if let Some(together) = self.best_run(party, party.size) {
            return Found::Together(together.to_vec());
        }
        let mut suitable: Vec<_> = (0..self.seats.len()).filter(|&seat| self.suits(seat, party)).collect();
        if suitable.len() < party.size {
            return Found::TooFew;
        }
        if let Some(together) = self.in_one_area(party, &suitable) {
            return Found::Together(together.to_vec());
        }
        let run = (1..party.size).rev().find_map(|length| self.best_run(party, length));
        let Some(run) = run else {
            return if party.wheelchair { Found::TooFew } else { Found::Split(suitable[..party.size].to_vec()) };
        };
        let distance = |seat: usize| self.seats[seat].at.distance(self.seats[run[run.len() / 2]].at);
        suitable.retain(|seat| !run.contains(seat));
        // A distance is never negative, so its bits are in its order.
        suitable.sort_by_cached_key(|&seat| (self.is_wheelchair_place(seat), distance(seat).to_bits()));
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

    /// First by having the fewest flaws, then by place.
    fn best_run(&self, party: &Party, length: usize) -> Option<&'a [usize]> {
        let mut best: Option<(Flaws, f64, &[usize])> = None;
        for bench in &self.seating.benches {
            for (start, run) in bench.windows(length).enumerate().filter(|(_, run)| self.free[run[0]]) {
                let remoteness: f64 = run.iter().map(|&seat| self.seating.remoteness[seat]).sum();
                // Most runs of a large hall end here, before any of their seats is looked at.
                let is_beaten = |flaws| best.is_some_and(|best| (best.0, best.1) <= (flaws, remoteness));
                if !is_beaten(Flaws::default())
                    && let Some(flaws) = self.flaws(party, bench, start..start + length)
                    && !is_beaten(flaws)
                {
                    best = Some((flaws, remoteness, run));
                }
            }
        }
        best.map(|(_, _, run)| run)
    }

    /// None if the party cannot sit there at all.
    fn flaws(&self, party: &Party, bench: &[usize], Range { start, end }: Range<usize>) -> Option<Flaws> {
        let run = &bench[start..end];
        let fits = run.iter().all(|&seat| self.suits(seat, party))
            && (!party.wheelchair || run.iter().any(|&seat| self.is_wheelchair_place(seat)));
        let unwanted = |seat: &&usize| match self.seats[**seat].mark {
            Some(Mark::Companion) => !party.wheelchair,
            mark => mark.is_some(),
        };
        let is_alone = |next, beyond| self.is_spare(bench, next) && !self.is_spare(bench, beyond);
        fits.then(|| Flaws {
            marked: run.iter().filter(unwanted).count(),
            stranded: usize::from(is_alone(start.wrapping_sub(1), start.wrapping_sub(2)))
                + usize::from(is_alone(end, end + 1)),
        })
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
