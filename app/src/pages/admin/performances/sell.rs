//! A phone or walk-up sale, on one screen.

use domain::{
    Error,
    actor::Role,
    booking::{IdempotencyKey, SeatChoice},
    box_office::{self, DeskSale},
    ids::PerformanceId,
    inventory::performance,
};
use leptos::prelude::*;

use super::{
    Tabs,
    staff_map::{StaffMap, override_block},
};
use crate::{
    components::{Form, Hidden},
    pages::admin::bookings::{ContactFields, contact},
    web::{Done, Fields, Path, Reply, Visit},
};

pub async fn page(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), Some(visit.staff(Role::Operator)?), id).await?;
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let (path, fields) = (format!("/admin/performances/{id}/sell"), fields.or_once());
    visit.form(format!("Sell: {performance}"), fields.clone(), move || {
        view! {
            <Tabs performance tab="/sell" />
            <Form class="workbench" action=path.clone()>
                <Hidden name="once" />
                {map
                    .view(
                        path,
                        view! {
                            <ContactFields />
                            {override_block(&fields)}
                            <button class="button primary">"Sell these seats"</button>
                        },
                    )}
            </Form>
        }
    })
}

pub async fn submit(visit: Visit, Path(id): Path<PerformanceId>, fields: Fields) -> Reply {
    let actor = visit.staff(Role::Operator)?;
    let outcome = async {
        let sale = DeskSale {
            key: IdempotencyKey::parse(&fields.once()?.to_string())?,
            performance: id,
            seats: SeatChoice::new(fields.seats())?,
            contact: contact(&fields),
            even_if_blocked: fields.has("even_if_blocked"),
        };
        box_office::sell(visit.db(), actor, &sale).await
    };
    match outcome.await {
        Ok(receipt) => Done::Sold.see(&format!("/admin/bookings/{}", receipt.booking.id)),
        Err(Error::KeyReused) => {
            let used = Error::invalid(
                "once",
                "This form has already made a different booking. To make this one as well, sell again.",
            );
            page(visit, Path(id), fields.refused(used)?.with("once", "")).await
        }
        Err(error) => page(visit, Path(id), fields.refused(error)?).await,
    }
}
