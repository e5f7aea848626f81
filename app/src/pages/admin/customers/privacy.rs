//! Handing a person their data, and erasing it, when they ask the box office.

use base::Error;
use leptos::prelude::*;
use serde::Deserialize;
use site::privacy;

use crate::{
    components::{Form, Heading, Hidden, Notice, Tone, back},
    request::{self, Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct ErasureForm {
    approval: Option<String>,
}

pub async fn download(paths::CustomerData(id): paths::CustomerData, visit: Visit) -> Reply {
    let data = privacy::export_customer(visit.db(), visit.links(), visit.actor()?, id).await?;
    Ok(request::download("customer.json", "application/json", data))
}

pub async fn page(paths::EraseCustomer(id): paths::EraseCustomer, visit: Visit, fields: Fields) -> Reply {
    let erasure = privacy::erasure(visit.db(), visit.actor()?, id).await?;
    visit.form(t!("erasure-title"), fields, move || {
        let (home, name) = (paths::Customer(erasure.customer.id), erasure.customer.shown_name());
        let content = match erasure.obstacle() {
            Some(obstacle) => view! { <Notice tone=Tone::Warn>{say(obstacle)}</Notice> }.into_any(),
            None => {
                let (approval, records, home) = (erasure.approval(), erasure.customer.records.len(), home.clone());
                let extent = t!("erasure-extent", name, records, count = erasure.bookings());
                view! {
                    <Form class="card form">
                        <Hidden name="approval" value=approval />
                        <p><strong>{extent}</strong></p>
                        <p>{t!("erasure-explained")}</p>
                        <div class="actions">
                            <button class="button primary">{t!("erasure-submit")}</button>
                            <a class="button" href=home>{t!("erasure-keep")}</a>
                        </div>
                    </Form>
                }
                .into_any()
            }
        };
        view! {
            <div class="narrow">
                <Heading title=t!("erasure-title") back=back(home, say(name)) />
                {content}
            </div>
        }
    })
}

pub async fn erase(paths::EraseCustomer(id): paths::EraseCustomer, visit: Visit, fields: Fields) -> Reply {
    let ErasureForm { approval } = fields.read()?;
    match privacy::erase_customer(visit.db(), visit.actor()?, id, approval.as_deref()).await {
        Ok(()) => Flash::good(t!("erasure-done")).see(paths::Customers),
        Err(Error::NotFound(_)) => Flash::info(t!("erased-already")).see(paths::Customers),
        Err(error) => page(paths::EraseCustomer(id), visit, fields.refused(error)?).await,
    }
}
