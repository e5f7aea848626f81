//! Where a date leads.

use ticketing::programme::{Sale, listing::Date};

use crate::request::{Via, paths, t};

pub struct WayIn {
    pub href: String,
    pub action: String,
    /// There is a ticket to be had, or a chance of one.
    pub is_inviting: bool,
}

pub fn way_in(date: &Date, via: Via) -> WayIn {
    let performance = &date.performance;
    let (is_inviting, action) = match performance.sale() {
        Sale::ByLottery(id) => {
            return WayIn { href: via.on(paths::Lottery(id)), action: t!("show-see-the-lottery"), is_inviting: true };
        }
        _ if date.is_bookable() => (true, t!("show-choose-seats")),
        Sale::OpensAt(_) if performance.terms.waiting_room.is_some() => (true, t!("room-title")),
        Sale::OpensAt(_) if date.is_in_presale => (true, t!("show-book-with-a-code")),
        Sale::Open if date.has_only_wheelchair_places => (false, t!("show-choose-seats")),
        Sale::Open => (false, t!("list-title")),
        _ => (false, t!("show-see-the-hall")),
    };
    WayIn { href: via.on(paths::SeatMap(performance.id)), action, is_inviting }
}
