//! A booking's tickets, to show or print, and its calendar file.

use base::msg;
use leptos::prelude::*;
use ticketing::{
    orders,
    orders::{Booking, Status},
    payments::history,
    programme,
};

use super::money;
use crate::{
    components::{Heading, Notice, PrintButton, TicketCard, Tone, back},
    pages::pay::PaymentOffer,
    request::{Fields, Mailed, Reply, Visit, WithParam, download, language, paths, see, t},
};

pub async fn page(paths::Booking(id): paths::Booking, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.actor()?, id).await?;
    let title = t!("booking-titled", reference = booking.reference);
    let (history, offer) = (history::of(visit.db(), id).await?, PaymentOffer::find(&visit, &booking).await?);
    let is_unconfirmed = visit.account.as_ref().is_some_and(|account| !account.confirmed);
    let few_letters = (is_unconfirmed && booking.paid().minor == 0).then(|| msg!("my-booking-few-letters"));
    visit.page(title.clone(), move || {
        let cancelling = match booking.is_past_cancelling() {
            true => msg!("my-booking-past-cancelling"),
            false => msg!("my-booking-cancel-until", deadline = booking.cancel_until),
        };
        let refunds = booking.refund_terms().filter(|_| !booking.is_past_cancelling());
        let small_print = language::current().sentences([Some(cancelling), refunds, few_letters]);
        // Until it is paid there is nothing to print, and it is given up as a whole.
        let live = if booking.status == Status::Confirmed { booking.live_tickets().count() } else { 0 };
        let may_cancel = |ticket| booking.check_customer_may_cancel(ticket).is_ok();
        let cancel_all = (live > 0 && booking.live_tickets().all(may_cancel)).then(|| {
            view! {
                <a class="button" href=paths::Cancel(id)>
                    {t!("my-booking-cancel")}
                </a>
            }
        });
        // On a phone at the door, the first screen must hold a code that admits.
        let cancelled = booking.tickets.iter().filter(|ticket| ticket.cancelled_at.is_some());
        let tickets = booking.live_tickets().chain(cancelled).map(|ticket| {
            let cancel = (live > 1 && ticket.cancelled_at.is_none() && may_cancel(ticket)).then(|| {
                let href = paths::Cancel(id).with_param("ticket", ticket.id);
                view! {
                    <a href=href aria-label=t!("my-ticket-cancel-at", place = ticket.place)>
                        {t!("my-ticket-cancel")}
                    </a>
                }
            });
            view! {
                <TicketCard booking=booking.clone() ticket=ticket.clone()>
                    {cancel}
                </TicketCard>
            }
        });

        let book_again = (booking.status == Status::Expired).then(|| {
            view! {
                <p class="booking-money">
                    <a class="button primary" href=paths::SeatMap(booking.performance.id)>
                        {t!("mail-book-again")}
                    </a>
                </p>
            }
        });
        let called_off = (booking.performance.status == programme::Status::Cancelled).then(|| {
            let news = [&t!("my-booking-called-off"), &booking.performance.cancellation_reason];
            let news = language::current().sentences(news);
            view! { <Notice tone=Tone::Bad>{news}</Notice> }
        });
        view! {
            <Heading title lead=money::standing(&booking) back=back(paths::Bookings, t!("my-bookings"))>
                {(live > 0)
                    .then(|| {
                        view! {
                            <PrintButton />
                            <a class="button" href=paths::Calendar(id)>
                                {t!("my-booking-add-to-calendar")}
                            </a>
                        }
                    })}
                {cancel_all}
            </Heading>
            {called_off}
            {offer.notice(&booking)}
            {book_again}
            <div class="tickets">{tickets.collect_view()}</div>
            {money::section(&booking, &history, &offer)}
            {(live > 0).then(|| view! { <p class="muted small-print">{small_print}</p> })}
        }
    })
}

/// For someone who booked at the desk and has only the link in their mail.
pub async fn by_link(_: paths::MailedTickets, visit: Visit, fields: Fields) -> Reply {
    printable(&visit, orders::ticket_link::open(visit.db(), &fields.read::<Mailed>()?.token).await?, None)
}

/// The live tickets and nothing that changes them.
pub fn printable(visit: &Visit, booking: Booking, back: Option<(String, String)>) -> Reply {
    let title = t!("booking-titled", reference = booking.reference);
    visit.page(title.clone(), move || {
        let tickets =
            booking.live_tickets().map(|ticket| view! { <TicketCard booking=booking.clone() ticket=ticket.clone() /> });
        view! {
            <Heading title lead=money::standing(&booking) nostrip:back=back>
                <PrintButton />
            </Heading>
            <div class="tickets">{tickets.collect_view()}</div>
        }
    })
}

pub async fn calendar(paths::Calendar(id): paths::Calendar, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.actor()?, id).await?;
    if booking.status == Status::AwaitingPayment {
        return see(paths::Booking(id));
    }
    let calendar = booking.calendar(language::current());
    Ok(download(&format!("{}.ics", booking.reference), "text/calendar; charset=utf-8", calendar))
}
