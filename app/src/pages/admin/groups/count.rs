//! A group's final count: the seats that go or come, and the new total.

use base::{Error, ids::SeatId, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    groups,
    groups::{Group, count, count::Recount},
};

use crate::{
    components::{Form, Heading, Hidden, back},
    pages::admin::staff_map::{StaffMap, override_block},
    request::{Fields, Flash, Number, Reply, Tick, Visit, paths, say, t},
};

/// So many ticks fit in a request with room to spare. A larger difference is chosen by its count alone.
const MOST_TICKED: usize = 500;

#[derive(Default, Deserialize)]
#[serde(default)]
struct CountForm {
    count: Number<usize>,
    /// The form had seats to tick.
    by_hand: Tick,
    even_if_blocked: Tick,
    total: Option<i64>,
    seen: Option<String>,
}

impl CountForm {
    fn recount<'a>(&'a self, ticked: &'a [SeatId]) -> Recount<'a> {
        Recount {
            count: self.count.unwrap_or(0),
            seats: self.by_hand.then_some(ticked),
            even_if_blocked: *self.even_if_blocked,
            total: self.total,
            seen: self.seen.as_deref(),
        }
    }
}

pub async fn page(paths::FinalCount(id): paths::FinalCount, visit: Visit, fields: Fields) -> Reply {
    let group = groups::get(visit.db(), visit.actor()?, id).await?;
    let to_group = |error: Error| Flash::bad(say(error.message())).see(paths::Group(id));
    let (form, ticked) = match fields.read::<CountForm>() {
        Ok(form) => (form, fields.seats()),
        Err(error) => return to_group(error),
    };
    let (recount, booking, now) = (form.recount(&ticked), &group.booking, group.count());
    let count = recount.count;
    if booking.has_ended() {
        return to_group(Error::Stale(msg!("group-has-ended")));
    } else if count == now {
        return Flash::info(t!("group-count-is-same", count)).see(paths::Group(id));
    }
    let is_by_hand = count.abs_diff(now) <= MOST_TICKED;
    let (difference, fields) = match group.difference(visit.db(), recount).await {
        Ok(difference) if is_by_hand => (Some(difference.clone()), fields.with_seats(&difference.seats)),
        Ok(difference) => (Some(difference), fields),
        Err(error @ Error::Invalid { field: "count", .. }) => return to_group(error),
        // Other seats, such as blocked ones, may do.
        Err(error @ (Error::Invalid { .. } | Error::Refused(..))) if is_by_hand => (None, fields.refused(error)?),
        Err(error @ (Error::Invalid { .. } | Error::Refused(..))) => return to_group(error),
        Err(error) => return Err(error.into()),
    };
    let map = match is_by_hand && count > now {
        true => Some(StaffMap::load(&visit, &booking.performance, &fields, &[]).await?),
        false => None,
    };
    let layout = booking.performance.layout(visit.db()).await?;
    let seats = difference.as_ref().filter(|_| !is_by_hand).map(|difference| {
        say(groups::stretches(
            layout.seats().filter(|(id, _)| difference.seats.contains(id)).map(|(_, seat)| &seat.place),
        ))
    });

    visit.form(t!("group-final-count"), fields.clone(), || {
        let (path, lead) =
            (paths::FinalCount(id), format!("{} · {}", say(booking.shown_name()), say(&booking.performance)));
        let (change, how) = match count > now {
            true => (t!("group-count-rises", now, new = count), t!("group-seats-come", count = count - now)),
            false => (t!("group-count-falls", now, new = count), t!("group-seats-go", count = now - count)),
        };
        let (edition, blocked) = (group.edition(), override_block(&fields, *form.even_if_blocked));
        let ticks = (is_by_hand && count < now).then(|| own_seats(&group, &fields.seats()));
        let last = match difference.map(|difference| difference.total) {
            Some(total) => {
                let (words, minor) = (t!("group-total-becomes", old = booking.total(), total), total.minor.to_string());
                view! {
                    <Hidden name="total" value=minor />
                    <p><strong>{words}</strong></p>
                    <button class="button primary">{t!("group-set-count", count)}</button>
                }
                .into_any()
            }
            None => view! { <button class="button primary">{t!("group-see-total")}</button> }.into_any(),
        };
        let panel = move || {
            view! {
                <Hidden name="count" />
                <Hidden name="seen" value=edition />
                {is_by_hand.then(|| view! { <Hidden name="by_hand" value="yes" /> })}
                <h2>{change}</h2>
                <p>{how}</p>
                {seats.map(|seats| view! { <p>{seats}</p> })}
                {ticks}
                {blocked}
                {last}
            }
            .into_any()
        };
        let form = match map {
            Some(map) => {
                view! { <Form class="workbench group" action=path.clone()>{map.view(path, panel())}</Form> }.into_any()
            }
            None => view! { <Form class="card form measure" action=path>{panel()}</Form> }.into_any(),
        };
        view! {
            <Heading title=t!("group-final-count") lead back=back(paths::Group(id), t!("group-back")) />
            {form}
        }
    })
}

/// The last of them, and any that is `going`, which is sorted.
fn own_seats(group: &Group, going: &[SeatId]) -> AnyView {
    let first_shown = group.count().saturating_sub(MOST_TICKED);
    let ticks = group.booking.live_tickets().enumerate().filter_map(|(index, ticket)| {
        let is_going = going.binary_search(&ticket.seat_id).is_ok();
        (is_going || index >= first_shown).then(|| {
            let label = match ticket.checked_in_at {
                Some(_) => t!("group-seat-used", place = ticket.place.short()),
                None if ticket.price.minor == 0 => t!("group-seat-free", place = ticket.place.short()),
                None => say(ticket.place.short()),
            };
            view! {
                <label class="check">
                    <input type="checkbox" name="seat[]" value=ticket.seat_id.to_string() checked=is_going />
                    {label}
                </label>
            }
        })
    });
    view! {
        <fieldset class="group-seats">
            <legend>{t!("group-seats-to-go")}</legend>
            {ticks.collect_view()}
        </fieldset>
    }
    .into_any()
}

pub async fn submit(paths::FinalCount(id): paths::FinalCount, visit: Visit, fields: Fields) -> Reply {
    let (form, ticked): (CountForm, _) = (fields.read()?, fields.seats());
    let recount = form.recount(&ticked);
    if recount.total.is_none() {
        return page(paths::FinalCount(id), visit, fields).await;
    }
    match count::set(visit.db(), visit.actor()?, id, recount).await {
        Ok(true) => Flash::good(t!("group-count-is-set", count = recount.count)).see(paths::Group(id)),
        Ok(false) => Flash::info(t!("group-count-is-same", count = recount.count)).see(paths::Group(id)),
        Err(error) => page(paths::FinalCount(id), visit, fields.refused(error)?).await,
    }
}
