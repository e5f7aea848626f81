//! All that the list finds as CSV, a part at a time. Like the door list, it has no ticket's secret.

use base::{
    Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    hall_time::TimeZone,
    ids::BookingId,
    messages::{Language, ToValue, Value, and_more},
    msg, sheets,
    sheets::Cell,
    text,
};
use sqlx::PgPool;
use uuid::Uuid;

use super::{
    Filter, Origin,
    filter::{Owing, PROVISIONAL},
};
use crate::{halls::hall, orders::Booking, programme};

/// Programs read these by position too, so a new one goes last.
const COLUMNS: [&str; 22] = [
    "id",
    "reference",
    "status",
    "kind",
    "sold_at",
    "performance_id",
    "show",
    "starts_at",
    "name",
    "reading",
    "phone",
    "email",
    "note",
    "tickets",
    "seats",
    "currency",
    "total",
    "paid",
    "due",
    "seller",
    "channel",
    "answers",
];

const AT_ONCE: usize = 500;
/// A group may have a whole hall, and a spreadsheet's cell holds 32,767 letters.
const MAX_SEATS_LISTED: usize = 200;

pub struct BookingFile {
    db: PgPool,
    language: Language,
    clock: TimeZone,
    owing: Option<Owing>,
    /// Those that are still to be read. A sale that goes on meanwhile does not prolong the file.
    ids: std::vec::IntoIter<BookingId>,
}

impl BookingFile {
    pub async fn open(db: &PgPool, actor: Actor, filter: &Filter, language: Language) -> Result<Self> {
        let (criteria, owing) = filter.resolve(db, actor, Role::Operator).await?;
        let ids = criteria.find(db, None, None).await?.into_iter();
        // The words may be someone's name, which erasing them would leave in the log.
        let shown = |(name, value): (&str, String)| {
            format!("{name}={}", text::one_line(if name == "q" { "…" } else { &value }))
        };
        let asked = Vec::from_iter(filter.pairs().into_iter().map(shown));
        let entry = Entry::new(Action::ExportedBookings, Uuid::nil(), msg!("bookings")).with(Field::Filter, asked);
        entry.record(&mut *db.acquire().await?, actor).await?;
        Ok(Self { db: db.clone(), language, clock: hall::site_clock(db).await?, owing, ids })
    }

    pub fn header(&self) -> Result<Vec<u8>> {
        sheets::write_csv(COLUMNS.map(|column| self.language.say(msg!("list-column", column))), [])
    }

    /// None after the last.
    pub async fn next_part(&mut self) -> Result<Option<Vec<u8>>> {
        let ids: Vec<_> = self.ids.by_ref().take(AT_ONCE).collect();
        if ids.is_empty() {
            return Ok(None);
        }
        let bookings = super::load(&self.db, &ids, self.owing, None).await?;
        let origins = Origin::of_each(&self.db, &bookings).await?;
        let worded: Vec<_> = bookings.iter().map(|booking| self.words(booking, origins.get(&booking.id))).collect();
        let lines = bookings.iter().zip(&worded).map(|(booking, [show, name, seats, seller, channel, answers])| {
            let performance = &booking.performance;
            let start = (performance.status != programme::Status::Postponed).then(|| performance.starts_at.rfc3339());
            [
                Cell::Figure(booking.id.to_string()),
                Cell::Text(&booking.reference),
                Cell::Text(if booking.is_provisional() { PROVISIONAL } else { booking.status.name() }),
                Cell::Text(booking.kind.name()),
                Cell::Figure(self.clock.at(booking.created_at.utc()).rfc3339()),
                Cell::Figure(performance.id.to_string()),
                Cell::Text(show),
                Cell::Figure(start.unwrap_or_default()),
                Cell::Text(name),
                Cell::Text(booking.reading.as_deref().unwrap_or_default()),
                Cell::Digits(booking.phone.as_deref().unwrap_or_default()),
                Cell::Text(booking.email.as_ref().map_or("", |email| email.as_str())),
                Cell::Text(booking.note.as_deref().unwrap_or_default()),
                Cell::Number(booking.live_tickets().count() as i64),
                Cell::Text(seats),
                Cell::Text(performance.currency.code()),
                Cell::Number(booking.balance.charged),
                Cell::Number(booking.balance.paid),
                Cell::Number(booking.balance.due()),
                Cell::Text(seller),
                Cell::Text(channel),
                Cell::Text(answers),
            ]
        });
        sheets::continue_csv(lines).map(Some)
    }

    /// Its show, name, seats, seller, channel and answers.
    fn words(&self, booking: &Booking, origin: Option<&Origin>) -> [String; 6] {
        let language = self.language;
        let mut places = booking.live_tickets().map(|ticket| &ticket.place);
        let listed = Vec::from_iter(places.by_ref().take(MAX_SEATS_LISTED).map(|place| language.say(place)));
        let answers = (booking.answers.iter())
            .map(|each| language.say(msg!("question-and-answer", question = each.question, answer = each.answer)));
        let values: [Value; 6] = [
            booking.performance.title.to_value(),
            booking.shown_name(),
            and_more(listed.join(" / "), places.count()),
            origin.map(|origin| &origin.seller).to_value(),
            origin.and_then(|origin| origin.channel.as_ref()).to_value(),
            Vec::from_iter(answers).join(" / ").to_value(),
        ];
        values.map(|value| language.say(value))
    }
}
