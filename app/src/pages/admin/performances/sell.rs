//! A phone or walk-up sale. It takes one screen, or two where there are ticket types to choose or a code to check.
//! One that is paid on the spot ends at its tickets, and any other at its booking.

mod review;

use base::{Error, actor::Role, error::Refusal};
use leptos::prelude::*;
use serde::Deserialize;
use site::storefront::Snapshot;
use ticketing::{
    box_office,
    box_office::DeskSale,
    halls::{Layout, Mark},
    ledger::Tender,
    orders,
    orders::{Choices, Receipt, SeatChoice},
    programme::{Performance, performance},
    reports,
};

use super::Tabs;
use crate::{
    components::{BestSeats, Checkbox, Field, Form, Hidden, QuestionFields, replies},
    pages::admin::{
        bookings::{ContactForm, credit::CastChoice},
        customers::finder::{self, CustomerFinder},
        staff_map::{StaffMap, Take, chosen, override_block},
    },
    request::{Fields, Flash, Reply, Tick, Visit, WithParam, language, paths, say, see, t},
};

/// What a group's form starts with, besides the seats.
const CARRIED_TO_A_GROUP: [&str; 8] = ["section", "record", "name", "reading", "phone", "email", "language", "note"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct SaleForm {
    count: Tick,
    even_if_blocked: Tick,
    edition: Option<String>,
    /// What the second screen showed.
    total: Option<i64>,
    /// From a button that sells and takes the money: its tender and, after a full stop, the total that it showed.
    take: Option<String>,
    reviewing: Tick,
    update: Tick,
    to_map: Tick,
    to_group: Tick,
    needs_wheelchair_place: Tick,
}

impl SaleForm {
    /// Without JavaScript, a button on the map has no total to show.
    fn tender_and_total(&self) -> base::Result<(Option<Tender>, Option<i64>)> {
        let Some(take) = &self.take else { return Ok((None, self.total)) };
        let (tender, total) = take.split_once('.').unwrap_or((take, ""));
        Ok((Some(Tender::parse_by_hand(tender)?), total.parse().ok()))
    }
}

pub async fn page(paths::Sell(id): paths::Sell, visit: Visit, fields: Fields) -> Reply {
    let form: SaleForm = fields.read()?;
    let tally = reports::tally(visit.db(), visit.actor()?, id).await?;
    let snapshot = visit.storefront().snapshots.view(visit.viewer(), id, &[]).await?;
    let fields = with_the_best(fields, &snapshot)?;
    // The focus returns to the party sizes, so that a phone opens the page at the total and not at its top.
    let has_found_seats = *form.count && fields.problem().is_none();
    let with_wheelchair = has_wheelchair_places(&snapshot.layout);
    let (best_seats, performance) = (BestSeats::new(&snapshot.layout.plan, None), snapshot.performance);
    let mut map = StaffMap::load(&visit, &performance, &fields, &[]).await?;
    map.bar.offer_tenders();
    let (finder, cast) = (finder::load(&visit, &fields).await?, CastChoice::load(&visit, performance.show_id).await?);
    let (path, with_code) = (paths::Sell(id), asks_for_code(&visit, &performance, &fields).await?);
    visit.form(t!("sell-title", performance), fields.clone(), move || {
        let (edition, questions) = (performance.edition(), performance.questions.clone());
        let next = if has_types(&performance) { t!("sell-choose-types") } else { t!("sell-button") };
        // Drawn inside the form, which must learn whether a field has shown its problem.
        let panel = move || {
            view! {
                {override_block(&fields, *form.even_if_blocked)}
                <div class="desk-best-seats" tabindex="-1" autofocus=has_found_seats>{best_seats.view(&fields)}</div>
                <CustomerFinder finder />
                {cast.view()}
                <QuestionFields questions is_optional=true />
                {with_wheelchair.then(|| view! { <WheelchairTick /> })}
                {with_code.then(|| view! { <CodeField /> })}
                {review::carried_types(&fields)}
                <button class="button primary">{next}</button>
                <button class="link" name="to_group" value="yes" formnovalidate>{t!("sell-as-group")}</button>
                <a href=paths::PrintDate(id)>{t!("print-whole-date")}</a>
                <p class="hint">{t!("sell-sold-seat-hint")}</p>
            }
        };
        view! {
            <Tabs performance tally tab=paths::Sell(id) />
            <Form class="workbench" action=path.clone()>
                <Hidden name="edition" value=edition />
                {map.view(path, panel())}
            </Form>
        }
    })
}

#[component]
fn CodeField() -> impl IntoView {
    view! { <Field name="code" label=t!("sell-code") autocomplete="off" /> }
}

#[component]
fn WheelchairTick() -> impl IntoView {
    view! { <Checkbox name="needs_wheelchair_place" label=t!("needs-wheelchair-place") /> }
}

fn has_wheelchair_places(layout: &Layout) -> bool {
    layout.seats().any(|(_, seat)| seat.mark == Some(Mark::Wheelchair))
}

async fn asks_for_code(visit: &Visit, performance: &Performance, fields: &Fields) -> base::Result<bool> {
    Ok(fields.has("code") || performance.takes_codes(visit.db()).await?)
}

fn has_types(performance: &Performance) -> bool {
    !performance.terms.tariff.ticket_types.is_empty()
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
    let performance = performance::get(visit.db(), Some(actor), id).await?;
    actor.require_for(Role::Seller, performance.show_id)?;
    let fields = match chosen(&visit, id, &fields, Take::ForSale).await {
        Ok(seats) => fields.with_seats(&seats),
        Err(error) => return page(paths::Sell(id), visit, fields.refused(error)?).await,
    };
    if *form.to_group {
        let typed = CARRIED_TO_A_GROUP.map(|name| (name, fields.get(name)));
        return see(paths::with_seats(paths::NewGroup(id), &fields.seats()).with_params(typed));
    }
    let is_finding = form.take.is_none() && finder::is_asked(&fields);
    if *form.count || *form.to_map || is_finding && !*form.reviewing {
        return page(paths::Sell(id), visit, fields).await;
    }
    let seats = match SeatChoice::for_staff(fields.seats()) {
        Ok(seats) => seats,
        Err(error) => return page(paths::Sell(id), visit, fields.refused(error)?).await,
    };
    let ((tender, total), mut choices) = (form.tender_and_total()?, review::choices(&fields));
    let has_been_priced = match tender {
        // The map adds up standard tickets, and knows no code.
        Some(_) => total.is_some() && (*form.reviewing || choices == Choices::default()),
        None => total.is_some() || !has_types(&performance) && !fields.has("code"),
    };
    if *form.update || is_finding || !has_been_priced {
        return review::page(&visit, performance, fields).await;
    }
    choices.replies = replies(&fields, &performance.questions);
    choices.replies.needs_wheelchair_place = (*form.needs_wheelchair_place).then_some(true);
    let outcome = async {
        finder::check(&visit, &fields).await?;
        let member = CastChoice::load(&visit, performance.show_id).await?.read(&fields)?;
        let sale = DeskSale {
            choices,
            total,
            key: fields.key()?,
            performance: id,
            seats,
            contact: buyer.contact(),
            even_if_blocked: *form.even_if_blocked,
            seen: form.edition.as_deref(),
        };
        let receipt = match tender {
            Some(tender) => box_office::sell_paid(visit.db(), actor, &sale, tender).await?,
            None => box_office::sell(visit.db(), actor, &sale).await?,
        };
        if member.is_some() {
            ticketing::cast::credit(visit.db(), actor, receipt.booking.id, member).await?;
        }
        finder::after_sale(&visit, &fields, &receipt.booking).await?;
        Ok(receipt)
    };
    match outcome.await {
        Ok(receipt) => sold(&receipt, tender),
        Err(error) if stays_off_the_map(&form, &error) => {
            review::page(&visit, performance, fields.refused(error)?).await
        }
        Err(error) => page(paths::Sell(id), visit, fields.refused(error)?).await,
    }
}

/// Only the second screen is sure to show the total as it is now.
fn stays_off_the_map(form: &SaleForm, error: &Error) -> bool {
    match error {
        Error::SeatsTaken { .. } | Error::Refused(Refusal::SoldOut, _) => false,
        Error::PriceChanged { .. } => true,
        _ => *form.reviewing,
    }
}

fn sold(Receipt { booking, replayed }: &Receipt, tender: Option<Tender>) -> Reply {
    let took = tender.filter(|_| booking.balance.paid > 0);
    let took = took.map(|tender| t!("till-took", amount = booking.paid(), tender = say(tender.label())));
    let flash = match replayed {
        true => Flash::info(t!("sell-was-made")),
        false => Flash::good(language::current().sentences([t!("done-sold")].into_iter().chain(took))),
    };
    if tender.is_none() && (!booking.name.is_empty() || booking.balance.due() > 0) {
        return flash.see(paths::DeskBooking(booking.id));
    }
    flash.see(paths::DeskTickets(booking.id).with_param("sold", tender.map_or("free", Tender::name)))
}
