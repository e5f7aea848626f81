//! What can happen to a booking. Its audit entries and its mail are made from the event, and from nothing else.

use accounts::Email;
use base::{
    Result,
    actor::Actor,
    audit::{Action, Entry, Field},
    ids::{BookingId, PaymentId},
    messages::{Language, ToValue, Value, and_more},
    money::Money,
    msg,
    outbox::Job,
};
use sqlx::{PgConnection, types::Json};
use uuid::Uuid;

use super::{Booking, Ticket};
use crate::{
    ledger::{Tender, refund::Refund},
    pricing::Method,
};

/// Seats in one entry. A group may have a whole hall.
const MAX_LISTED: usize = 200;

#[derive(Clone, Copy)]
pub(crate) enum Event<'a> {
    /// Not emitted: its entry and its job go into the statement that writes the booking, which draws its reference.
    Booked {
        booking: BookingId,
        tickets: &'a [Ticket],
        awaits_payment: bool,
        is_provisional: bool,
    },
    /// It was provisional, and staff have confirmed it without waiting for payment.
    GroupConfirmed {
        booking: &'a Booking,
    },
    /// `prices` are the agreed one before and after. None: the usual prices.
    GroupChanged {
        old: &'a Booking,
        new: &'a Booking,
        prices: [Option<Money>; 2],
    },
    /// To a group's booking.
    TicketsAdded {
        old: &'a Booking,
        new: &'a Booking,
        tickets: &'a [Ticket],
    },
    /// It awaited payment, and has been paid.
    Confirmed {
        booking: &'a Booking,
    },
    /// As it was before.
    Expired {
        booking: &'a Booking,
    },
    Paid {
        booking: &'a Booking,
        tender: Tender,
        amount: i64,
    },
    PaymentUndone {
        booking: &'a Booking,
        tender: Tender,
        amount: i64,
    },
    /// By itself. A cancellation or a move tells of its own refund.
    Refunded {
        booking: &'a Booking,
        refunds: &'a [Refund],
        reason: &'a str,
    },
    /// Nobody here decided it.
    RefundedByItself {
        booking: &'a Booking,
        refunds: &'a [Refund],
    },
    RefundFailed {
        booking: &'a Booking,
        tender: Tender,
        amount: i64,
    },
    DisputeOpened {
        booking: &'a Booking,
        tender: Tender,
        amount: i64,
    },
    DisputeClosed {
        booking: &'a Booking,
        tender: Tender,
        amount: i64,
        is_won: bool,
    },
    /// As it was before the buyer chose another way to pay.
    SwitchedPayment {
        booking: &'a Booking,
        method: Method,
    },
    /// It had expired when its money came, and has its seats again.
    RestoredSeats {
        booking: &'a Booking,
    },
    /// The whole of `payment` goes back.
    LateMoney {
        booking: &'a Booking,
        payment: PaymentId,
        refunds: &'a [Refund],
    },
    TicketsCancelled {
        booking: &'a Booking,
        tickets: &'a [&'a Ticket],
        by_staff: bool,
    },
    /// As they were before it. Those of one address are all there, and next to each other.
    CancelledWithPerformance {
        bookings: &'a [Booking],
    },
    /// `tickets` of `before` are now in `moved`. If that is a new booking, `stayed` is what is left of the old.
    Moved {
        before: &'a Booking,
        tickets: &'a [&'a Ticket],
        moved: &'a Booking,
        stayed: Option<&'a Booking>,
    },
    /// Each booking before and after it moved with its house. The transfer writes to each address itself.
    Transferred {
        moves: &'a [(&'a Booking, &'a Booking)],
    },
    /// Its date has changed, and its customer wants no refund.
    Kept {
        booking: &'a Booking,
    },
    /// `reissued`: the tickets have new codes.
    DetailsChanged {
        old: &'a Booking,
        new: &'a Booking,
        reissued: bool,
    },
    /// `request` names the asking.
    MailResent {
        booking: &'a Booking,
        request: Uuid,
    },
    CheckedIn {
        booking: &'a Booking,
        tickets: &'a [&'a Ticket],
    },
    /// A door that was cut off let someone in whom it would have refused.
    AdmittedInError {
        booking: &'a Booking,
        ticket: &'a Ticket,
        reason: &'a Value,
    },
    /// `to_mail` names the handover, if the friend's link is to be mailed.
    HandedOn {
        booking: &'a Booking,
        ticket: &'a Ticket,
        name: &'a str,
        to_mail: Option<Uuid>,
    },
    TakenBack {
        booking: &'a Booking,
        ticket: &'a Ticket,
    },
    CheckInUndone {
        booking: &'a Booking,
        tickets: &'a [&'a Ticket],
    },
}

