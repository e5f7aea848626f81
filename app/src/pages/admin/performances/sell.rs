//! A phone or walk-up sale, on one screen.

use base::Error;
use leptos::prelude::*;
use serde::Deserialize;
use site::storefront::Snapshot;
use ticketing::{
    box_office,
    box_office::DeskSale,
    orders,
    orders::{Receipt, SeatChoice},
    reports,
};

use super::Tabs;
use crate::{
    components::{BestSeats, Form, Hidden},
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
}

pub async fn page(paths::Sell(id): paths::Sell, visit: Visit, fields: Fields) -> Reply {
    let form: SaleForm = fields.read()?;
    let snapshot = visit.storefront().snapshots.view(visit.viewer(), id, &[]).await?;
    let fields = with_the_best(fields, &snapshot)?;
    let (best_seats, performance) = (BestSeats::new(&snapshot.layout.plan, None), snapshot.performance);
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let (site_language, with_reading) = (visit.site.language, visit.site.asks_for_reading());
    let path = paths::Sell(id);
    visit.form(t!("sell-title", performance), fields.clone(), move || {
        let edition = performance.edition();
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
                            {override_block(&fields, *form.even_if_blocked)}
                            <button class="button primary">{t!("sell-button")}</button>
                            <p class="hint">{t!("sell-sold-seat-hint")}</p>
                        },
                    )}
            </Form>
        }
    })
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
    if *form.count {
        return page(paths::Sell(id), visit, fields).await;
    }
    let outcome = async {
        let sale = DeskSale {
            key: fields.key()?,
            performance: id,
            seats: SeatChoice::new(fields.seats())?,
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
        Err(error) => page(paths::Sell(id), visit, fields.refused(error)?).await,
    }
}
