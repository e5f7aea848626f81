//! A phone or walk-up sale. It takes one screen, or two where there are ticket types to choose or a code to check.

mod review;

use base::Error;
use leptos::prelude::*;
use serde::Deserialize;
use site::storefront::Snapshot;
use ticketing::{
    box_office,
    box_office::DeskSale,
    orders,
    orders::{Receipt, SeatChoice},
    programme::{Performance, performance},
    reports,
};

use super::Tabs;
use crate::{
    components::{BestSeats, Field, Form, Hidden},
    pages::admin::{
        bookings::{ContactFields, ContactForm},
        staff_map::{StaffMap, override_block},
    },
    request::{Fields, Flash, Reply, Tick, Visit, paths, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SaleForm {
    count: Tick,
    even_if_blocked: Tick,
    edition: Option<String>,
    /// What the second screen showed.
    total: Option<i64>,
    update: Tick,
    to_map: Tick,
}

pub async fn page(paths::Sell(id): paths::Sell, visit: Visit, fields: Fields) -> Reply {
    let form: SaleForm = fields.read()?;
    let snapshot = visit.storefront().snapshots.view(visit.viewer(), id, &[]).await?;
    let fields = with_the_best(fields, &snapshot)?;
    let (best_seats, performance) = (BestSeats::new(&snapshot.layout.plan, None), snapshot.performance);
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let (site_language, with_reading) = (visit.site.language, visit.site.asks_for_reading());
    let (path, with_code) = (paths::Sell(id), asks_for_code(&visit, &performance, &fields).await?);
    visit.form(t!("sell-title", performance), fields.clone(), move || {
        let edition = performance.edition();
        let next = if has_types(&performance) { t!("sell-choose-types") } else { t!("sell-button") };
        view! {
            <Tabs performance tally tab=paths::Sell(id) />
            <Form class="workbench" action=path.clone()>
                <Hidden name="edition" value=edition />
                {map
                    .view(
                        path,
                        view! {
                            {best_seats.view(&fields)}
                            <ContactFields site_language with_reading />
                            {with_code.then(|| view! { <CodeField /> })}
                            {review::carried_types(&fields)}
                            {override_block(&fields, *form.even_if_blocked)}
                            <button class="button primary">{next}</button>
                            <p class="hint">{t!("sell-sold-seat-hint")}</p>
                        },
                    )}
            </Form>
        }
    })
}

#[component]
fn CodeField() -> impl IntoView {
    view! { <Field name="code" label=t!("sell-code") autocomplete="off" /> }
}

async fn asks_for_code(visit: &Visit, performance: &Performance, fields: &Fields) -> base::Result<bool> {
    Ok(fields.has("code") || performance.takes_codes(visit.db()).await?)
}

fn has_types(performance: &Performance) -> bool {
    !performance.terms.tariff.ticket_types.is_empty()
}

/// Chooses seats for the party that the form asked about, if it did, so that the seller can read them out.
fn with_the_best(fields: Fields, Snapshot { layout, availability, .. }: &Snapshot) -> base::Result<Fields> {
    let find = |party| orders::together(layout, &availability.vacancy(layout, None), &party);
    match BestSeats::asked(&fields).and_then(|party| party.map(find).transpose()) {
        Ok(None) => Ok(fields),
        Ok(Some(seats)) => Ok(fields.with_seats(&seats)),
        Err(Error::NotTogether { nearest, message }) => {
            fields.with_seats(&nearest).refused(Error::NotTogether { nearest, message })
        }
        Err(error) => fields.refused(error),
    }
}

pub async fn submit(paths::Sell(id): paths::Sell, visit: Visit, fields: Fields) -> Reply {
    let (actor, form, buyer): (_, SaleForm, ContactForm) = (visit.actor()?, fields.read()?, fields.read()?);
    if *form.count || *form.to_map {
        return page(paths::Sell(id), visit, fields).await;
    }
    let seats = match SeatChoice::new(fields.seats()) {
        Ok(seats) => seats,
        Err(error) => return page(paths::Sell(id), visit, fields.refused(error)?).await,
    };
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    if *form.update || form.total.is_none() && (has_types(&performance) || fields.has("code")) {
        return review::page(&visit, performance, fields).await;
    }
    let outcome = async {
        let sale = DeskSale {
            choices: review::choices(&fields),
            total: form.total,
            key: fields.key()?,
            performance: id,
            seats,
            contact: buyer.contact(),
            even_if_blocked: *form.even_if_blocked,
            seen: form.edition.as_deref(),
        };
        box_office::sell(visit.db(), actor, &sale).await
    };
    match outcome.await {
        Ok(Receipt { booking, replayed }) => {
            let flash = if replayed { Flash::info(t!("sell-was-made")) } else { Flash::good(t!("done-sold")) };
            flash.see(paths::DeskBooking(booking.id))
        }
        Err(error) if form.total.is_some() && !matches!(error, Error::SeatsTaken { .. }) => {
            review::page(&visit, performance, fields.refused(error)?).await
        }
        Err(error) => page(paths::Sell(id), visit, fields.refused(error)?).await,
    }
}