impl Event<'_> {
    /// In the transaction that made the change. What happens by itself has no actor.
    pub async fn emit(self, tx: &mut PgConnection, actor: impl Into<Option<Actor>>) -> Result<()> {
        if matches!(self, Self::CancelledWithPerformance { .. }) {
            Job::enqueue_in_bulk(tx, self.jobs()).await?;
        } else {
            for job in self.jobs() {
                // A job's key names its event, so this one has been emitted before.
                if !job.enqueue(tx).await? {
                    return Ok(());
                }
            }
        }
        record(tx, actor.into(), self.entries()).await
    }

    pub(super) fn jobs(self) -> Vec<Job> {
        match self {
            Self::Booked { booking, awaits_payment: false, .. } => vec![Job::BookingConfirmed { booking }],
            Self::Booked { booking, is_provisional: true, .. } => vec![Job::GroupReserved { booking }],
            Self::Confirmed { booking } | Self::GroupConfirmed { booking } => {
                vec![Job::BookingConfirmed { booking: booking.id }]
            }
            Self::GroupChanged { new, .. } | Self::TicketsAdded { new, .. } => {
                vec![Job::GroupChanged { booking: new.id, change: Uuid::now_v7() }]
            }
            Self::Expired { booking } => vec![Job::BookingExpired { booking: booking.id }],
            Self::LateMoney { booking, payment, .. } => vec![Job::LateMoney { booking: booking.id, payment }],
            Self::Refunded { booking, refunds, .. } | Self::RefundedByItself { booking, refunds } => {
                vec![Job::Refunded { booking: booking.id, refunds: refunds.iter().map(|refund| refund.id).collect() }]
            }
            Self::TicketsCancelled { booking, tickets, by_staff } => {
                let tickets = tickets.iter().map(|ticket| ticket.id).collect();
                vec![Job::TicketsCancelled { booking: booking.id, tickets, by_staff }]
            }
            Self::CancelledWithPerformance { bookings } => (bookings.chunk_by(|a, b| a.email == b.email))
                .filter(|same| same[0].email.is_some())
                .map(|same| Job::PerformanceCancelled { bookings: same.iter().map(|booking| booking.id).collect() })
                .collect(),
            Self::Moved { before, moved, stayed, .. } => {
                let confirmation = stayed.map(|_| Job::BookingConfirmed { booking: moved.id });
                let news = Job::BookingMoved { booking: before.id, change: Uuid::now_v7() };
                confirmation.into_iter().chain([news]).collect()
            }
            Self::DetailsChanged { new, reissued: true, .. } => {
                vec![Job::BookingResent { booking: new.id, request: Uuid::now_v7() }]
            }
            Self::MailResent { booking, request } => vec![Job::BookingResent { booking: booking.id, request }],
            Self::HandedOn { booking, to_mail, .. } => {
                Vec::from_iter(to_mail.map(|handover| Job::HandedOn { booking: booking.id, handover }))
            }
            Self::Booked { .. }
            | Self::Paid { .. }
            | Self::PaymentUndone { .. }
            | Self::RefundFailed { .. }
            | Self::DisputeOpened { .. }
            | Self::DisputeClosed { .. }
            | Self::SwitchedPayment { .. }
            | Self::RestoredSeats { .. }
            | Self::Transferred { .. }
            | Self::Kept { .. }
            | Self::DetailsChanged { .. }
            | Self::TakenBack { .. }
            | Self::AdmittedInError { .. }
            | Self::CheckedIn { .. }
            | Self::CheckInUndone { .. } => Vec::new(),
        }
    }

    pub(super) fn entries(self) -> Vec<Entry> {
        match self {
            Self::Booked { booking, tickets, .. } => {
                vec![Entry::new(Action::Booked, booking.0, Value::NONE).with(Field::Seats, places(tickets))]
            }
            Self::Confirmed { .. } => Vec::new(),
            Self::GroupConfirmed { booking } => vec![about(Action::ConfirmedGroup, booking)],
            Self::GroupChanged { old, new, prices } => {
                let [from, to] = prices.map(|price| price.map_or(msg!("group-usual-prices").to_value(), Value::Money));
                let entry = about(Action::ChangedGroup, old).change(Field::Deadline, old.pay_by, new.pay_by);
                vec![entry.change(Field::Price, from, to).change(Field::Total, old.total(), new.total())]
            }
            Self::TicketsAdded { old, new, tickets } => {
                let entry = about(Action::AddedTickets, old).with(Field::Seats, places(tickets));
                vec![entry.change(Field::Total, old.total(), new.total())]
            }
            Self::Expired { booking } => vec![ended(Action::Expired, booking, booking.live_tickets())],
            Self::Paid { booking, tender, amount } => {
                let action = if tender.is_online() { Action::PaidOnline } else { Action::TookPayment };
                vec![money(action, booking, [(tender, amount)])]
            }
            Self::PaymentUndone { booking, tender, amount } => {
                vec![money(Action::UndidPayment, booking, [(tender, amount)])]
            }
            Self::Refunded { booking, refunds, reason } => {
                vec![money(Action::Refunded, booking, parts(refunds)).with(Field::Reason, reason)]
            }
            Self::RefundedByItself { booking, refunds } | Self::LateMoney { booking, refunds, .. } => {
                vec![money(Action::RefundedByItself, booking, parts(refunds))]
            }
            Self::RefundFailed { booking, tender, amount } => {
                vec![money(Action::RefundFailed, booking, [(tender, amount)])]
            }
            Self::DisputeOpened { booking, tender, amount } => {
                vec![money(Action::DisputeOpened, booking, [(tender, amount)])]
            }
            Self::DisputeClosed { booking, tender, amount, is_won } => {
                let outcome = if is_won { msg!("dispute-outcome-won") } else { msg!("dispute-outcome-lost") };
                vec![money(Action::DisputeClosed, booking, [(tender, amount)]).with(Field::Status, outcome)]
            }
            Self::SwitchedPayment { booking, method } => {
                let entry = about(Action::SwitchedPayment, booking);
                vec![entry.change(Field::PaymentMethods, booking.method.label(), method.label())]
            }
            Self::RestoredSeats { booking } => {
                vec![about(Action::RestoredSeats, booking).with(Field::Seats, places(booking.live_tickets()))]
            }
            Self::TicketsCancelled { booking, tickets, .. } => {
                vec![ended(Action::CancelledTickets, booking, tickets.iter().copied())]
            }
            Self::CancelledWithPerformance { bookings } => (bookings.iter())
                .map(|booking| ended(Action::CancelledWithPerformance, booking, booking.live_tickets()))
                .collect(),
            Self::Moved { before, tickets, moved, stayed } => {
                stayed.into_iter().chain([moved]).map(|side| move_seen_from(side, before, tickets, moved)).collect()
            }
            Self::Transferred { moves } => (moves.iter())
                .map(|(before, moved)| move_seen_from(moved, before, &Vec::from_iter(before.live_tickets()), moved))
                .collect(),
            Self::Kept { booking } => {
                vec![about(Action::KeptBooking, booking).with(Field::Performance, &booking.performance)]
            }
            Self::DetailsChanged { old, new, reissued } => {
                let entry = details(old, new).with(Field::QrCodes, reissued.then(|| msg!("codes-replaced")));
                if entry.changes.is_empty() { Vec::new() } else { vec![entry] }
            }
            Self::MailResent { booking, .. } => {
                vec![about(Action::ResentMail, booking).with(Field::To, email(booking))]
            }
            Self::CheckedIn { booking, tickets } => {
                vec![about(Action::CheckedIn, booking).with(Field::Seats, places(tickets.iter().copied()))]
            }
            Self::AdmittedInError { booking, ticket, reason } => {
                let entry = about(Action::AdmittedInError, booking).with(Field::Seats, &ticket.place);
                vec![entry.with(Field::Reason, reason)]
            }
            Self::HandedOn { booking, ticket, name, .. } => {
                vec![about(Action::HandedOn, booking).with(Field::Seats, &ticket.place).with(Field::Name, name)]
            }
            Self::TakenBack { booking, ticket } => {
                vec![about(Action::TookTicketBack, booking).with(Field::Seats, &ticket.place)]
            }
            Self::CheckInUndone { booking, tickets } => {
                vec![about(Action::UndidCheckIn, booking).with(Field::Seats, places(tickets.iter().copied()))]
            }
        }
    }
}

