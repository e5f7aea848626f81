//! Everyone who is expected at a performance. An order that awaits payment does not admit, so it is not listed.

use base::{
    Result,
    actor::{Actor, Role},
    ids::PerformanceId,
    messages::Language,
    money::Money,
    msg, sheets,
    sheets::Cell,
};
use sqlx::PgPool;

use crate::{
    box_office::door,
    orders::{Booking, Ticket, record},
    programme::{Performance, performance},
};

/// Programs read these by position too, so a new one goes last.
const COLUMNS: [&str; 16] = [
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
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DoorOrder {
    /// By its reading, where there is one.
    Name,
    Seat,
}

impl DoorOrder {
    /// By name, unless it says otherwise.
    pub fn parse(name: &str) -> Self {
        if name == Self::Seat.name() { Self::Seat } else { Self::Name }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Name => "name",
            Self::Seat => "seat",
        }
    }
}

pub struct DoorList {
    pub performance: Performance,
    bookings: Vec<Booking>,
    /// Each live ticket, as its booking's index and its own.
    order: Vec<(usize, usize)>,
}

impl DoorList {
    pub async fn of(db: &PgPool, actor: Actor, id: PerformanceId, by: DoorOrder) -> Result<Self> {
        actor.require(Role::Door)?;
        let performance = performance::get(db, Some(actor), id).await?;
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
            order.sort_by_key(|&(booking, ticket)| layout.position(bookings[booking].tickets[ticket].seat_id));
        }
        Ok(Self { performance, bookings, order })
    }

    pub fn lines(&self) -> impl ExactSizeIterator<Item = (&Booking, &Ticket)> {
        self.order.iter().map(|&(booking, ticket)| (&self.bookings[booking], &self.bookings[booking].tickets[ticket]))
    }

    /// A line's part of what its booking has paid, and of what is due. Money covers the tickets in turn, and what
    /// belongs to none stands with the first, so that each column adds up.
    pub fn paid_and_due(booking: &Booking, ticket: &Ticket) -> (Money, Money) {
        let (mut paid, mut due) = (booking.balance.paid, booking.balance.due());
        for later in booking.tickets.iter().skip(1).rev() {
            let unpaid = due.clamp(0, later.charge().minor);
            let covered = paid.clamp(0, later.charge().minor - unpaid);
            if later.id == ticket.id {
                (paid, due) = (covered, unpaid);
                break;
            }
            (paid, due) = (paid - covered, due - unpaid);
        }
        (booking.performance.currency.amount(paid), booking.performance.currency.amount(due))
    }

    pub fn file_name(&self) -> String {
        format!("door-list-{}.csv", self.performance.starts_at.format("%Y-%m-%d-%H%M"))
    }

    /// Without the tickets' secrets: a list gets left on desks.
    pub fn csv(&self, language: Language) -> Result<Vec<u8>> {
        let erased = language.say(msg!("booking-name-erased"));
        let standard = language.say(msg!("standard-ticket"));
        let figure = |amount: Money| Cell::Figure(amount.figure().replace(',', ""));
        let lines = self.lines().map(|(booking, ticket)| {
            let (paid, due) = Self::paid_and_due(booking, ticket);
            [
                Cell::Text(if booking.is_erased { &erased } else { &booking.name }),
                Cell::Text(&ticket.place.zone),
                Cell::Text(&ticket.place.row),
                Cell::Text(&ticket.place.number),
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
            ]
        });
        sheets::write_csv(COLUMNS.map(|column| language.say(msg!("door-list-column", column))), lines)
    }
}
