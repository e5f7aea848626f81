//! A new group's booking: one screen to say what is wanted, and one to see its seats and its total.

use base::{Error, Result, actor::Role, ids::SeatId, msg};
use chrono::TimeDelta;
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::Contact,
    groups,
    groups::{NewGroup, Proposal, Seats},
    orders::{Receipt, SeatChoice},
    programme::{Performance, performance},
    receipts::Line,
    reports,
};

use super::{PriceFields, bill, terms};
use crate::{
    components::{Checkbox, Field, Form, Heading, Hidden, LOCAL, Select, options},
    pages::admin::{
        bookings::ContactForm,
        customers::finder::{self, CustomerFinder, Finder},
        performances::Tabs,
        staff_map::{StaffMap, Take, chosen, override_block},
    },
    request::{Fields, Flash, Number, Reply, Tick, Visit, paths, say, t},
};

/// All that the first screen asks for, but the seats that were ticked.
const CARRIED: [&str; 17] = [
    "section",
    "count",
    "all_free",
    "category",
    "even_if_blocked",
    "record",
    "name",
    "reading",
    "phone",
    "email",
    "news",
    "language",
    "note",
    "person",
    "price",
    "free_places",
    "provisional_until",
];

#[derive(Default, Deserialize)]
#[serde(default)]
struct GroupForm {
    count: Number<usize>,
    all_free: Tick,
    category: Option<String>,
    person: String,
    even_if_blocked: Tick,
    /// The edition of what the second screen showed.
    seen: Option<String>,
}

impl GroupForm {
    fn seats(&self, ticked: Vec<SeatId>) -> Result<Seats<'_>> {
        let category = self.category.as_deref();
        match (*self.count, *self.all_free, ticked.is_empty()) {
            (Some(count), false, true) => Ok(Seats::Together { count, category }),
            (None, true, true) => Ok(Seats::AllFree { category }),
            (None, false, false) => Ok(Seats::These(SeatChoice::for_staff(ticked)?)),
            _ => Err(Error::invalid("count", msg!("group-seats-one-way"))),
        }
    }

    /// The note is searched, corrected and erased with the booking, so the contact person stands there.
    fn note_before(&self, note: &str) -> String {
        let person = (!self.person.trim().is_empty()).then(|| t!("group-person-note", name = self.person.trim()));
        let note = Some(note.trim().to_owned()).filter(|note| !note.is_empty());
        Vec::from_iter(person.into_iter().chain(note)).join(" · ")
    }
}

pub async fn page(paths::NewGroup(id): paths::NewGroup, visit: Visit, fields: Fields) -> Reply {
    let performance = performance::get(visit.db(), visit.viewer(), id).await?;
    visit.actor()?.require_for(Role::Seller, performance.show_id)?;
    let (map, finder) =
        (StaffMap::load(&visit, &performance, &fields, &[]).await?, finder::load(&visit, &fields).await?);
    let (tally, layout) =
        (reports::tally(visit.db(), visit.actor()?, id).await?, performance.layout(visit.db()).await?);
    let categories = layout.plan.categories().iter().map(|category| (&*category.name, category.name.clone()));
    let categories = options([("", t!("best-any-category"))].into_iter().chain(categories));
    let (path, fields) = (paths::NewGroup(id), fields.or("provisional_until", usual_deadline(&performance)));

    visit.form(t!("group-new-title", performance), fields.clone(), move || {
        view! {
            <Tabs performance tally tab=paths::NewGroup(id) />
            <Form class="workbench group" action=path.clone()>
                {map.view(path, panel(&fields, finder, categories))}
            </Form>
        }
    })
}

fn panel(fields: &Fields, finder: Finder, categories: Vec<(String, String)>) -> AnyView {
    let has_several = categories.len() > 2;
    view! {
        <Field
            name="count"
            label=t!("group-count")
            hint=t!("group-count-hint")
            inputmode="numeric"
            autocomplete="off"
        />
        <Checkbox name="all_free" label=t!("group-all-free") />
        {has_several.then(|| view! { <Select name="category" label=t!("best-category") options=categories /> })}
        {override_block(fields, fields.has("even_if_blocked"))}
        <h2>{t!("group-organisation")}</h2>
        <p class="hint">{t!("group-organisation-hint")}</p>
        <CustomerFinder finder needs_name=true />
        <Field name="person" label=t!("group-person") autocomplete="off" />
        <h2>{t!("group-terms")}</h2>
        <PriceFields />
        <Field
            name="provisional_until"
            label=t!("group-deadline")
            hint=t!("group-deadline-hint")
            kind="datetime-local"
        />
        <button class="button primary">{t!("group-review")}</button>
    }
    .into_any()
}

