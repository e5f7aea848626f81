//! One booking: its money, its tickets, its customer and its history.

use base::{audit, messages::Language};
use leptos::prelude::*;
use ticketing::{
    box_office,
    box_office::Corrected,
    orders::{Booking, Status, Ticket},
    payments::{desk, history},
};

use super::{ContactFields, ContactForm, ledger, money, payment, status_badge};
use crate::{
    components::{Action, Badge, Form, Heading, Hidden, Notice, Table, Tone, back},
    pages::{admin::audit::Events, bookings::view::printable},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

pub async fn page(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, fields: Fields) -> Reply {
    let events = audit::history(visit.db(), visit.actor()?, id.0).await?;
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let (history, holdings) =
        (history::of(visit.db(), id).await?, desk::holdings(visit.db(), visit.actor()?, id).await?);
    let fields = payment::with_due(stored(&booking).draw(fields), &booking);

    let (site_language, with_reading) =
        (visit.site.language, visit.site.asks_for_reading() || booking.reading.is_some());
    visit.form(t!("booking-titled", reference = booking.reference), fields, move || {
        let (performance, is_live) = (&booking.performance, booking.status == Status::Confirmed);
        let (zone, sell) = (performance.hall.time_zone, paths::Sell(performance.id));
        let summary = format!("{} · {} · {}", booking.reference, say(performance), money::standing(&booking));
        let lead = Vec::from_iter(booking.reading.iter().cloned().chain([summary])).join(" · ");
        let title = say(booking.shown_name());
        let (tickets, has_address) = (tickets_form(&booking), booking.email.is_some());
        let money = money::card(&booking, &holdings, history.rows.iter().any(|row| row.payment.is_some()));
        let (status, news, ledger) =
            (status_badge(booking.status), news(&booking), ledger::tables(&booking, &history, &holdings));
        view! {
            <Heading title lead back=back(sell, t!("desk-back-to-map"))>
                {status}
                {is_live
                    .then(|| {
                        view! {
                            <a class="button" href=paths::DeskTickets(id)>
                                {t!("desk-print-tickets")}
                            </a>
                        }
                    })}
                {has_address
                    .then(|| {
                        view! {
                            <Action to=paths::DeskMail(id) label=t!("desk-resend") />
                        }
                    })}
            </Heading>
            {news.map(|news| view! { <Notice><p>{news}</p></Notice> })}
            <div class="workbench">
                <div class="form">
                    {money}
                    {tickets}
                    {ledger}
                    <h2>{t!("desk-history")}</h2>
                    <Events label=t!("desk-history") events zone />
                </div>
                <Form class="card form" action=paths::DeskBooking(id)>
                    <h2>{t!("desk-customer")}</h2>
                    <Hidden name="was" />
                    <ContactFields site_language with_reading />
                    <button class="button">{t!("save")}</button>
                </Form>
            </div>
        }
    })
}

/// Why its tickets do not admit, if that is for want of payment.
fn news(booking: &Booking) -> Option<String> {
    match (booking.status, booking.pay_by) {
        (Status::AwaitingPayment, Some(time)) => {
            Some(t!("desk-awaits-payment", method = say(booking.method.label()), time))
        }
        (Status::Expired, _) => Some(t!("scan-expired")),
        _ => None,
    }
}

fn tickets_form(booking: &Booking) -> AnyView {
    let (id, rows) = (booking.id, booking.tickets.iter().map(|ticket| row(booking.status, ticket)).collect_view());
    let can_move = booking.status == Status::Confirmed;
    let columns = [t!("desk-seat"), t!("desk-category"), t!("desk-price"), t!("status")];
    view! {
        <form class="form" action=paths::DeskMove(id) autocomplete="off">
            <Table label=t!("desk-tickets") columns>
                {rows}
            </Table>
            {(!booking.has_ended())
                .then(|| {
                    view! {
                        <div class="actions">
                            <button class="button" disabled=!can_move>{t!("desk-move-tickets")}</button>
                            <button class="button" formaction=paths::DeskCancel(id)>
                                {t!("desk-cancel-tickets")}
                            </button>
                            <span class="hint">{t!("desk-ticked-hint")}</span>
                        </div>
                    }
                })}
        </form>
    }
    .into_any()
}

fn row(status: Status, ticket: &Ticket) -> AnyView {
    let (tone, text) = match (ticket.cancelled_at, ticket.checked_in_at) {
        _ if status == Status::Expired => (Tone::Bad, say(status.label())),
        (Some(_), _) => (Tone::Bad, t!("desk-cancelled")),
        _ if status == Status::AwaitingPayment => (Tone::Warn, say(status.label())),
        (_, Some(_)) => (Tone::Info, t!("desk-checked-in")),
        _ => (Tone::Good, t!("desk-confirmed")),
    };
    let is_live = ticket.cancelled_at.is_none();
    view! {
        <tr>
            <td>
                <label class="check">
                    <input
                        type="checkbox"
                        name="ticket"
                        value=ticket.id.to_string()
                        checked=is_live
                        disabled=!is_live
                    />
                    <span class="nowrap">{say(&ticket.place)}</span>
                </label>
            </td>
            <td>{ticket.category.clone()}{ticket.ticket_type.clone().map(|name| view! { <small>{name}</small> })}</td>
            <td>{say(ticket.charge())}</td>
            <td>
                <Badge tone text />
            </td>
        </tr>
    }
    .into_any()
}

fn stored(booking: &Booking) -> Stored {
    Stored::default()
        .with("name", t!("desk-the-name"), say(booking.shown_name()))
        .with("reading", t!("desk-the-reading"), booking.reading.as_deref().unwrap_or_default())
        .with("phone", t!("desk-the-phone"), booking.phone.as_deref().unwrap_or_default())
        .with("email", t!("desk-the-address"), booking.email.as_ref().map_or("", |email| email.as_str()))
        .with("language", t!("desk-the-language"), booking.language.map_or("", Language::code))
        .with("note", t!("desk-the-note"), booking.note.as_deref().unwrap_or_default())
}

pub async fn change_contact(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, mut fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let booking = box_office::booking(visit.db(), actor, id).await?;
    let outcome = async {
        stored(&booking).merge(&mut fields)?;
        box_office::change_contact(
            visit.db(),
            actor,
            id,
            Some(booking.version),
            fields.read::<ContactForm>()?.contact(),
        )
        .await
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

pub async fn tickets(paths::DeskTickets(id): paths::DeskTickets, visit: Visit) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    printable(&visit, booking, Some(back(paths::DeskBooking(id), t!("desk-back-to-booking"))))
}
