//! The addresses that are needed outside `pages`, which nothing else in this crate imports.

use domain::ids::{PerformanceId, SeatId};

use super::{Via, query};

pub fn sign_in(next: &str) -> String {
    with_next("/auth/sign-in", next)
}

pub fn sign_up(next: &str) -> String {
    with_next("/auth/sign-up", next)
}

/// A performance's map, with `seats` chosen.
pub fn seat_map(performance: PerformanceId, seats: &[SeatId], via: Via) -> String {
    let seats: Vec<_> = seats.iter().map(SeatId::to_string).collect();
    via.on(format!("/performances/{performance}?seats={}", seats.join(".")))
}

/// `page`, remembering where to go afterwards.
fn with_next(page: &str, next: &str) -> String {
    match next {
        "" | "/" => page.to_owned(),
        next => format!("{page}?{}", query([("next", next.to_owned())])),
    }
}
