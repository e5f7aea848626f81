//! The desk's contact fields, with a search that fills them in. Without JavaScript its buttons send the form that it
//! is part of, whose handler then only draws it again.

use accounts::Email;
use base::{Error, Result, actor::Role, ids::CustomerId, messages::Language, msg, text};
use leptos::{context::Provider, prelude::*};
use serde::Deserialize;
use ticketing::{customers, customers::Customer, orders::Booking};

use super::{attendance, badges, contact_line};
use crate::{
    components::{Checkbox, Field, Heading, Hidden, Select, options},
    islands::CustomerSearch,
    request::{Fields, Reply, Search, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct FinderForm {
    find: String,
    look_up: Tick,
    pick: Option<CustomerId>,
    unpick: Tick,
    record: Option<CustomerId>,
    news: Tick,
}

pub struct Finder {
    /// With any pick filled in.
    fields: Fields,
    /// Staff who are limited to some shows see no records.
    may_search: bool,
    chosen: Option<Customer>,
    /// None unless they were asked for.
    matches: Option<Vec<Customer>>,
    site_language: Language,
    with_reading: bool,
}

/// One of its own buttons sent the form.
pub fn is_asked(fields: &Fields) -> bool {
    ["look_up", "pick", "unpick"].into_iter().any(|button| fields.has(button))
}

pub async fn load(visit: &Visit, fields: &Fields) -> Result<Finder> {
    let (actor, form) = (visit.actor()?, fields.read::<FinderForm>()?);
    let may_search = actor.is(Role::Seller);
    let record = form.pick.or(form.record).filter(|_| may_search && !*form.unpick);
    let chosen = match record {
        Some(id) => unless_erased(visit, id).await?,
        None => None,
    };
    let matches = match may_search && *form.look_up && fields.has("find") {
        true => Some(customers::find(visit.db(), actor, &form.find).await?),
        false => None,
    };
    let record = record.filter(|_| chosen.is_some()).map(|id| id.to_string());
    let mut fields = fields.clone().with("record", record.unwrap_or_default());
    if form.pick.is_some() || *form.unpick {
        fields = details(chosen.as_ref()).into_iter().fold(fields, |fields, (name, value)| fields.with(name, value));
    }
    let with_reading = visit.site.asks_for_reading() || fields.has("reading");
    Ok(Finder { fields, may_search, chosen, matches, site_language: visit.site.language, with_reading })
}

/// Before the sale.
pub async fn check(visit: &Visit, fields: &Fields) -> Result<()> {
    let form: FinderForm = fields.read()?;
    if let Some(id) = form.record
        && unless_erased(visit, id).await?.is_none()
    {
        return Err(Error::invalid("find", msg!("finder-record-gone")));
    }
    if *form.news && !fields.has("email") {
        return Err(Error::invalid("email", msg!("consent-needs-address")));
    }
    Ok(())
}

pub async fn after_sale(visit: &Visit, fields: &Fields, booking: &Booking) -> Result<()> {
    let form: FinderForm = fields.read()?;
    if form.record.is_none() && !*form.news {
        return Ok(());
    }
    customers::after_sale(visit.db(), visit.actor()?, booking, *form.news).await
}

async fn unless_erased(visit: &Visit, id: CustomerId) -> Result<Option<Customer>> {
    match customers::get(visit.db(), visit.actor()?, id).await {
        Err(Error::NotFound(_)) => Ok(None),
        customer => customer.map(Some),
    }
}

/// What a pick puts in each field.
fn details(customer: Option<&Customer>) -> [(&'static str, String); 4] {
    let details = [
        ("name", customer.map(|customer| customer.name.as_str())),
        ("reading", customer.and_then(|customer| customer.reading.as_deref())),
        ("phone", customer.and_then(|customer| customer.phone.as_deref())),
        ("email", customer.and_then(|customer| customer.email.as_ref()).map(Email::as_str)),
    ];
    details.map(|(name, value)| (name, value.unwrap_or_default().to_owned()))
}

#[component]
pub fn CustomerFinder(
    finder: Finder,
    #[prop(optional)] needs_name: bool,
    #[prop(optional)] without_news: bool,
) -> impl IntoView {
    let Finder { fields, may_search, chosen, matches, site_language, with_reading } = finder;
    let usual = ("", t!("desk-site-language", language = site_language.name()));
    let languages = options([usual].into_iter().chain(Language::all().map(|other| (other.code(), other.name()))));
    view! {
        <Provider value=fields>
            {may_search.then(|| search(chosen, matches))}
            <PersonFields with_reading needs_name />
            {(may_search && !without_news).then(|| view! { <Checkbox name="news" label=t!("finder-news") /> })}
            <Select name="language" label=t!("desk-language") options=languages />
            <Field name="note" label=t!("desk-note") autocomplete="off" />
        </Provider>
    }
    .into_any()
}

#[component]
pub(super) fn PersonFields(with_reading: bool, #[prop(optional)] needs_name: bool) -> impl IntoView {
    view! {
        <Field name="name" label=t!("person-name") required=needs_name autocomplete="off" />
        {with_reading.then(|| view! { <Field name="reading" label=t!("desk-reading") autocomplete="off" /> })}
        <Field name="phone" label=t!("desk-phone") kind="tel" autocomplete="off" />
        <Field name="email" label=t!("desk-email") kind="email" autocomplete="off" />
    }
}

fn search(chosen: Option<Customer>, matches: Option<Vec<Customer>>) -> AnyView {
    let controls = view! {
        <div class="inline">
            <Field name="find" label=t!("finder-label") kind="search" autocomplete="off" />
            <button class="button" name="look_up" value="yes" formnovalidate>{t!("finder-look-up")}</button>
        </div>
        <Hidden name="record" />
        {results(matches)}
        <ul id="customer-chosen" class="people">{chosen.map(|customer| item(&customer, true))}</ul>
    }
    .into_any();
    view! {
        <CustomerSearch address=paths::CustomerMatches.to_string() no_answer=t!("finder-no-answer")>
            {controls}
        </CustomerSearch>
    }
    .into_any()
}

fn results(matches: Option<Vec<Customer>>) -> AnyView {
    let status = match matches.as_deref() {
        None => t!("customer-search-hint"),
        Some([]) => t!("finder-nobody"),
        Some(matches) => t!("finder-matches", count = matches.len()),
    };
    let items = matches.iter().flatten().map(|customer| item(customer, false)).collect_view();
    view! {
        <p id="customer-status" class="hint" role="status">{status}</p>
        <ul id="customer-matches" class="people">{items}</ul>
    }
    .into_any()
}

/// It has both buttons, so that the island can move it from the matches to the chosen one's place.
fn item(customer: &Customer, is_chosen: bool) -> AnyView {
    let [name, reading, phone, email] = details(Some(customer)).map(|(_, value)| value);
    let about = format!("{}-{}", if is_chosen { "chosen" } else { "match" }, customer.id);
    view! {
        <li>
            <div id=about.clone()>
                <strong>{say(customer.shown_name())}</strong>
                <small>{contact_line(customer)}</small>
                <small>{attendance(customer)}</small>
                {badges(customer)}
                <p class="prose">{customer.notes.clone()}</p>
            </div>
            <button
                class="button"
                name="pick"
                value=customer.id.to_string()
                formnovalidate
                hidden=is_chosen
                aria-describedby=about
                data-name=name
                data-reading=reading
                data-phone=phone
                data-email=email
            >
                {t!("finder-pick")}
            </button>
            <button class="button" name="unpick" value="yes" formnovalidate hidden=!is_chosen>
                {t!("finder-unpick")}
            </button>
        </li>
    }
    .into_any()
}

/// What the island asks for as the seller types.
pub async fn matches(_: paths::CustomerMatches, visit: Visit, fields: Fields) -> Reply {
    let Search::<String> { q: query, .. } = fields.read()?;
    let matches = match text::without_half_a_kana(query.trim()) {
        "" => None,
        query => Some(customers::find(visit.db(), visit.actor()?, query).await?),
    };
    visit.page(t!("finder-label"), move || view! { <Heading title=t!("finder-label") />{results(matches)} })
}
