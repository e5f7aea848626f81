//! One booking: its money, its tickets, its customer and its history.

use base::{
    actor::{Actor, Role},
    audit::Record,
    messages::Language,
};
use leptos::prelude::*;
use ticketing::{
    box_office,
    box_office::Corrected,
    orders::{Booking, Kind, Status},
    payments::{desk, history},
    reports::booking_list::Origin,
    rescheduling,
};

use super::{ContactFields, ContactForm, credit::CastChoice, ledger, money, payment, status_badge, tickets};
use crate::{
    components::{Action, Form, Heading, Hidden, Notice, back},
    pages::admin::{
        audit::Events,
        customers::finder::{self, CustomerFinder},
        rescheduling::CallersChoice,
    },
    request::{Fields, Flash, Number, Reply, Search, Stored, Visit, paths, say, t},
};

/// Each check-in is one, and a group may have thousands.
const LATEST_EVENTS: usize = 100;

pub async fn page(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, fields: Fields) -> Reply {
    let (db, actor, Search { after: Number(skip), .. }) = (visit.db(), visit.actor()?, fields.read()?);
    let (booking, events) =
        (box_office::booking(visit.db(), visit.actor()?, id).await?, box_office::history(db, actor, id).await?);
    let (history, holdings) = (history::of(db, id).await?, desk::holdings(db, actor, id).await?);
    let is_operator = actor.is_for(Role::Operator, booking.performance.show_id);
    let undoable = if is_operator { holdings.clone() } else { desk::own_takings(db, actor, &[id]).await? };
    let (origin, change) = (Origin::of(db, &booking).await?, rescheduling::of_booking(db, id).await?);
    let cast = CastChoice::load(&visit, booking.performance.show_id).await?;
    let fields = payment::with_due(stored(&booking, actor).draw(fields), &booking);
    let finder = if takes_a_record(&booking, actor) { Some(finder::load(&visit, &fields).await?) } else { None };

    let (site_language, with_reading) =
        (visit.site.language, visit.site.asks_for_reading() || booking.reading.is_some());
    visit.form(t!("booking-titled", reference = booking.reference), fields, move || {
        let performance = &booking.performance;
        let summary = format!("{} · {} · {}", booking.reference, say(performance), super::balance(&booking));
        let lead = Vec::from_iter(booking.reading.iter().cloned().chain([summary])).join(" · ");
        let (title, sell, actions) = (say(booking.shown_name()), paths::Sell(performance.id), actions(&booking));
        let actions = (actions, cast.link(id));
        let news = news(&booking).map(|news| view! { <Notice><p>{news}</p></Notice> });
        let choice = change.map(|change| view! { <CallersChoice booking=booking.clone() change /> });
        let has_had_money = history.rows.iter().any(|row| row.payment.is_some());
        let main = [
            money::card(&booking, &holdings, has_had_money, is_operator).into_any(),
            tickets::form(&booking, skip.unwrap_or(0)),
            ledger::tables(&booking, &history, &undoable),
            latest(&booking, events),
        ];
        let facts = facts(&booking, origin, actor);
        let contact = move || match finder {
            Some(finder) => view! { <CustomerFinder finder without_news=true /> }.into_any(),
            None => view! { <ContactFields site_language with_reading /> }.into_any(),
        };
        view! {
            <Heading title lead back=back(sell, t!("desk-back-to-map"))>{actions}</Heading>
            {news}
            {choice}
            <div class="workbench">
                <div class="form">{main}</div>
                <div class="form">
                    {facts}
                    <Form class="card form" action=paths::DeskBooking(id)>
                        <h2>{t!("desk-customer")}</h2>
                        <Hidden name="was" />
                        {contact()}
                        <button class="button">{t!("save")}</button>
                    </Form>
                </div>
            </div>
        }
    })
}

fn actions(booking: &Booking) -> AnyView {
    let id = booking.id;
    let group = (booking.kind == Kind::Group)
        .then(|| view! { <a class="button" href=paths::Group(id)>{t!("desk-open-group")}</a> });
    let print = (booking.status == Status::Confirmed)
        .then(|| view! { <a class="button" href=paths::DeskTickets(id)>{t!("desk-print-tickets")}</a> });
    let resend = booking.email.is_some().then(|| view! { <Action to=paths::DeskMail(id) label=t!("desk-resend") /> });
    (status_badge(booking), group, print, resend).into_any()
}

