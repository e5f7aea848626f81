//! The guests and their replies, adding more, and seating those who have accepted.

use std::collections::BTreeMap;

use base::{
    Error,
    actor::Role,
    messages::{Value, some_of},
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    guest_list,
    guest_list::{Added, Guest, MAX_GUESTS, MAX_SEATS, Seated, State},
    programme::{Performance, performance},
    reports,
    stock::blocks,
};

use super::badge;
use crate::{
    components::{Empty, Form, Once, Select, Table, TextArea, options},
    pages::admin::performances::Tabs,
    request::{Fields, Flash, Reply, Visit, language, paths, say, t},
};

pub async fn page(paths::GuestList(id): paths::GuestList, visit: Visit, fields: Fields) -> Reply {
    let (actor, guests) = (visit.actor()?, guest_list::list(visit.db(), visit.actor()?, id).await?);
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    let (tally, may_change) =
        (reports::tally(visit.db(), actor, id).await?, actor.is_for(Role::Operator, performance.show_id));
    let mut blocks = BTreeMap::new();
    for name in blocks::names(visit.db(), actor, id).await?.into_values().flatten() {
        *blocks.entry(name).or_insert(0_usize) += 1;
    }

    visit.form(t!("guests-title", performance), fields, move || {
        let list = match guests.is_empty() {
            true => {
                let hint = if may_change { t!("guests-none-hint") } else { t!("guests-none-hint-seller") };
                view! { <Empty title=t!("guests-none")><p>{hint}</p></Empty> }.into_any()
            }
            false => view! { {figures(&guests)}{table(&performance, &guests)} }.into_any(),
        };
        let steps = may_change.then(|| {
            let (inviting, seating) = (inviting(&performance, &guests), seating(&performance, &guests, &blocks));
            view! {
                <div class="form">
                    {inviting}
                    {seating}
                    <Form class="card form" action=paths::GuestList(id)>
                        <h2>{t!("guests-add")}</h2>
                        <TextArea
                            name="guests"
                            label=t!("guests-paste")
                            hint=t!("guests-paste-hint", guests = MAX_GUESTS, seats = MAX_SEATS)
                        />
                        <button class="button">{t!("guests-add-button")}</button>
                    </Form>
                </div>
            }
        });
        view! {
            <Tabs performance tally tab=paths::GuestList(id) />
            <div class="workbench">
                <div class="form">{list}</div>
                {steps}
            </div>
        }
    })
}

fn figures(guests: &[Guest]) -> AnyView {
    let count = |is_counted: fn(State) -> bool| guests.iter().filter(|guest| is_counted(guest.state())).count();
    let figures = [
        (t!("audit-field-guests"), guests.len()),
        (t!("guests-without-reply"), count(|state| matches!(state, State::Listed | State::Invited))),
        (t!("guests-waiting"), count(|state| matches!(state, State::Accepted(_)))),
        (t!("guests-seated"), count(|state| matches!(state, State::Seated(_)))),
        (t!("guest-declined"), count(|state| matches!(state, State::Declined | State::Cancelled))),
    ];
    let figures = figures.into_iter().map(|(label, count)| view! { <div><dt>{label}</dt><dd>{say(count)}</dd></div> });
    view! { <dl class="sums">{figures.collect_view()}</dl> }.into_any()
}

fn table(performance: &Performance, guests: &[Guest]) -> AnyView {
    let rows = guests.iter().map(|guest| {
        let address = guest.email.as_ref().map_or_else(|| t!("guest-has-no-address"), ToString::to_string);
        let is_outdated = guest.knows_an_old_start(performance);
        view! {
            <tr>
                <td class="wide">
                    <a href=paths::ListedGuest(performance.id, guest.id)>{guest.name.clone()}</a>
                    {guest.note.clone().map(|note| view! { <small>{note}</small> })}
                    <small>{address}</small>
                </td>
                <td data-label=t!("guest-allowance")>{t!("count-seats", count = guest.allowance)}</td>
                <td>
                    {badge(guest.state())}
                    {super::moved(guest, performance).map(|words| view! { <small>{words}</small> })}
                    {is_outdated.then(|| view! { <small>{t!("guest-knows-old-start")}</small> })}
                </td>
            </tr>
        }
    });
    let (rows, columns) = (rows.collect_view(), [t!("person-name"), t!("guest-allowance"), t!("status")]);
    view! { <Table label=t!("audit-field-guests") columns>{rows}</Table> }.into_any()
}

