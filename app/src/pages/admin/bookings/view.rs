//! One booking: its tickets, its customer and its history.

use base::{audit, messages::Language};
use leptos::prelude::*;
use ticketing::{
    box_office,
    box_office::Corrected,
    orders::{Booking, Ticket},
};

use super::{ContactFields, ContactForm};
use crate::{
    components::{Action, Badge, Form, Heading, Hidden, Table, Tone, back},
    pages::{admin::audit::Events, bookings::view::printable},
    request::{Fields, Flash, Reply, Stored, Visit, paths, say, t},
};

pub async fn page(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, fields: Fields) -> Reply {
    let events = audit::history(visit.db(), visit.actor()?, id.0).await?;
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let fields = stored(&booking).draw(fields);

    let (site_language, with_reading) =
        (visit.site.language, visit.site.asks_for_reading() || booking.reading.is_some());
    visit.form(t!("booking-titled", reference = booking.reference), fields, move || {
        let (performance, is_live) = (&booking.performance, !booking.is_cancelled());
        let (zone, sell) = (performance.hall.time_zone, paths::Sell(performance.id));
        let summary = t!("desk-booking-summary", reference = booking.reference, performance, total = booking.total());
        let lead = Vec::from_iter(booking.reading.iter().cloned().chain([summary])).join(" · ");
        let title = say(booking.shown_name());
        let (tickets, has_address) = (tickets_form(&booking), booking.email.is_some());
        view! {
            <Heading title lead back=back(sell, t!("desk-back-to-map"))>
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
            <div class="workbench">
                <div class="form">
                    {tickets}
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

fn tickets_form(booking: &Booking) -> AnyView {
    let (id, rows) = (booking.id, booking.tickets.iter().map(row).collect_view());
    let columns = [t!("desk-seat"), t!("desk-category"), t!("desk-price"), t!("status")];
    view! {
        <form class="form" action=paths::DeskMove(id) autocomplete="off">
            <Table label=t!("desk-tickets") columns>
                {rows}
            </Table>
            {(!booking.is_cancelled())
                .then(|| {
                    view! {
                        <div class="actions">
                            <button class="button">{t!("desk-move-tickets")}</button>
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

fn row(ticket: &Ticket) -> AnyView {
    let (tone, text) = match (ticket.cancelled_at, ticket.checked_in_at) {
        (Some(_), _) => (Tone::Bad, t!("desk-cancelled")),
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
            <td>{ticket.category.clone()}</td>
            <td>{say(ticket.price)}</td>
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
