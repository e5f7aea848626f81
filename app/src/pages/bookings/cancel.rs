//! Saying what a cancellation will touch, before it is made.

use domain::{
    booking::{self, Which},
    ids::BookingId,
    text,
};
use leptos::{prelude::*, server_fn::ServerFn};

use crate::{
    actions::CancelTickets,
    components::{Action, Heading, Hidden, SeatList},
    web::{Fields, Path, Reply, Visit, see},
};

pub async fn page(visit: Visit, Path(id): Path<BookingId>, fields: Fields) -> Reply {
    let booking = booking::get(visit.db(), visit.actor()?, id).await?;
    let ticket = fields.id("ticket")?;
    let tickets = booking.live_among(ticket.map_or(Which::All, Which::One))?;
    let back = format!("/bookings/{id}");
    if tickets.is_empty() {
        return see(&back);
    }
    tickets.iter().try_for_each(|ticket| booking.check_customer_may_cancel(ticket))?;

    let what = text::count(tickets.len(), "ticket");
    let seats =
        tickets.iter().map(|ticket| (ticket.place.to_string(), ticket.category.clone(), ticket.price)).collect();
    visit.page(format!("Cancel {what}?"), move || {
        view! {
            <div class="narrow">
                <Heading
                    title=format!("Cancel {what}?")
                    lead=booking.performance.to_string()
                    back=(back.clone(), "The booking".to_owned())
                />
                <div class="card form">
                    <SeatList seats total_label="No longer to pay" />
                    <p class="muted">"The seats go back on sale at once. This cannot be undone."</p>
                    <div class="actions">
                        <Action to=CancelTickets::url() label=format!("Cancel {what}") class="button primary">
                            <Hidden name="booking" value=id.to_string() />
                            {ticket
                                .map(|ticket| {
                                    view! { <Hidden name="ticket" value=ticket.to_string() /> }
                                })}
                        </Action>
                        <a class="button" href=back>
                            "Keep my seats"
                        </a>
                    </div>
                </div>
            </div>
        }
    })
}
