//! Cancelling some or all of a booking's tickets.

use base::{Error, ids::TicketId, money::Money, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::discretion::obstacle_to_cancelling,
    halls::Place,
    ledger::Holding,
    orders::{Booking, Cancelled, Status, Ticket},
    payments::desk,
};

use super::{money, tickets::PER_PAGE, with_date, without_tickets};
use crate::{
    components::{Form, Heading, Hidden, Notice, SeatList, Tone, back},
    request::{Fields, Flash, Reply, Tick, Visit, language, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CancelForm {
    ticket: Vec<TicketId>,
    /// Every live ticket, of a booking with more than a form can name.
    all: Tick,
    seen: Option<String>,
    /// What had been paid, as the page was drawn.
    paid: Option<i64>,
    by_terms: Tick,
}

impl CancelForm {
    fn ids(&self, booking: &Booking) -> Vec<TicketId> {
        if *self.all { booking.live_tickets().map(|ticket| ticket.id).collect() } else { self.ticket.clone() }
    }
}

pub async fn page(paths::DeskCancel(id): paths::DeskCancel, visit: Visit, fields: Fields) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let form: CancelForm = fields.read()?;
    let tickets = booking.live_of(&form.ids(&booking));
    if tickets.is_empty() {
        return without_tickets(&fields).see(paths::DeskBooking(id));
    }
    let (count, seen) = (tickets.len(), booking.edition_of(&tickets));
    let title = t!("desk-cancel-title", count);
    let (lead, paid) = (with_date(&booking), booking.balance.paid);
    let (db, actor) = (visit.db(), visit.actor()?);
    let may_waive = obstacle_to_cancelling(db, actor, &booking, &tickets, false).await?.is_none();
    let obstacle = obstacle_to_cancelling(db, actor, &booking, &tickets, true).await?.map(say);
    let is_allowed = obstacle.is_none();
    let refund =
        refund(&booking, &tickets, &desk::holdings(db, actor, id).await?, *form.by_terms).filter(|_| is_allowed);
    let total_label = if paid > 0 { t!("till-total") } else { t!("desk-no-longer-to-pay") };
    let mail = match &booking.email {
        Some(email) => t!("desk-mail-goes-to", email = email.as_str()),
        None => t!("desk-no-address"),
    };
    let closing = (booking.status == Status::AwaitingPayment && !booking.is_provisional())
        .then(|| t!("desk-cancel-closes-payment"));
    let consequences = language::current().sentences(closing.into_iter().chain([t!("desk-seats-go-back"), mail]));
    let inside = Vec::from_iter(tickets.iter().filter(|ticket| ticket.checked_in_at.is_some()).map(|used| &used.place));
    let warning =
        (!inside.is_empty()).then(|| t!("desk-cancel-checked-in", count = inside.len(), seats = Place::list(inside)));
    let order_fee = (booking.fee.minor > 0 && count == booking.live_tickets().count())
        .then(|| (t!("sell-fees"), String::new(), booking.fee));
    let seats = lines(&booking, &tickets).into_iter().chain(order_fee).collect();
    let ids: Vec<_> = tickets.iter().filter(|_| !*form.all).map(|ticket| ticket.id.to_string()).collect();

    visit.form(title.clone(), fields, move || {
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking")) />
                <Form class="card form">
                    {warning.map(|warning| view! { <Notice tone=Tone::Warn>{warning}</Notice> })}
                    <SeatList seats total_label />
                    {obstacle.map(|obstacle| view! { <Notice tone=Tone::Warn>{obstacle}</Notice> })}
                    {refund.map(|choices| choices.view(may_waive))}
                    <Hidden name="paid" value=paid.to_string() />
                    {ids.into_iter().map(|value| view! { <Hidden name="ticket" value /> }).collect_view()}
                    <Hidden name="all" />
                    <Hidden name="seen" value=seen />
                    <p class="muted">{consequences}</p>
                    <div class="actions">
                        {is_allowed.then(|| view! {
                            <button class="button primary">{t!("desk-cancel-button", count)}</button>
                        })}
                        <a class="button" href=paths::DeskBooking(id)>
                            {t!("desk-keep-seats")}
                        </a>
                    </div>
                </Form>
            </div>
        }
    })
}

