//! Where a group's booking stands, confirming it, and changing its price or its deadline.

use leptos::prelude::*;
use ticketing::{groups, groups::Group, orders::Status, receipts::Line};

use super::{PriceFields, bill, terms};
use crate::{
    components::{Action, Badge, Field, Form, Heading, Hidden, LOCAL, Notice, Tone, back},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

pub async fn page(paths::Group(id): paths::Group, visit: Visit, fields: Fields) -> Reply {
    let group = groups::get(visit.db(), visit.actor()?, id).await?;
    let (booking, fields) = (&group.booking, stored(&group).draw(fields).or("count", group.count()));
    let problem = fields.problem().map(|problem| problem.detail.clone());

    visit.form(t!("group-title", reference = booking.reference), fields, || {
        let (title, lead) =
            (say(booking.shown_name()), format!("{} · {}", booking.reference, say(&booking.performance)));
        let tone = match booking.status {
            Status::AwaitingPayment => Tone::Warn,
            Status::Confirmed => Tone::Good,
            Status::Cancelled | Status::Expired => Tone::Bad,
        };
        let text = say(booking.shown_status());
        let body = match booking.has_ended() {
            true => view! { <Notice>{problem.unwrap_or_else(|| t!("group-has-ended"))}</Notice> }.into_any(),
            false => view! { <div class="workbench">{status_of(&group)}{changes(&group)}</div> }.into_any(),
        };
        view! {
            <Heading title lead back=back(paths::DeskBooking(id), t!("desk-back-to-booking"))>
                <Badge tone text />
                <a class="button" href=paths::GroupQuote(id)>{t!("paper-title", kind = "quote")}</a>
                <a class="button" href=paths::GroupInvoice(id)>{t!("paper-title", kind = "invoice")}</a>
            </Heading>
            {body}
        }
    })
}

fn status_of(group: &Group) -> AnyView {
    let (booking, id, count) = (&group.booking, group.booking.id, group.count());
    let provisional = booking.lapsing().map(|news| {
        view! {
            <div class="card form">
                <p><strong>{say(news)}</strong></p>
                <p class="muted">{t!("group-confirm-hint")}</p>
                <Action to=paths::ConfirmGroup(id) label=t!("group-confirm") class="button primary" />
            </div>
        }
    });
    let seats = say(groups::stretches(booking.live_tickets().map(|ticket| &ticket.place)));
    let tickets = Line::by_price(booking.live_tickets().map(|ticket| (ticket.charge(), ticket.tax_rate)));
    let due = match booking.due() {
        due if due.minor < 0 => (t!("till-owed"), due.negated()),
        due => (t!("till-due"), due),
    };
    let sums = [(t!("till-paid"), booking.paid()), due]
        .map(|(label, amount)| view! { <div><dt>{label}</dt><dd>{say(amount)}</dd></div> });
    let reach = [booking.note.clone(), booking.phone.clone(), booking.email.as_ref().map(ToString::to_string)];
    let reach = Vec::from_iter(reach.into_iter().flatten()).join(" · ");
    view! {
        <div class="form">
            {provisional}
            <section class="card form">
                <h2>{t!("count-seats", count)}</h2>
                <p>{seats}</p>
                {bill(tickets, booking.extras())}
                <dl class="sums">{sums.into_iter().collect_view()}</dl>
                {(!reach.is_empty()).then(|| view! { <p class="muted">{reach}</p> })}
                <p><a href=paths::DeskBooking(id)>{t!("group-to-booking")}</a></p>
            </section>
        </div>
    }
    .into_any()
}

fn changes(group: &Group) -> AnyView {
    let (id, is_provisional) = (group.booking.id, group.booking.is_provisional());
    let deadline = move || {
        view! { <Field name="provisional_until" label=t!("group-deadline") kind="datetime-local" required=true /> }
    };
    view! {
        <div class="form">
            <Form class="card form" action=paths::Group(id)>
                <h2>{t!("group-terms")}</h2>
                <Hidden name="was" />
                <PriceFields />
                {is_provisional.then(deadline)}
                <button class="button">{t!("save")}</button>
            </Form>
            <form class="card form" action=paths::FinalCount(id)>
                <h2>{t!("group-final-count")}</h2>
                <Field name="count" label=t!("group-final-count-label") inputmode="numeric" required=true />
                <button class="button">{t!("group-see-difference")}</button>
            </form>
        </div>
    }
    .into_any()
}

fn stored(group: &Group) -> Stored {
    let stored = Stored::default()
        .with("price", t!("group-price"), group.price.map(|price| price.figure()).unwrap_or_default())
        .with("free_places", t!("group-free-places"), group.free_places());
    match group.booking.pay_by {
        Some(time) => stored.with("provisional_until", t!("group-deadline"), time.format(LOCAL)),
        None => stored,
    }
}

pub async fn change_terms(paths::Group(id): paths::Group, visit: Visit, mut fields: Fields) -> Reply {
    let group = groups::get(visit.db(), visit.actor()?, id).await?;
    let outcome = async {
        stored(&group).merge(&mut fields)?;
        let terms = terms(&fields, group.booking.performance.currency)?;
        groups::change_terms(visit.db(), visit.actor()?, id, terms, Some(&group.edition())).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Group(id)),
        Err(error) => page(paths::Group(id), visit, fields.refused(error)?).await,
    }
}

pub async fn confirm(paths::ConfirmGroup(id): paths::ConfirmGroup, visit: Visit) -> Reply {
    let flash = match groups::confirm(visit.db(), visit.actor()?, id).await? {
        true => Flash::good(t!("group-done-confirmed")),
        false => Flash::info(t!("group-was-confirmed")),
    };
    flash.see(paths::Group(id))
}
