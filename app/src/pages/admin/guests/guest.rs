//! One guest: entering a reply that came by phone, unseating them, and taking them off the list.

use base::{Error, actor::Role, msg};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    guest_list,
    guest_list::{Guest, MAX_SEATS},
    programme::performance,
};

use super::badge;
use crate::{
    components::{Action, Form, Heading, Hidden, Notice, Select, Tone, back, options},
    request::{Fields, Flash, Number, Reply, Stored, Visit, paths, say, t},
};

pub async fn page(paths::ListedGuest(date, id): paths::ListedGuest, visit: Visit, fields: Fields) -> Reply {
    let guest = guest_list::get(visit.db(), visit.actor()?, date, id).await?;
    let performance = performance::get(visit.db(), visit.viewer(), date).await?;
    let may_remove = visit.actor()?.is_for(Role::Operator, performance.show_id) && !guest.is_seated();

    visit.form(guest.name.clone(), stored(&guest).draw(fields), move || {
        let (title, lead, state) = (guest.name.clone(), say(&performance), badge(guest.state()));
        let address = guest.email.as_ref().map_or_else(|| t!("guest-has-no-address"), ToString::to_string);
        let facts = [guest.note.clone(), Some(address), Some(t!("guest-may-have", count = guest.allowance))];
        let facts = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
        let booking =
            guest.booking.map(|id| view! { <p><a href=paths::DeskBooking(id)>{t!("desk-back-to-booking")}</a></p> });
        let moved = super::moved(&guest, &performance).map(|words| view! { <Notice tone=Tone::Warn>{words}</Notice> });
        let form = if guest.is_seated() { unseating(&guest) } else { replying(&guest) };
        let remove = may_remove.then(|| view! { <Action to=paths::RemoveGuest(date, id) label=t!("guest-remove") /> });
        view! {
            <div class="narrow">
                <Heading title lead back=back(paths::GuestList(date), t!("guests-back"))>{state}</Heading>
                <p>{facts}</p>
                {moved}
                {booking}
                {form}
                {remove}
            </div>
        }
    })
}

fn replying(guest: &Guest) -> AnyView {
    let unanswered = guest.standing_reply().is_none().then(|| (String::new(), t!("guests-without-reply")));
    let counts = (1..=MAX_SEATS).map(|count| (count.to_string(), t!("guest-coming", count)));
    let replies = options(unanswered.into_iter().chain([("0".to_owned(), t!("guest-declined"))]).chain(counts));
    let action = paths::ListedGuest(guest.performance, guest.id);
    view! {
        <Form class="card form" action>
            <Hidden name="was" />
            <Select name="seats" label=t!("guest-reply") options=replies />
            <button class="button primary">{t!("guest-save-reply")}</button>
        </Form>
    }
    .into_any()
}

fn unseating(guest: &Guest) -> AnyView {
    let action = paths::UnseatGuest(guest.performance, guest.id);
    view! {
        <Form class="card form" action>
            <p>{t!("guest-unseat-hint")}</p>
            <div class="actions">
                <button class="button">{t!("guest-not-coming")}</button>
                <button class="button" name="is_coming" value="yes">{t!("guest-unseat")}</button>
            </div>
        </Form>
    }
    .into_any()
}

fn stored(guest: &Guest) -> Stored {
    let seats = guest.standing_reply().map(|seats| seats.to_string());
    Stored::default().with("seats", t!("guest-reply"), seats.unwrap_or_default())
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct ReplyForm {
    seats: Number<i32>,
}

pub async fn reply(paths::ListedGuest(date, id): paths::ListedGuest, visit: Visit, mut fields: Fields) -> Reply {
    let guest = guest_list::get(visit.db(), visit.actor()?, date, id).await?;
    let outcome = async {
        stored(&guest).merge(&mut fields)?;
        let seats =
            fields.read::<ReplyForm>()?.seats.ok_or_else(|| Error::invalid("seats", msg!("guest-needs-a-reply")))?;
        guest_list::reply::enter(visit.db(), visit.actor()?, date, id, seats).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::GuestList(date)),
        Err(error) => page(paths::ListedGuest(date, id), visit, fields.refused(error)?).await,
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct UnseatForm {
    is_coming: Option<String>,
}

pub async fn unseat(paths::UnseatGuest(date, id): paths::UnseatGuest, visit: Visit, fields: Fields) -> Reply {
    let UnseatForm { is_coming } = fields.read()?;
    let flash = match guest_list::unseat(visit.db(), visit.actor()?, date, id, is_coming.is_some()).await? {
        true => Flash::good(t!("guest-done-unseated")),
        false => Flash::info(t!("guest-was-not-seated")),
    };
    flash.see(paths::GuestList(date))
}

pub async fn remove(paths::RemoveGuest(date, id): paths::RemoveGuest, visit: Visit) -> Reply {
    let flash = match guest_list::remove(visit.db(), visit.actor()?, date, id).await? {
        true => Flash::good(t!("guest-done-removed")),
        false => Flash::info(t!("guest-was-removed")),
    };
    flash.see(paths::GuestList(date))
}
