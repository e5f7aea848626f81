//! One booking: its tickets, its customer and its history.

use base::audit;
use leptos::prelude::*;
use ticketing::{
    box_office,
    orders::{Booking, Ticket},
};

use super::{ContactFields, ContactForm};
use crate::{
    components::{Action, Badge, Done, Form, Heading, Hidden, Table, Tone, back},
    pages::{admin::audit::Events, bookings::view::printable},
    request::{Fields, Reply, Stored, Visit, paths},
};

pub async fn page(paths::DeskBooking(id): paths::DeskBooking, visit: Visit, fields: Fields) -> Reply {
    let events = audit::history(visit.db(), visit.actor()?, id.0).await?;
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    let fields = stored(&booking).draw(fields);

    visit.form(format!("Booking {}", booking.reference), fields.or_once(), move || {
        let (performance, is_live) = (&booking.performance, !booking.is_cancelled());
        let (zone, sell) = (performance.hall.time_zone, paths::Sell(performance.id));
        let lead = format!("{} · {performance} · {} to pay", booking.reference, booking.total());
        let (tickets, has_address) = (tickets_form(&booking), booking.email.is_some());
        view! {
            <Heading title=booking.name lead back=back(sell, "The map")>
                {is_live
                    .then(|| {
                        view! {
                            <a class="button" href=paths::DeskTickets(id)>
                                "Print tickets"
                            </a>
                        }
                    })}
                {has_address
                    .then(|| {
                        view! {
                            <Action to=paths::DeskMail(id) label="Send the mail again">
                                <Hidden name="once" />
                            </Action>
                        }
                    })}
            </Heading>
            <div class="workbench">
                <div class="form">{tickets}<h2>"History"</h2><Events label="History" events zone /></div>
                <Form class="card form" action=paths::DeskBooking(id)>
                    <h2>"Customer"</h2>
                    <Hidden name="was" />
                    <ContactFields />
                    <button class="button">"Save"</button>
                </Form>
            </div>
        }
    })
}

fn tickets_form(booking: &Booking) -> AnyView {
    let (id, rows) = (booking.id, booking.tickets.iter().map(row).collect_view());
    view! {
        <form class="form" action=paths::DeskMove(id)>
            <Table label="Tickets" columns=&["Seat", "Category", "Price", "Status"]>
                {rows}
            </Table>
            {(!booking.is_cancelled())
                .then(|| {
                    view! {
                        <div class="actions">
                            <button class="button">"Move tickets"</button>
                            <button class="button" formaction=paths::DeskCancel(id)>
                                "Cancel tickets"
                            </button>
                            <span class="hint">"Both act on the ticked tickets."</span>
                        </div>
                    }
                })}
        </form>
    }
    .into_any()
}

fn row(ticket: &Ticket) -> AnyView {
    let (tone, text) = match (ticket.cancelled_at, ticket.checked_in_at) {
        (Some(_), _) => (Tone::Bad, "Cancelled"),
        (_, Some(_)) => (Tone::Info, "Checked in"),
        _ => (Tone::Good, "Confirmed"),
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
                    <span class="nowrap">{ticket.place.to_string()}</span>
                </label>
            </td>
            <td>{ticket.category.clone()}</td>
            <td>{ticket.price.to_string()}</td>
            <td>
                <Badge tone text />
            </td>
        </tr>
    }
    .into_any()
}

fn stored(booking: &Booking) -> Stored {
    Stored::default()
        .with("name", "The name", &booking.name)
        .with("phone", "The phone", booking.phone.as_deref().unwrap_or_default())
        .with("email", "The address", booking.email.as_ref().map_or("", |email| email.as_str()))
        .with("note", "The note", booking.note.as_deref().unwrap_or_default())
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
        Ok(is_reissued) => if is_reissued { Done::Reissued } else { Done::Saved }.see(paths::DeskBooking(id)),
        Err(error) => page(paths::DeskBooking(id), visit, fields.refused(error)?).await,
    }
}

pub async fn resend(paths::DeskMail(id): paths::DeskMail, visit: Visit, fields: Fields) -> Reply {
    box_office::resend(visit.db(), visit.actor()?, id, fields.once()?).await?;
    Done::MailQueued.see(paths::DeskBooking(id))
}

pub async fn tickets(paths::DeskTickets(id): paths::DeskTickets, visit: Visit) -> Reply {
    let booking = box_office::booking(visit.db(), visit.actor()?, id).await?;
    printable(&visit, booking, Some(back(paths::DeskBooking(id), "The booking")))
}
