//! What the returns come to, and confirming them.

use std::collections::HashSet;

use base::{
    Error,
    error::Refusal,
    ids::{AllocationId, SeatId},
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    allocations,
    allocations::{Allocation, Handover, Settling, Split},
    groups,
    programme::Status,
};

use crate::{
    components::{Form, Heading, Hidden, Notice, Tone, back},
    request::{Fields, Flash, Reply, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct SettleForm {
    returned: String,
    /// How many the preview showed.
    sold: usize,
    early: Tick,
}

pub fn preview(visit: &Visit, handover: &Handover, returned: &[SeatId], fields: Fields) -> Reply {
    let Handover { allocation: Allocation { id, seller, is_settled, .. }, performance, .. } = handover;
    if *is_settled {
        return too_late(*id);
    }
    let (id, split, packed) = (*id, handover.split(returned)?, pack(handover, returned));
    let (back_now, sold, net) = (split.returned.len(), split.sold.len(), split.net());
    let can_settle = sold == 0 || performance.status != Status::Cancelled;
    let (lead, title) = (say(performance), t!("allocation-title", seller));
    visit.form(t!("allocation-preview-title"), fields, || {
        let sums = sums(handover, &split);
        let places = say(groups::stretches(split.returned.iter().map(|seat| &seat.place)));
        let (outcome, button) = match sold {
            0 => (t!("allocation-will-close"), t!("allocation-take-all-back", count = back_now)),
            _ => (t!("allocation-will-settle", seller), t!("allocation-settle-for", net)),
        };
        let (tone, outcome) =
            if can_settle { (Tone::Info, outcome) } else { (Tone::Warn, t!("allocation-date-cancelled")) };
        view! {
            <div class="narrow">
                <Heading title=t!("allocation-preview-title") lead back=back(paths::Allocation(id), title) />
                <Form class="card form" action=paths::SettleAllocation(id)>
                    <Hidden name="returned" value=packed />
                    <Hidden name="sold" value=sold.to_string() />
                    {sums}
                    {(back_now > 0).then(|| view! { <p>{t!("allocation-coming-back", places)}</p> })}
                    <Notice tone>{outcome}</Notice>
                    <div class="actions">
                        {can_settle.then(|| view! { <button class="button primary">{button}</button> })}
                        {(back_now > 0 && sold > 0).then(|| view! {
                            <button class="button" name="early" value="yes">
                                {t!("allocation-take-back-early", count = back_now)}
                            </button>
                        })}
                        <button class="button" name="do" value="map" formaction=paths::Allocation(id)>
                            {t!("allocation-change-on-map")}
                        </button>
                    </div>
                </Form>
            </div>
        }
    })
}

pub fn sums(Handover { allocation, .. }: &Handover, split: &Split<'_>) -> AnyView {
    let sums = [
        (t!("allocation-returned"), t!("count-seats", count = allocation.returned + split.returned.len() as i64)),
        (t!("allocation-sold"), t!("count-seats", count = split.sold.len())),
        (t!("allocation-gross"), say(split.gross)),
        (t!("allocation-commission-at", commission = allocation.commission.to_string()), say(split.commission)),
        (t!("allocation-net"), say(split.net())),
    ];
    let rows = sums.map(|(label, figure)| view! { <div><dt>{label}</dt><dd>{figure}</dd></div> });
    view! { <dl class="sums">{rows}</dl> }.into_any()
}

pub fn too_late(id: AllocationId) -> Reply {
    Flash::info(t!("allocation-was-settled")).see(paths::Allocation(id))
}

pub async fn submit(paths::SettleAllocation(id): paths::SettleAllocation, visit: Visit, fields: Fields) -> Reply {
    let (actor, form): (_, SettleForm) = (visit.actor()?, fields.read()?);
    let returned = unpack(&allocations::get(visit.db(), actor, id).await?, &form.returned)?;
    let outcome = if *form.early {
        allocations::take_back(visit.db(), actor, id, &returned).await.map(|count| match count {
            0 => Flash::saved(false),
            count => Flash::good(t!("allocation-took-back", count)),
        })
    } else {
        let settling = Settling { allocation: id, returned: &returned, sold: Some(form.sold) };
        allocations::settle(visit.db(), actor, None, settling).await.map(|settled| match settled.record {
            Allocation { seats: 0, .. } => Flash::good(t!("allocation-took-all-back")),
            Allocation { seats: sold, returned, .. } => Flash::good(t!("allocation-settled", sold, returned)),
        })
    };
    match outcome {
        Ok(done) => done.see(paths::Allocation(id)),
        Err(Error::Refused(Refusal::AlreadySettled, _)) => too_late(id),
        Err(error) => {
            let fields = fields.refused(error)?;
            preview(&visit, &allocations::get(visit.db(), actor, id).await?, &returned, fields)
        }
    }
}

/// A bit for each of the allocation's seats, four to a digit, so that the returns of the largest hall fit in a form.
fn pack(handover: &Handover, returned: &[SeatId]) -> String {
    let returned: HashSet<_> = returned.iter().collect();
    let digit =
        |seats: &[SeatId]| seats.iter().rev().fold(0, |bits, seat| 2 * bits + u32::from(returned.contains(seat)));
    by_id(handover).chunks(4).filter_map(|seats| char::from_digit(digit(seats), 16)).collect()
}

pub fn unpack(handover: &Handover, packed: &str) -> base::Result<Vec<SeatId>> {
    let seats = by_id(handover);
    let digits: Option<Vec<_>> = packed.chars().map(|digit| digit.to_digit(16)).collect();
    let digits = digits.filter(|digits| digits.len() == seats.len().div_ceil(4));
    let digits = digits.ok_or_else(|| Error::invalid("returned", msg!("form-incomplete")))?;
    let bits = digits.into_iter().flat_map(|digit| [1, 2, 4, 8].map(|bit| digit & bit != 0));
    Ok(seats.into_iter().zip(bits).filter_map(|(seat, is_returned)| is_returned.then_some(seat)).collect())
}

/// Reading order changes with the hall's plan, and this does not.
fn by_id(handover: &Handover) -> Vec<SeatId> {
    let mut seats = Vec::from_iter(handover.seats.iter().map(|seat| seat.id));
    seats.sort();
    seats
}
