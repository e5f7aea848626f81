//! A booking's tickets, to show or print, and its calendar file.

use base::text;
use leptos::prelude::*;
use ticketing::{orders, orders::Booking, programme::Status};

use crate::{
    components::{Heading, Notice, TicketCard, Tone, back},
    islands::PrintButton,
    request::{Fields, Mailed, Reply, Visit, WithParam, download, paths},
};

pub async fn page(paths::Booking(id): paths::Booking, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.actor()?, id).await?;
    let title = format!("Booking {}", booking.reference);
    let few_letters = (visit.account.as_ref().is_some_and(|account| !account.confirmed)).then_some(
        " Until you confirm your address, we mail it only a few times a week. Your tickets are always here.",
    );
    visit.page(title.clone(), move || {
        let cancelling = match booking.is_past_cancelling() {
            true => "The time for cancelling online has passed.".to_owned(),
            false => format!("Tickets can be cancelled until {}.", booking.cancel_until),
        };
        let live = booking.live_tickets().count();
        let may_cancel = |ticket| booking.check_customer_may_cancel(ticket).is_ok();
        let cancel_all = (live > 0 && booking.live_tickets().all(may_cancel)).then(|| {
            view! {
                <a class="button" href=paths::Cancel(id)>
                    "Cancel booking"
                </a>
            }
        });
        // On a phone at the door, the first screen must hold a code that admits.
        let cancelled = booking.tickets.iter().filter(|ticket| ticket.cancelled_at.is_some());
        let tickets = booking.live_tickets().chain(cancelled).map(|ticket| {
            let cancel = (live > 1 && ticket.cancelled_at.is_none() && may_cancel(ticket)).then(|| {
                let href = paths::Cancel(id).with_param("ticket", ticket.id);
                view! {
                    <a href=href aria-label=format!("Cancel this ticket: {}", ticket.place)>
                        "Cancel this ticket"
                    </a>
                }
            });
            view! {
                <TicketCard booking=booking.clone() ticket=ticket.clone()>
                    {cancel}
                </TicketCard>
            }
        });
        let reason = booking.performance.cancellation_reason.clone();
        let called_off = (booking.performance.status == Status::Cancelled).then(|| {
            view! { <Notice tone=Tone::Bad>{format!("This performance has been cancelled. {}", reason)}</Notice> }
        });
        view! {
            <Heading title lead=summary(&booking) back=back(paths::Bookings, "My bookings")>
                {(live > 0)
                    .then(|| {
                        view! {
                            <PrintButton />
                            <a class="button" href=paths::Calendar(id)>
                                "Add to calendar"
                            </a>
                        }
                    })}
                {cancel_all}
            </Heading>
            {called_off}
            <div class="tickets">{tickets.collect_view()}</div>
            {(live > 0)
                .then(|| {
                    view! {
                        <p class="muted small-print">
                            {cancelling} {few_letters}
                        </p>
                    }
                })}
        }
    })
}

/// For someone who booked at the desk and has only the link in their mail.
pub async fn by_link(_: paths::MailedTickets, visit: Visit, fields: Fields) -> Reply {
    printable(&visit, orders::ticket_link::open(visit.db(), &fields.read::<Mailed>()?.token).await?, None)
}

/// The live tickets and nothing that changes them.
pub fn printable(visit: &Visit, booking: Booking, back: Option<(String, String)>) -> Reply {
    let title = format!("Booking {}", booking.reference);
    visit.page(title.clone(), move || {
        let tickets =
            booking.live_tickets().map(|ticket| view! { <TicketCard booking=booking.clone() ticket=ticket.clone() /> });
        view! {
            <Heading title lead=summary(&booking) nostrip:back=back>
                <PrintButton />
            </Heading>
            <div class="tickets">{tickets.collect_view()}</div>
        }
    })
}

pub async fn calendar(paths::Calendar(id): paths::Calendar, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.actor()?, id).await?;
    Ok(download(&format!("{}.ics", booking.reference), "text/calendar; charset=utf-8", booking.calendar()))
}

fn summary(booking: &Booking) -> String {
    match booking.live_tickets().count() {
        0 => "This booking is cancelled. There is nothing to pay.".to_owned(),
        seats if booking.live_tickets().all(|ticket| ticket.checked_in_at.is_some()) => {
            format!("{} · checked in", text::count(seats, "seat"))
        }
        seats => format!("{} · {} to pay at the door", text::count(seats, "seat"), booking.total()),
    }
}
