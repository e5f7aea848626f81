//! Everyone who is expected at a performance. An order that awaits payment does not admit, so it is not listed.

use std::collections::HashMap;

use base::{
    Result,
    actor::{Actor, Role},
    ids::{PerformanceId, TicketId},
    messages::Language,
    money::Money,
    msg, sheets,
    sheets::Cell,
};
use sqlx::PgPool;

use crate::{
    box_office::{door, printing::DoorOrder},
    orders::{Answer, Booking, Kind, Ticket, record},
    programme::{Performance, performance},
};

/// Programs read these by position too, so a new one goes last.
const COLUMNS: [&str; 17] = [
    "name",
    "zone",
    "row",
    "seat",
    "category",
    "price",
    "reference",
    "phone",
    "email",
    "note",
    "checked_in",
    "reading",
    "paid",
    "due",
    "type",
    "type_note",
    "answers",
];

pub struct DoorList {
    pub performance: Performance,
    bookings: Vec<Booking>,
    /// Each live ticket, as its booking's index and its own.
    order: Vec<(usize, usize)>,
    shares: HashMap<TicketId, (i64, i64)>,
}

impl DoorList {
    pub async fn of(db: &PgPool, actor: Actor, id: PerformanceId, by: DoorOrder) -> Result<Self> {
        actor.require_for_some(Role::Door)?;
        let performance = performance::get(db, Some(actor), id).await?;
        actor.require_for(Role::Door, performance.show_id)?;
        let layout = performance.layout(db).await?;
        let by_name = sqlx::query_scalar!(
            r#"select id from booking
               where performance_id = $1 and status = 'confirmed'
               order by coalesce(reading, name) collate "ja-x-icu", id"#,
            id.0,
        )
        .fetch_all(db)
        .await?;
        let mut bookings = record::load_many(&mut *db.acquire().await?, &by_name).await?;
        bookings.iter_mut().for_each(|booking| booking.tickets.retain(|ticket| ticket.cancelled_at.is_none()));

        let tickets =
            |(index, booking): (usize, &Booking)| (0..booking.tickets.len()).map(move |ticket| (index, ticket));
        let mut order: Vec<_> = bookings.iter().enumerate().flat_map(tickets).collect();
        if by == DoorOrder::Seat {
            order.sort_by_cached_key(|&(booking, ticket)| {
                let Ticket { seat_id, place, .. } = &bookings[booking].tickets[ticket];
                (layout.position(*layout.places(&place.zone).first().unwrap_or(seat_id)), place.entry_number)
            });
        }
        Ok(Self { shares: bookings.iter().flat_map(shares).collect(), performance, bookings, order })
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = (&Booking, &Ticket)> {
        self.order.iter().map(|&(booking, ticket)| (&self.bookings[booking], &self.bookings[booking].tickets[ticket]))
    }

    /// A line's part of what its booking has paid, and of what is due.
    pub fn paid_and_due(&self, booking: &Booking, ticket: &Ticket) -> (Money, Money) {
        let (paid, due) = self.shares.get(&ticket.id).copied().unwrap_or_default();
        (booking.performance.currency.amount(paid), booking.performance.currency.amount(due))
    }

    pub fn file_name(&self) -> String {
        format!("door-list-{}.csv", self.performance.starts_at.format("%Y-%m-%d-%H%M"))
    }

    /// Without the tickets' secrets: a list gets left on desks.
    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        let worded = self.bookings.iter().map(|booking| {
            let answers = booking
                .answers
                .iter()
                .map(|Answer { question, answer }| language.say(msg!("question-and-answer", question, answer)));
            (booking.id, (language.say(booking.shown_name()), Vec::from_iter(answers).join(" / ")))
        });
        let worded: HashMap<_, _> = worded.collect();
        let handed_on = self.lines().filter(|(_, ticket)| ticket.handed_to.is_some());
        let friends: HashMap<_, _> =
            handed_on.map(|(booking, ticket)| (ticket.id, language.say(booking.holder_of(ticket)))).collect();
        let standard = language.say(msg!("standard-ticket"));
        let figure = |amount: Money| Cell::Figure(amount.figure().replace(',', ""));
        let lines = self.lines().map(|(booking, ticket)| {
            let ((paid, due), (name, answers)) = (self.paid_and_due(booking, ticket), &worded[&booking.id]);
            [
                Cell::Text(friends.get(&ticket.id).unwrap_or(name)),
                Cell::Text(&ticket.place.zone),
                Cell::Text(&ticket.place.row),
                if ticket.place.is_unreserved() {
                    Cell::Figure(ticket.place.shown_number())
                } else {
                    Cell::Text(&ticket.place.number)
                },
                Cell::Text(&ticket.category),
                figure(ticket.price),
                Cell::Text(&booking.reference),
                Cell::Digits(booking.phone.as_deref().unwrap_or_default()),
                Cell::Text(booking.email.as_ref().map_or("", |email| email.as_str())),
                Cell::Text(booking.note.as_deref().unwrap_or_default()),
                Cell::Figure(ticket.checked_in_at.map(|time| time.format("%Y-%m-%d %H:%M")).unwrap_or_default()),
                Cell::Text(booking.reading.as_deref().unwrap_or_default()),
                figure(paid),
                figure(due),
                Cell::Text(ticket.ticket_type.as_deref().unwrap_or(&standard)),
                Cell::Text(door::note(booking, ticket).unwrap_or_default()),
                Cell::Text(answers),
            ]
        });
        sheets::write_csv(COLUMNS.map(|column| language.say(msg!("door-list-column", column))), lines)
    }
}

/// Money covers the tickets in turn, and what belongs to none stands with the first, so that each column adds up.
/// What an outside seller owes is no business of the door's.
fn shares(booking: &Booking) -> Vec<(TicketId, (i64, i64))> {
    let Some((first, others)) = booking.tickets.split_first().filter(|_| booking.kind != Kind::Allocation) else {
        return Vec::new();
    };
    let (mut paid, mut due, mut shares) = (booking.balance.paid, booking.balance.due(), Vec::new());
    for later in others.iter().rev() {
        let unpaid = due.clamp(0, later.charge().minor);
        let covered = paid.clamp(0, later.charge().minor - unpaid);
        shares.push((later.id, (covered, unpaid)));
        (paid, due) = (paid - covered, due - unpaid);
    }
    shares.push((first.id, (paid, due)));
    shares
}
