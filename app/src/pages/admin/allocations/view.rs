//! One allocation, and choosing its returned seats on the map.

use std::collections::{HashMap, HashSet};

use base::ids::{AllocationId, SeatId};
use leptos::prelude::*;
use ticketing::{
    allocations,
    allocations::{Allocation, Handover},
    halls::Layout,
};

use super::settle;
use crate::{
    components::{
        AreaPicker, FileLink, Form, Heading, SeatBar, back,
        seat_map::{Control, Drawing, Legend, Look, SeatMap},
    },
    request::{Fields, Reply, Visit, paths, say, t},
};

pub async fn page(paths::Allocation(id): paths::Allocation, visit: Visit, fields: Fields) -> Reply {
    let handover = allocations::get(visit.db(), visit.actor()?, id).await?;
    let Handover { allocation: Allocation { seller, is_settled, .. }, performance, .. } = &handover;
    let (title, lead, date) = (t!("allocation-title", seller), say(performance), performance.id);
    if *is_settled {
        let (split, booking) = (handover.split(&[])?, handover.allocation.booking);
        return visit.page(title.clone(), || {
            view! {
                <Heading title lead back=back(paths::Allocations(date), t!("allocations-made"))>{exports(id)}</Heading>
                <section class="card form">
                    <h2>{t!("allocation-is-settled")}</h2>
                    {settle::sums(&handover, &split)}
                    {booking.map(|booking| view! {
                        <p><a class="button" href=paths::DeskBooking(booking)>{t!("allocation-see-booking")}</a></p>
                    })}
                </section>
            }
        });
    }

    // From the settlement's form: by its way back, or after an ended session.
    let returned = fields.has("returned").then(|| settle::unpack(&handover, fields.get("returned"))).transpose()?;
    let fields = match returned {
        Some(seats) => fields.with_seats(&seats),
        None => fields,
    };
    let layout = performance.layout(visit.db()).await?;
    let drawing = Drawing::of(&layout).await;
    let Allocation { seats: count, returned, commission, .. } = handover.allocation;
    let gross = handover.split(&[])?.gross;
    visit.form(title.clone(), fields.clone(), move || {
        let (map, bar) = map(&handover, &layout, &drawing, &fields);
        view! {
            <Heading title lead back=back(paths::Allocations(date), t!("allocations-made"))>
                {exports(id)}
                <a class="button" href=paths::AllocationSheet(id)>{t!("allocation-upload")}</a>
            </Heading>
            <Form class="workbench" action=paths::Allocation(id)>
                <button hidden></button>
                {map}
                <div class="card form stays">
                    <p>{t!("allocation-summary", count, gross, commission = commission.to_string())}</p>
                    {(returned > 0).then(|| view! { <p>{t!("allocation-back-already", count = returned)}</p> })}
                    {bar}
                    <p class="hint">{t!("allocation-choose-returns")}</p>
                    <div class="actions">
                        <button class="button primary">{t!("allocation-preview")}</button>
                        <button class="button" name="do" value="all">{t!("allocation-all-returned")}</button>
                    </div>
                </div>
            </Form>
        }
    })
}

fn exports(id: AllocationId) -> AnyView {
    view! {
        <FileLink href=paths::AllocationCsv(id)>{t!("allocation-csv")}</FileLink>
        <FileLink href=paths::AllocationXlsx(id)>{t!("allocation-xlsx")}</FileLink>
    }
    .into_any()
}

/// The map, on which only the seller's seats can be chosen, and the list of those that are.
fn map(handover: &Handover, layout: &Layout, drawing: &Drawing, fields: &Fields) -> (AnyView, AnyView) {
    let prices: HashMap<_, _> = handover.kept().map(|seat| (seat.id, seat.price)).collect();
    let chosen = Vec::from_iter(fields.seats().into_iter().filter(|seat| prices.contains_key(seat)));
    let areas = AreaPicker::among(layout, &chosen, |place| prices.contains_key(place)).view();
    let (theirs, other) =
        (t!("seat-is-allocated-to", seller = handover.allocation.seller), t!("allocation-other-seat"));
    let chart = drawing.chart(fields.section(), |position| {
        let id = layout.ids()[position];
        match prices.get(&id).filter(|_| !layout.is_place(id)) {
            Some(&price) => {
                let control = Control::Checkbox { id, price, checked: chosen.binary_search(&id).is_ok() };
                Look { state: "", words: theirs.clone(), control }
            }
            None => Look { state: "taken", words: other.clone(), control: Control::Disabled },
        }
    });
    let legend = Legend::new(&layout.plan, None, &[("chosen", t!("allocation-returned")), ("taken", other)]).view();
    let page = paths::Allocation(handover.allocation.id);
    (
        view! { <div>{legend}<SeatMap chart page sweep=true />{areas}</div> }.into_any(),
        SeatBar::new(layout, &chosen, None).view(()).into_any(),
    )
}

/// Changes nothing: it goes from the map to the preview, or back.
pub async fn submit(paths::Allocation(id): paths::Allocation, visit: Visit, fields: Fields) -> Reply {
    let handover = allocations::get(visit.db(), visit.actor()?, id).await?;
    let returned = match fields.get("do") {
        "map" => return page(paths::Allocation(id), visit, fields).await,
        "all" => handover.kept().map(|seat| seat.id).collect(),
        _ => {
            let layout = handover.performance.layout(visit.db()).await?;
            let kept: HashSet<_> = handover.kept().map(|seat| seat.id).collect();
            let theirs = |places: &[SeatId]| places.iter().copied().filter(|place| kept.contains(place)).collect();
            match AreaPicker::read(&fields, &layout, theirs) {
                Ok(seats) => seats,
                Err(error) => return page(paths::Allocation(id), visit, fields.refused(error)?).await,
            }
        }
    };
    settle::preview(&visit, &handover, &returned, Fields::default())
}
