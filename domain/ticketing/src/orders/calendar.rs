//! A booking as a calendar file.

use base::{
    messages::{Language, ToValue, and_more},
    msg,
};
use icalendar::{Calendar, Component, Event, EventLike, EventStatus};

use super::{Booking, MAX_SEATS_PER_BOOKING};
use crate::programme::Status;

impl Booking {
    /// Times are in UTC, which every calendar reads alike. While its date is postponed, the old one is called off.
    pub fn calendar(&self, language: Language) -> String {
        let performance = &self.performance;
        let is_postponed = performance.status == Status::Postponed;
        // A calendar takes a file as news only if its sequence is higher than the last one's.
        let age = performance.as_of - self.created_at.utc();
        let event = Event::new()
            .uid(&format!("{}@zaseki", self.id))
            .timestamp(performance.as_of)
            .sequence(age.num_seconds().try_into().unwrap_or(0))
            .summary(performance.title.get(language))
            .location(&performance.hall.name)
            .description(&self.describe(language, is_postponed))
            .starts(performance.starts_at.utc())
            .ends(performance.ends_at().utc())
            .status(if self.has_ended() || is_postponed { EventStatus::Cancelled } else { EventStatus::Confirmed })
            .done();
        Calendar::new().push(event).to_string()
    }

    fn describe(&self, language: Language, is_postponed: bool) -> String {
        let mut places = self.live_tickets().map(|ticket| language.say(&ticket.place));
        let seats = Vec::from_iter(places.by_ref().take(MAX_SEATS_PER_BOOKING)).join("\n");
        let lines = [
            is_postponed.then(|| self.performance.when()).to_value(),
            msg!("booking-titled", reference = self.reference).to_value(),
            and_more(seats, places.count()),
            self.performance.particulars().to_value(),
            self.performance.terms.billing.notice.to_value(),
        ];
        Vec::from_iter(lines.iter().filter(|line| !line.is_empty()).map(|line| language.say(line))).join("\n")
    }
}