fn about(action: Action, booking: &Booking) -> Entry {
    Entry::new(action, booking.id.0, &booking.reference)
}

fn money(action: Action, booking: &Booking, parts: impl IntoIterator<Item = (Tender, i64)>) -> Entry {
    parts.into_iter().fold(about(action, booking), |entry, (tender, amount)| {
        entry.change_of(Field::Amount, tender.label(), Value::NONE, booking.performance.currency.amount(amount))
    })
}

fn parts(refunds: &[Refund]) -> impl Iterator<Item = (Tender, i64)> {
    refunds.iter().map(|refund| (refund.part.tender, refund.part.amount))
}

fn ended<'a>(action: Action, booking: &Booking, tickets: impl IntoIterator<Item = &'a Ticket>) -> Entry {
    about(action, booking).change(Field::Seats, places(tickets), Value::NONE)
}

fn move_seen_from(side: &Booking, before: &Booking, tickets: &[&Ticket], moved: &Booking) -> Entry {
    let arrived = moved.live_of(&Vec::from_iter(tickets.iter().map(|ticket| ticket.id)));
    about(Action::MovedTickets, side)
        .change(Field::Performance, &before.performance, &moved.performance)
        .change(Field::Seats, places(tickets.iter().copied()), places(arrived))
        .change(Field::Booking, &before.reference, &moved.reference)
        .change(Field::Total, (side.id == before.id).then(|| before.total()), side.total())
}

