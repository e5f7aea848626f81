//! Cancelling a performance, after seeing whom it affects.

use base::text;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office,
    box_office::{audience, audience::Audience},
    programme::performance,
};

use crate::{
    components::{Done, Form, Heading, Notice, Pager, TextArea, Tone, back},
    pages::admin::bookings::BookingTable,
    request::{Fields, Number, Reply, Search, Visit, paths},
};

pub async fn page(paths::CallOff(id): paths::CallOff, visit: Visit, fields: Fields) -> Reply {
    let Search { after: Number(after), .. } = fields.read()?;
    let Audience { bookings, addresses, without_address } = audience::count(visit.db(), visit.actor()?, id).await?;
    let listed = audience::list(visit.db(), visit.actor()?, id, after.unwrap_or(0)).await?;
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
                back=back(paths::Dashboard(id), "The performance")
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
                        <a class="button" href=paths::Dashboard(id)>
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

#[derive(Default, Deserialize)]
#[serde(default)]
struct CallOffForm {
    reason: String,
}

pub async fn submit(paths::CallOff(id): paths::CallOff, visit: Visit, fields: Fields) -> Reply {
    let form: CallOffForm = fields.read()?;
    match box_office::cancel_performance(visit.db(), visit.actor()?, id, &form.reason).await {
        Ok(_) => Done::PerformanceCancelled.see(paths::Dashboard(id)),
        Err(error) => page(paths::CallOff(id), visit, fields.refused(error)?).await,
    }
}
