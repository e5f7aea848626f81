//! A booking as a calendar file.

use base::{messages::Language, msg};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus};

use super::Booking;

impl Booking {
    /// Times are in UTC, which every calendar reads alike.
    pub fn calendar(&self, language: Language) -> String {
        let starts_at = self.performance.starts_at.utc();
        let seats: Vec<_> = self.live_tickets().map(|ticket| language.say(&ticket.place)).collect();
        let heading = language.say(msg!("booking-titled", reference = self.reference));
        // A calendar takes a file as news only if its sequence is higher than the last one's.
        let age = self.performance.as_of - self.created_at.utc();
        let event = Event::new()
            .uid(&format!("{}@zaseki", self.id))
            .timestamp(self.performance.as_of)
            .sequence(age.num_seconds().try_into().unwrap_or(0))
            .summary(self.performance.title.get(language))
            .location(&self.performance.hall.name)
            .description(&format!("{heading}\n{}", seats.join("\n")))
            .starts(starts_at)
            .ends(self.performance.ends_at().utc())
            .status(if self.has_ended() { EventStatus::Cancelled } else { EventStatus::Confirmed })
            .done();
        Calendar::new().push(event).to_string()
    }
}
