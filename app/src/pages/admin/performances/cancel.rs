//! Cancelling a performance, after seeing whom it affects.

use domain::{
    box_office::{self, Affected},
    ids::PerformanceId,
    inventory::performance,
    text,
};
use leptos::prelude::*;

use crate::{
    components::{Form, Heading, Notice, TextArea, Tone},
    pages::admin::{back, bookings::BookingTable},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let Affected { mut bookings, addresses } = box_office::affected_by(visit.db(), visit.actor()?, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    bookings.sort_by_key(|booking| booking.email.is_some());
    let reach =
        format!("Cancels {} and mails {}.", text::count(bookings.len(), "booking"), text::count(addresses, "person"));
    let unreached = bookings.iter().filter(|booking| booking.email.is_none()).count();
    let to_phone = (unreached > 0).then(|| {
        format!(
            " Without an address: {}, listed first. Print this page, and tell them yourself.",
            text::count(unreached, "booking")
        )
    });

    visit.form("Cancel the performance?", fields, move || {
        view! {
            <Heading
                title="Cancel the performance?"
                lead=performance.to_string()
                back=back(format!("/admin/performances/{id}"), "The performance")
            />
            <Notice tone=Tone::Warn>
                <p>
                    <strong>{reach}</strong>
                    " This cannot be undone."
                    {to_phone}
                </p>
            </Notice>
            <div class="form">
                <Form class="card form measure no-print">
                    <TextArea name="reason" label="Reason" hint="Quoted in the mail and on the performance’s page." />
                    <div class="actions">
                        <button class="button primary">"Cancel the performance"</button>
                        <a class="button" href=format!("/admin/performances/{id}")>
                            "Keep it"
                        </a>
                    </div>
                </Form>
                {(!bookings.is_empty()).then(|| view! { <BookingTable bookings /> })}
            </div>
        }
    })
}

pub async fn submit(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    match box_office::call_off(visit.db(), visit.actor()?, id, fields.get("reason")).await {
        Ok(_) => Done::PerformanceCancelled.see(&format!("/admin/performances/{id}")),
        Err(error) => page(visit, Path(id), fields.refused(error)?).await,
    }
}
