//! Cancelling a performance, after seeing whom it affects.

use domain::{
    box_office::{
        self,
        audience::{self, Audience},
    },
    ids::PerformanceId,
    inventory::performance,
    text,
};
use leptos::prelude::*;

use crate::{
    components::{Form, Heading, Notice, Pager, TextArea, Tone},
    pages::admin::{back, bookings::BookingTable},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let Audience { bookings, addresses, without_address } = audience::count(visit.db(), visit.actor()?, id).await?;
    let listed = audience::list(visit.db(), visit.actor()?, id, fields.number("after")?.unwrap_or(0)).await?;
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    let reach = format!("Cancels {} and mails {}.", text::count(bookings, "booking"), text::count(addresses, "person"));
    let to_phone = (without_address > 0).then(|| {
        format!(
            " Without an address: {}, listed first. Print the door list before you cancel, and tell them yourself.",
            text::count(without_address, "booking")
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
                {(bookings > 0).then(|| view! { <BookingTable bookings=listed.items /> })}
                <Pager next=listed.next.map(|skip| skip.to_string()) />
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