fn inviting(performance: &Performance, guests: &[Guest]) -> Option<AnyView> {
    let count = guests.iter().filter(|guest| guest.is_to_be_invited(performance)).count();
    let next = match guest_list::obstacle_to_inviting(performance) {
        Some(obstacle) => view! { <p class="muted">{say(obstacle)}</p> }.into_any(),
        None => {
            view! { <a class="button" href=paths::InviteGuests(performance.id)>{t!("guests-write")}</a> }.into_any()
        }
    };
    (count > 0).then(|| {
        view! {
            <section class="card form">
                <h2>{t!("guests-invite")}</h2>
                <p>{t!("guests-to-invite", count)}</p>
                {next}
            </section>
        }
        .into_any()
    })
}

fn seating(performance: &Performance, guests: &[Guest], blocks: &BTreeMap<String, usize>) -> Option<AnyView> {
    let id = performance.id;
    let waiting = guests.iter().filter_map(|guest| match guest.state() {
        State::Accepted(seats) if !guest.knows_an_old_start(performance) => Some((guest.name.clone(), seats)),
        _ => None,
    });
    let (names, seats): (Vec<_>, Vec<_>) = waiting.unzip();
    let (guests, count) = (names.len(), seats.iter().sum::<i32>());
    let next = if blocks.is_empty() {
        view! { <a class="button" href=paths::Blocks(id)>{t!("guests-block-first")}</a> }.into_any()
    } else {
        let unchosen = (blocks.len() > 1).then(|| ("", t!("guests-choose-block")));
        let blocks = blocks.iter().map(|(name, &count)| (name.as_str(), t!("guests-block-size", name, count)));
        let blocks = options(unchosen.into_iter().chain(blocks));
        view! {
            <Once />
            <Select name="block" label=t!("guests-block") hint=t!("guests-block-hint") options=blocks />
            <button class="button primary">{t!("guests-seat-button")}</button>
        }
        .into_any()
    };
    (guests > 0).then(|| {
        view! {
            <form class="card form" method="post" action=paths::SeatGuests(id)>
                <h2>{t!("guests-seat")}</h2>
                <p>{t!("guests-to-seat", guests, count, names = some_of(&names))}</p>
                {next}
            </form>
        }
        .into_any()
    })
}

/// None if there are none.
fn named(names: &[String]) -> Option<Value> {
    (!names.is_empty()).then(|| some_of(names))
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AddForm {
    guests: String,
}

pub async fn add(paths::GuestList(id): paths::GuestList, visit: Visit, fields: Fields) -> Reply {
    let AddForm { guests } = fields.read()?;
    match guest_list::add(visit.db(), visit.actor()?, id, &guests).await {
        Ok(Added { count, repeats }) => {
            let skipped = named(&repeats).map(|names| t!("guests-repeats", names));
            let words = language::current().sentences([Some(t!("guests-added", count)), skipped]);
            (if count > 0 { Flash::good(words) } else { Flash::info(words) }).see(paths::GuestList(id))
        }
        Err(error) => page(paths::GuestList(id), visit, fields.refused(error)?).await,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SeatForm {
    block: String,
}

pub async fn seat(paths::SeatGuests(id): paths::SeatGuests, visit: Visit, fields: Fields) -> Reply {
    let actor = visit.actor()?;
    ticketing::rights::for_performance(visit.db(), actor, Role::Operator, id).await?;
    let SeatForm { block } = fields.read()?;
    if block.trim().is_empty() {
        return Err(Error::invalid("block", msg!("guests-needs-a-block")).into());
    }
    let Seated { count, apart, left, outdated, linked } = guest_list::seat(visit.db(), actor, id, &block).await?;
    let words = language::current().sentences([
        Some(t!("guests-done-seated", count)),
        (linked > 0).then(|| t!("guests-added-to-records", count = linked)),
        named(&outdated).map(|names| t!("guests-accepted-another-date", names)),
        named(&left).map(|names| t!("guests-did-not-fit", names)),
        named(&apart).map(|names| t!("guests-sit-apart", names)),
    ]);
    (if count > 0 { Flash::good(words) } else { Flash::info(words) }).see(paths::GuestList(id))
}
