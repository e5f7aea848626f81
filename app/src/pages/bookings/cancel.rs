//! Saying what a cancellation will touch, and then making it.

use base::{
    Error,
    error::Refusal,
    ids::{BookingId, TicketId},
    messages::some_of,
    msg,
};
use leptos::{prelude::*, server_fn::ServerFn};
use serde::Deserialize;
use ticketing::{
    orders,
    orders::{Cancelled, Cancelling, Status, Which},
    payments::checkout,
    rescheduling,
};

use super::money;
use crate::{
    checkout::Next,
    components::{Action, Heading, Hidden, SeatList, back},
    problem::Problem,
    request::{Fields, Flash, Reply, Visit, WithParam, language, paths, say, see, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Only {
    ticket: Option<TicketId>,
}

pub async fn page(paths::Cancel(id): paths::Cancel, visit: Visit, fields: Fields) -> Reply {
    let booking = orders::get(visit.db(), visit.owner_of(id).await?, id).await?;
    let Only { ticket } = fields.read()?;
    let tickets = booking.live_among(ticket.map_or(Which::All, Which::One))?;

    if tickets.is_empty() {
        return see(paths::Booking(id));
    }
    let by_terms = is_bound_by_terms(&visit, id).await?;
    if let Err(refusal) = tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket, by_terms)) {
        return Flash::bad(say(refusal.message())).see(paths::Booking(id));
    }
    if booking.status == Status::AwaitingPayment
        && let Some(until) = checkout::live(visit.db(), id).await?.and_then(|live| live.voucher_until(&booking))
    {
        return Flash::bad(t!("voucher-cannot-be-withdrawn", until)).see(paths::Booking(id));
    }

    let count = tickets.len();
    let extras = booking.extras_of(&tickets).into_iter().map(|(label, amount)| (say(label), String::new(), amount));
    let seats = tickets.iter().map(|ticket| money::line(&booking, ticket)).chain(extras).collect();
    let (outcome, has_paid) = (booking.cancelling(&tickets, by_terms), booking.paid().minor > 0);
    let total_label = if has_paid { t!("cancel-their-cost") } else { t!("cancel-no-longer-to-pay") };
    let refund = has_paid.then(|| {
        let Cancelling { kept, refund } = outcome;
        language::current().sentences([
            Some(if refund.minor > 0 { msg!("cancel-will-refund", refund) } else { msg!("cancel-refunds-nothing") }),
            (kept.minor > 0).then(|| msg!("cancel-will-keep", kept)),
            (refund.minor > 0).then(|| msg!("cancel-how-it-goes-back")),
        ])
    });
    visit.page(t!("cancel-tickets-question", count), move || {
        view! {
            <div class="narrow">
                <Heading
                    title=t!("cancel-tickets-question", count)
                    lead=say(&booking.performance)
                    back=back(paths::Booking(id), t!("my-booking-back"))
                />
                <div class="card form">
                    <SeatList seats total_label />
                    {refund.map(|words| view! { <p><strong>{words}</strong></p> })}
                    <p class="muted">{t!("cancel-is-final")}</p>
                    <div class="actions">
                        <CancelButton booking=id ticket count outcome />
                        <a class="button" href=paths::Booking(id)>
                            {t!("cancel-keep-seats")}
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}

/// Not while a postponement keeps its refund open.
async fn is_bound_by_terms(visit: &Visit, id: BookingId) -> base::Result<bool> {
    Ok(rescheduling::of_booking(visit.db(), id).await?.is_none_or(|change| !change.is_open))
}

#[component]
fn CancelButton(booking: BookingId, ticket: Option<TicketId>, count: usize, outcome: Cancelling) -> impl IntoView {
    view! {
        <Action to=CancelTickets::url() label=t!("cancel-tickets-button", count) class="button primary">
            <Hidden name="booking" value=booking.to_string() />
            <Hidden name="refund" value=outcome.refund.minor.to_string() />
            <Hidden name="kept" value=outcome.kept.minor.to_string() />
            {ticket.map(|ticket| view! { <Hidden name="ticket" value=ticket.to_string() /> })}
        </Action>
    }
}

/// Without a ticket, cancels them all. `refund` and `kept` are what the page said.
#[server(prefix = "/api/actions", endpoint = "cancel")]
pub async fn cancel_tickets(
    booking: BookingId,
    ticket: Option<TicketId>,
    refund: Option<i64>,
    kept: Option<i64>,
) -> Result<Next, Problem> {
    let visit = Visit::current()?;
    let which = ticket.map_or(Which::All, Which::One);
    let customer = visit.owner_of(booking).await?;
    let attempt = async {
        let now = orders::get(visit.db(), customer, booking).await?;
        let tickets = now.live_among(which)?;
        let money = now.cancelling(&tickets, is_bound_by_terms(&visit, booking).await?);
        if !tickets.is_empty() && refund.zip(kept).is_some_and(|seen| seen != (money.refund.minor, money.kept.minor)) {
            return Err(Error::Stale(msg!("cancel-amounts-changed")));
        }
        visit.storefront().cancel(customer, booking, which).await
    };
    let cancelled = match attempt.await {
        Err(Error::Stale(words) | Error::Refused(Refusal::PaymentPending, words)) => {
            let page = paths::Cancel(booking).with_param("ticket", ticket.map(|id| id.to_string()).unwrap_or_default());
            return Ok(Next::to(page).saying(Flash::bad(say(words))));
        }
        outcome => outcome?,
    };
    Ok(Next::to(paths::Booking(booking)).saying(outcome(cancelled)))
}

pub(super) fn outcome(Cancelled { booking: after, tickets: ended, money }: Cancelled) -> Flash {
    if ended.is_empty() {
        Flash::info(t!("cancel-was-done-before"))
    } else {
        let owed = after.due().negated().at_least_zero();
        let online = owed.currency.amount(money.refund.minor - owed.minor);
        Flash::good(language::current().sentences([
            Some(msg!(
                "cancel-is-done",
                count = ended.len(),
                places = some_of(ended.iter().map(|ticket| &ticket.place))
            )),
            (online.minor > 0).then(|| msg!("cancel-refund-is-coming", refund = online)),
            (owed.minor > 0).then(|| msg!("money-owed-by-hand", owed)),
            (money.kept.minor > 0).then(|| msg!("cancel-will-keep", kept = money.kept)),
        ]))
    }
}