fn details(old: &Booking, new: &Booking) -> Entry {
    about(Action::ChangedDetails, old)
        .change(Field::Name, &old.name, &new.name)
        .change(Field::Reading, &old.reading, &new.reading)
        .change(Field::Phone, &old.phone, &new.phone)
        .change(Field::Email, email(old), email(new))
        .change(Field::Note, &old.note, &new.note)
        .change(Field::Language, old.language.map(Language::name), new.language.map(Language::name))
}

fn email(booking: &Booking) -> Option<&str> {
    booking.email.as_ref().map(Email::as_str)
}

fn places<'a>(tickets: impl IntoIterator<Item = &'a Ticket>) -> Value {
    let mut places = tickets.into_iter().map(|ticket| ticket.place.to_value());
    and_more(Value::List(places.by_ref().take(MAX_LISTED).collect()), places.count())
}

/// In one statement, because a performance has thousands of bookings.
async fn record(tx: &mut PgConnection, actor: Option<Actor>, entries: Vec<Entry>) -> Result<()> {
    let (actions, ids, subjects, changes): (Vec<_>, Vec<_>, Vec<_>, Vec<_>) = (entries.into_iter())
        .map(|entry| (entry.action.name(), entry.subject_id, Json(entry.subject), Json(entry.changes)))
        .collect();
    sqlx::query!(
        "insert into audit_entry (actor_id, action, subject_id, subject, changes)
         select $1, * from unnest($2::text[], $3::uuid[], $4::jsonb[], $5::jsonb[])",
        actor.map(|actor| actor.id.0),
        actions as _,
        &ids,
        subjects as _,
        changes as _,
    )
    .execute(tx)
    .await?;
    Ok(())
}
