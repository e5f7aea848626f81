//! A booking's tickets, to show or print, and its calendar file.

use base::{actor::Actor, ids::BookingId, msg};
use leptos::prelude::*;
use ticketing::{
    guests::{self, keys::Access},
    orders,
    orders::Status,
    payments::history,
    programme, rescheduling,
    rescheduling::choice::Chooser,
};

use super::{choice, hand_on, money};
use crate::{
    components::{FileLink, Heading, Notice, Pager, PrintButton, TicketCard, Tone, answered, back},
    pages::pay::PaymentOffer,
    request::{Fields, Mailed, Number, Reply, Search, Visit, WithParam, download, language, paths, see, t},
};

/// A group may have a whole hall.
const TICKETS_PER_PAGE: usize = 100;

pub async fn page(paths::Booking(id): paths::Booking, visit: Visit) -> Reply {
    draw(&visit, visit.owner_of(id).await?, id).await
}

async fn draw(visit: &Visit, customer: Actor, id: BookingId) -> Reply {
    let owner = Chooser::Owner(customer, id);
    let (booking, change) = (owner.booking(visit.db()).await?, rescheduling::of_booking(visit.db(), id).await?);
    if booking.awaits_code() {
        return see(paths::BookingCode(id));
    }
    let by_terms = change.as_ref().is_none_or(|change| !change.is_open);
    let title = t!("booking-titled", reference = booking.reference);
    let (history, offer) = (history::of(visit.db(), id).await?, PaymentOffer::find(visit, &booking).await?);
    let is_unconfirmed = booking.guest.is_none() && visit.account.as_ref().is_some_and(|account| !account.confirmed);
    let few_letters = (is_unconfirmed && booking.paid().minor == 0).then(|| msg!("my-booking-few-letters"));
    visit.page(title.clone(), move || {
        let cancelling = match booking.is_past_cancelling() {
            true => msg!("my-booking-past-cancelling"),
            false => msg!("my-booking-cancel-until", deadline = booking.cancel_until),
        };
        let refunds = booking.refund_terms().filter(|_| by_terms && !booking.is_past_cancelling());
        let small_print = language::current().sentences([by_terms.then_some(cancelling), refunds, few_letters]);
        // Until it is paid there is nothing to print, and it is given up as a whole.
        let live = if booking.status == Status::Confirmed { booking.live_tickets().count() } else { 0 };
        let may_cancel = |ticket| booking.check_customer_may_cancel(ticket, by_terms).is_ok();
        let cancel_all = (by_terms && live > 0 && booking.live_tickets().all(may_cancel)).then(|| {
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
            let hand_on = hand_on::link(owner, &booking, ticket);
            view! {
                <TicketCard booking=&booking ticket>
                    {hand_on}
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
        let print = (live > 0).then(|| view! { <PrintButton /> });
        let calendar = (live > 0 && booking.performance.status != programme::Status::Postponed).then(|| {
            view! { <FileLink href=paths::Calendar(id)>{t!("my-booking-add-to-calendar")}</FileLink> }
        });
        let changed = change.and_then(|change| choice::card(&booking, &change, owner));
        view! {
            <Heading title lead=money::balance(&booking) back=back(paths::Bookings, t!("my-bookings"))>
                {print}
                {calendar}
                {cancel_all}
            </Heading>
            {called_off}
            {changed}
            {offer.notice(&booking)}
            {book_again}
            <div class="tickets">{tickets.collect_view()}</div>
            {answers(&booking)}
            {money::section(&booking, &history, &offer)}
            {(live > 0).then(|| view! { <p class="muted small-print">{small_print}</p> })}
        }
    })
}

fn answers(booking: &orders::Booking) -> Option<AnyView> {
    let answers = booking.answers.iter().map(|answer| view! { <p>{answered(answer)}</p> }).collect_view();
    (!booking.answers.is_empty()).then(|| {
        view! { <section class="booking-money card form"><h2>{t!("my-booking-answers")}</h2> {answers}</section> }
            .into_any()
    })
}

/// For someone who has only the link in their mail. A guest's does all that an account could, and the desk's shows
/// the tickets.
pub async fn by_link(_: paths::MailedTickets, visit: Visit, fields: Fields) -> Reply {
    let (Mailed { token }, Search::<Number<usize>> { after: Number(after), .. }) = (fields.read()?, fields.read()?);
    let booking = Chooser::Link(&token).booking(visit.db()).await?;
    if booking.guest.is_some() {
        return of_a_guest(&visit, booking.id, &token).await;
    }
    let change = rescheduling::of_booking(visit.db(), booking.id).await?;
    let title = t!("booking-titled", reference = booking.reference);
    visit.page(title.clone(), move || {
        let total = booking.live_tickets().count();
        let skip = after.filter(|&skip| skip < total).unwrap_or(0);
        let last = total.min(skip + TICKETS_PER_PAGE);
        let shown = booking.live_tickets().skip(skip).take(TICKETS_PER_PAGE);
        let tickets = shown.map(|ticket| {
            let hand_on = hand_on::link(Chooser::Link(&token), &booking, ticket);
            view! { <TicketCard booking=&booking ticket>{hand_on}</TicketCard> }
        });
        let tickets = tickets.collect_view();
        let range = (total > TICKETS_PER_PAGE)
            .then(|| view! { <p class="no-print">{t!("desk-tickets-range", first = skip + 1, last, total)}</p> });
        let changed = change.and_then(|change| choice::card(&booking, &change, Chooser::Link(&token)));
        let print = (total > 0).then(|| view! { <PrintButton /> });
        view! {
            <Heading title lead=money::balance(&booking)>{print}</Heading>
            {changed}
            {range}
            <div class="tickets">{tickets}</div>
            <Pager next=(last < total).then(|| last.to_string()) keep=vec![("token", token)] />
            {answers(&booking)}
        }
    })
}

/// At the door the tickets must show, even if the browser cannot be given a session.
async fn of_a_guest(visit: &Visit, id: BookingId, token: &str) -> Reply {
    Box::pin(guests::prove_by_link(visit.db(), token)).await?;
    if let Err(error) = visit.keep_link(id, token).await {
        tracing::debug!(?error, "a link was not kept in its session");
    }
    let owner = Access::by_link(visit.db(), token).await?.and_then(|access| access.owner_of(id));
    draw(visit, owner.ok_or_else(BookingId::not_found)?, id).await
}

pub async fn calendar(paths::Calendar(id): paths::Calendar, visit: Visit) -> Reply {
    let booking = orders::get(visit.db(), visit.owner_of(id).await?, id).await?;
    if booking.status == Status::AwaitingPayment {
        return see(paths::Booking(id));
    }
    let calendar = booking.calendar(language::current());
    Ok(download(&format!("{}.ics", booking.reference), "text/calendar; charset=utf-8", calendar))
}