/// Why its tickets do not admit, if that is for want of payment.
fn news(booking: &Booking) -> Option<String> {
    match (booking.status, booking.pay_by) {
        _ if booking.is_provisional() => booking.lapsing().map(say),
        (Status::AwaitingPayment, Some(time)) => {
            Some(t!("desk-awaits-payment", method = say(booking.method.label()), time))
        }
        (Status::Expired, _) => Some(t!("scan-expired")),
        _ => None,
    }
}

/// How it was sold, and what its buyer answered.
fn facts(booking: &Booking, Origin { seller, channel, allocation }: Origin, actor: Actor) -> AnyView {
    let sale = [
        (booking.kind != Kind::Sale).then(|| (t!("desk-kind"), say(booking.kind.label()))),
        Some((t!("list-seller"), say(seller))),
        Some((t!("desk-sold-at"), say(booking.created_at))),
        channel.map(|channel| (t!("list-channel"), say(channel))),
    ];
    let answers = booking.answers.iter().map(|each| (say(&each.question), say(&each.answer)));
    let rows = sale.into_iter().flatten().chain(answers);
    let rows = rows.map(|(label, value)| view! { <div><dt>{label}</dt><dd>{value}</dd></div> }).collect_view();
    let record = booking.record.filter(|_| actor.is(Role::Seller) && !booking.is_erased);
    let allocation = allocation.filter(|_| actor.is_for(Role::Operator, booking.performance.show_id));
    view! {
        <div class="card form">
            <dl class="sale-facts">{rows}</dl>
            {record.map(|id| view! { <a href=paths::Customer(id)>{t!("desk-open-customer")}</a> })}
            {allocation.map(|id| view! { <a href=paths::Allocation(id)>{t!("desk-open-allocation")}</a> })}
        </div>
    }
    .into_any()
}

fn latest(booking: &Booking, mut events: Vec<Record>) -> AnyView {
    let (count, zone) = (events.len().saturating_sub(LATEST_EVENTS), booking.performance.hall.time_zone);
    let events = events.split_off(count);
    view! {
        <h2>{t!("desk-history")}</h2>
        {(count > 0).then(|| view! { <p class="muted">{t!("desk-earlier-events", count)}</p> })}
        <Events label=t!("desk-history") events zone />
    }
    .into_any()
}

/// A booking that was made online is in its account's record for good, and an outside seller is nobody's customer.
fn takes_a_record(booking: &Booking, actor: Actor) -> bool {
    booking.customer.is_none() && booking.kind != Kind::Allocation && !booking.is_erased && actor.is(Role::Seller)
}

fn stored(booking: &Booking, actor: Actor) -> Stored {
    let name = if booking.is_erased { say(booking.shown_name()) } else { booking.name.clone() };
    let stored = Stored::default()
        .with("name", t!("desk-the-name"), name)
        .with("reading", t!("desk-the-reading"), booking.reading.as_deref().unwrap_or_default())
        .with("phone", t!("desk-the-phone"), booking.phone.as_deref().unwrap_or_default())
        .with("email", t!("desk-the-address"), booking.email.as_ref().map_or("", |email| email.as_str()))
        .with("language", t!("desk-the-language"), booking.language.map_or("", Language::code))
        .with("note", t!("desk-the-note"), booking.note.as_deref().unwrap_or_default());
    if !takes_a_record(booking, actor) {
        return stored;
    }
    stored.with("record", t!("desk-the-record"), booking.record.map(|id| id.to_string()).unwrap_or_default())
}

pub async fn change_contact(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, mut fields: Fields) -> Reply {
    let (actor, booking) = (visit.actor()?, box_office::booking(visit.db(), visit.actor()?, id).await?);
    if finder::is_asked(&fields) {
        return page(paths::DeskBooking(id), visit, fields).await;
    }
    let outcome = async {
        stored(&booking, actor).merge(&mut fields)?;
        finder::check(&visit, &fields).await?;
        let form: ContactForm = fields.read()?;
        box_office::change_contact(visit.db(), actor, id, Some(booking.version), form.contact()).await
    };
    match outcome.await {
        Ok(Corrected::DetailsAndCodes) => Flash::good(t!("done-reissued")).see(paths::DeskBooking(id)),
        Ok(corrected) => Flash::saved(corrected == Corrected::Details).see(paths::DeskBooking(id)),
        Err(error) => page(paths::DeskBooking(id), visit, fields.refused(error)?).await,
    }
}

pub async fn resend(paths::DeskMail(id): paths::DeskMail, visit: Visit, fields: Fields) -> Reply {
    box_office::resend(visit.db(), visit.actor()?, id, fields.once()?).await?;
    Flash::good(t!("done-mail-queued")).see(paths::DeskBooking(id))
}