/// A line for each, or one for all where they are many.
fn lines(booking: &Booking, tickets: &[&Ticket]) -> Vec<(String, String, Money)> {
    if tickets.len() <= PER_PAGE {
        return tickets.iter().map(|ticket| (say(&ticket.place), ticket.category.clone(), ticket.charge())).collect();
    }
    let places = say(Place::list(tickets.iter().map(|ticket| &ticket.place)));
    vec![(t!("count-seats", count = tickets.len()), places, booking.price_of(tickets.iter().copied()))]
}

/// What would go back, in words.
struct Refund {
    in_full: String,
    /// Only where that is less.
    by_terms: Option<String>,
    is_by_terms: bool,
}

/// None if nothing has been paid.
fn refund(booking: &Booking, tickets: &[&Ticket], holdings: &[Holding], is_by_terms: bool) -> Option<Refund> {
    let (full, terms) = (booking.cancelling(tickets, false), booking.cancelling(tickets, true));
    let ways = |refund: Money| match refund.minor {
        0 => t!("desk-nothing-goes-back"),
        amount => money::ways_back(&Holding::draw(holdings.iter().copied(), amount), refund.currency),
    };
    let by_terms =
        (terms.kept.minor > 0).then(|| t!("desk-refund-by-terms", kept = terms.kept, ways = ways(terms.refund)));
    (booking.balance.paid > 0).then(|| Refund { in_full: ways(full.refund), by_terms, is_by_terms })
}

impl Refund {
    fn view(self, may_waive: bool) -> AnyView {
        let Some(by_terms) = self.by_terms else { return view! { <p><strong>{self.in_full}</strong></p> }.into_any() };
        if !may_waive {
            return view! {
                <Hidden name="by_terms" value="yes" />
                <p><strong>{by_terms}</strong></p>
                <p class="hint">{t!("desk-full-refund-needs-an-operator")}</p>
            }
            .into_any();
        }
        view! {
            <fieldset class="form">
                <legend>{t!("till-refund")}</legend>
                <label class="check">
                    <input type="radio" name="by_terms" value="" checked=!self.is_by_terms />
                    {t!("desk-refund-in-full", ways = self.in_full)}
                </label>
                <label class="check">
                    <input type="radio" name="by_terms" value="yes" checked=self.is_by_terms />
                    {by_terms}
                </label>
            </fieldset>
        }
        .into_any()
    }
}

pub async fn submit(paths::DeskCancel(id): paths::DeskCancel, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, CancelForm) = (visit.actor()?, fields.read()?);
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let ids = form.ids(&booking);
    let tickets = booking.live_of(&ids);
    let is_refunded = !tickets.is_empty() && booking.cancelling(&tickets, *form.by_terms).refund.minor > 0;
    if is_refunded && desk::holdings(visit.db(), actor, id).await?.iter().any(|holding| holding.tender.is_online()) {
        visit.require_second_factor()?;
    }
    let outcome = async {
        if !tickets.is_empty() {
            if booking.status == Status::AwaitingPayment {
                visit.storefront().stop_paying(id).await?;
            }
            let paid = box_office::booking(visit.db(), actor, id).await?.paid();
            if paid.minor > booking.balance.paid {
                return Err(Error::Stale(msg!("desk-cancel-just-paid")));
            } else if form.paid.is_some_and(|seen| seen != paid.minor) {
                return Err(Error::Stale(msg!("desk-cancel-paid-changed", paid)));
            }
        }
        box_office::cancel(visit.db(), actor, id, &ids, form.seen.as_deref(), *form.by_terms).await
    };
    let flash = match outcome.await {
        Ok(Cancelled { tickets, .. }) if tickets.is_empty() => without_tickets(&fields),
        Ok(Cancelled { tickets, booking, money }) => {
            let by_hand = booking.due().negated().at_least_zero();
            let money = money::aftermath(by_hand.currency.amount(money.refund.minor - by_hand.minor), by_hand);
            let done = t!("desk-cancelled-tickets", count = tickets.len());
            Flash::good(language::current().sentences([done].into_iter().chain(money)))
        }
        Err(error) => return page(paths::DeskCancel(id), visit, fields.refused(error)?).await,
    };
    flash.see(paths::DeskBooking(id))
}