/// The evening of a fortnight from now, or the start if that is sooner.
fn usual_deadline(performance: &Performance) -> String {
    let later = performance.hall.time_zone.at(performance.as_of + TimeDelta::days(14)).format("%FT18:00");
    if performance.has_started() { String::new() } else { later.min(performance.starts_at.format(LOCAL)) }
}

enum Step {
    Review(Box<Proposal>),
    Made(Box<Receipt>),
}

pub async fn submit(paths::NewGroup(id): paths::NewGroup, visit: Visit, fields: Fields) -> Reply {
    if finder::is_asked(&fields) || fields.has("change") {
        return page(paths::NewGroup(id), visit, fields).await;
    }
    let (actor, performance) = (visit.actor()?, performance::get(visit.db(), visit.viewer(), id).await?);
    actor.require_for(Role::Seller, performance.show_id)?;
    let fields = match chosen(&visit, id, &fields, Take::ForSale).await {
        Ok(seats) => fields.with_seats(&seats),
        Err(error) => return page(paths::NewGroup(id), visit, fields.refused(error)?).await,
    };
    let outcome = async {
        let (form, buyer): (GroupForm, ContactForm) = (fields.read()?, fields.read()?);
        let note = form.note_before(buyer.contact().note);
        let new = NewGroup {
            performance: id,
            seats: form.seats(fields.seats())?,
            contact: Contact { note: &note, ..buyer.contact() },
            terms: terms(&fields, performance.currency)?,
            even_if_blocked: *form.even_if_blocked,
            total: None,
            seen: form.seen.as_deref(),
        };
        finder::check(&visit, &fields).await?;
        match new.seen {
            None => groups::propose(visit.db(), actor, &new).await.map(Box::new).map(Step::Review),
            Some(_) => groups::make(visit.db(), actor, Some(&fields.key()?), &new).await.map(Box::new).map(Step::Made),
        }
    };
    match Box::pin(outcome).await {
        Ok(Step::Review(proposal)) => review(&visit, &performance, *proposal, fields),
        Ok(Step::Made(receipt)) => {
            let Receipt { booking, replayed } = *receipt;
            finder::after_sale(&visit, &fields, &booking).await?;
            let flash = match (replayed, booking.is_provisional()) {
                (true, _) => Flash::info(t!("sell-was-made")),
                (false, true) => Flash::good(t!("group-made-provisional")),
                (false, false) => Flash::good(t!("group-made-confirmed")),
            };
            flash.see(paths::Group(booking.id))
        }
        Err(error) => page(paths::NewGroup(id), visit, fields.refused(error)?).await,
    }
}

fn review(visit: &Visit, performance: &Performance, proposal: Proposal, fields: Fields) -> Reply {
    let Proposal { quote, deadline, edition, .. } = proposal;
    let ticked = Vec::from_iter(fields.seats().iter().map(SeatId::to_string)).join(".");
    let (path, lead) = (paths::NewGroup(performance.id), say(performance));
    let (name, has_address) = (fields.get("name").to_owned(), fields.has("email"));
    visit.form(t!("group-new-title", performance), fields, move || {
        let (count, seats) = (quote.lines.len(), say(groups::stretches(quote.lines.iter().map(|line| &line.place))));
        let bill = bill(Line::by_price(quote.lines.iter().map(|line| (line.price, line.tax_rate))), Vec::new());
        let (status, button) = match deadline {
            Some(time) => (t!("group-lapses", time), t!("group-make-provisional")),
            None => (t!("group-confirmed-at-once"), t!("group-make-confirmed")),
        };
        let mail = if has_address { t!("group-will-be-mailed") } else { t!("group-will-not-be-mailed") };
        view! {
            <div class="medium">
                <Heading title=t!("group-review-title") lead />
                <Form class="card form" action=path>
                    {CARRIED.into_iter().map(|name| view! { <Hidden name /> }).collect_view()}
                    <Hidden name="seats" value=ticked />
                    <Hidden name="seen" value=edition />
                    <h2>{name}</h2>
                    <p><strong>{t!("count-seats", count)}</strong><br />{seats}</p>
                    {bill}
                    <p>{status}</p>
                    <p class="muted">{mail}</p>
                    <div class="actions">
                        <button class="button primary">{button}</button>
                        <button class="button" name="change" value="yes">{t!("group-change")}</button>
                    </div>
                </Form>
            </div>
        }
    })
}
