//! A performance's allocations, and handing over more seats.

use base::{creation::Created, ids::SeatId};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    allocations,
    allocations::{Allocation, Commission, NewAllocation, WholeBlock},
    programme::performance,
    reports,
};

use crate::{
    components::{Badge, Field, Form, Hidden, Notice, Select, Table, Tone},
    pages::admin::{
        performances::Tabs,
        staff_map::{StaffMap, Take, chosen},
    },
    request::{Fields, Flash, Reply, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct HandForm {
    seller: String,
    commission: String,
    block: Option<String>,
    /// For each block that was offered: how many seats it had and, after a full stop, its name.
    block_size: Vec<String>,
    edition: Option<String>,
}

impl HandForm {
    fn whole_block(&self) -> Option<WholeBlock<'_>> {
        let name = self.block.as_deref()?;
        let size = self.block_size.iter().filter_map(|each| each.split_once('.')).find(|(_, of)| *of == name);
        Some(WholeBlock { name, seats: size.and_then(|(seats, _)| seats.parse().ok()).unwrap_or(0) })
    }
}

pub async fn page(paths::Allocations(id): paths::Allocations, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    let made = allocations::list(visit.db(), actor, id).await?;
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    let suggestions = allocations::sellers(visit.db(), actor).await?;
    let tally = reports::tally(visit.db(), actor, id).await?;
    visit.form(t!("allocations-title", performance), fields, move || {
        let (edition, block) = (performance.edition(), block_choice(&map.blocks));
        let form = match allocations::can_hand(&performance) {
            false => view! { <Notice>{t!("allocation-needs-a-coming-date")}</Notice> }.into_any(),
            true => view! {
                <Form class="workbench" action=paths::Allocations(id)>
                    <Hidden name="edition" value=edition />
                    {map.view(paths::Allocations(id), view! {
                        <p class="hint">{t!("allocation-how")}</p>
                        {block}
                        <Field name="seller" label=t!("allocation-seller") required=true suggestions autocomplete="off" />
                        <Field
                            name="commission"
                            label=t!("allocation-commission-percent")
                            hint=t!("allocation-commission-hint")
                            inputmode="decimal"
                        />
                        <button class="button primary">{t!("allocation-hand-button")}</button>
                    })}
                </Form>
            }
            .into_any(),
        };
        view! {
            <Tabs performance tally tab=paths::Allocations(id) />
            <div class="form">{table(made)}{form}</div>
        }
    })
}

fn block_choice(blocks: &[(String, Vec<SeatId>)]) -> Option<AnyView> {
    let named = |(name, seats): &(String, Vec<_>)| (name.clone(), t!("allocation-block", name, count = seats.len()));
    let options =
        Vec::from_iter([(String::new(), t!("allocation-no-block"))].into_iter().chain(blocks.iter().map(named)));
    let sizes = blocks.iter().map(|(name, seats)| {
        let value = format!("{}.{name}", seats.len());
        view! { <Hidden name="block_size" value /> }
    });
    let sizes = sizes.collect_view();
    (!blocks.is_empty())
        .then(|| view! { <Select name="block" label=t!("allocation-whole-block") options />{sizes} }.into_any())
}

fn table(made: Vec<Allocation>) -> Option<AnyView> {
    let rows = Vec::from_iter(made.into_iter().map(row));
    let columns =
        [t!("allocation-seller"), t!("allocation-standing"), t!("allocation-returned"), t!("allocation-commission")];
    (!rows.is_empty()).then(|| view! { <Table label=t!("allocations-made") columns>{rows}</Table> }.into_any())
}

fn row(Allocation { id, seller, commission, seats: count, returned, is_settled, .. }: Allocation) -> AnyView {
    let (tone, text) = match is_settled {
        true if count == 0 => (Tone::Info, t!("allocation-all-back")),
        true => (Tone::Good, t!("allocation-has-sold", count)),
        false => (Tone::Warn, t!("allocation-has", count)),
    };
    view! {
        <tr>
            <td class="wide"><a href=paths::Allocation(id)>{seller}</a></td>
            <td><Badge tone text /></td>
            <td data-label=t!("allocation-returned")>{say(returned)}</td>
            <td data-label=t!("allocation-commission")>{commission.to_string()}</td>
        </tr>
    }
    .into_any()
}

pub async fn submit(paths::Allocations(id): paths::Allocations, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, HandForm) = (visit.actor()?, fields.read()?);
    let outcome = async {
        let new = NewAllocation {
            performance: id,
            seller: &form.seller,
            commission: Commission::parse(&form.commission)?,
            seats: chosen(&visit, id, &fields, Take::Free).await?,
            block: form.whole_block(),
            seen: form.edition.as_deref(),
        };
        allocations::hand(visit.db(), actor, Some(&fields.key()?), &new).await
    };
    match outcome.await {
        Ok(Created { record, replayed: true }) => Flash::info(t!("sent-before")).see(paths::Allocation(record.id)),
        Ok(Created { record: Allocation { id, seller, seats: count, .. }, .. }) => {
            Flash::good(t!("allocation-made", count, seller)).see(paths::Allocation(id))
        }
        Err(error) => page(paths::Allocations(id), visit, fields.refused(error)?).await,
    }
}
