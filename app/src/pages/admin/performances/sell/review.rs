//! The desk's second screen, for a sale whose total the map could not show: a type for each seat, a code, and the
//! total to read out.

use base::{ids::SeatId, money::Money};
use leptos::prelude::*;
use ticketing::{
    halls::Seat,
    orders::{Choices, Quote, preview},
    pricing::{Method, STANDARD},
    programme::Performance,
};

use super::{CodeField, SaleForm, WheelchairTick};
use crate::{
    components::{Form, Heading, Hidden, QuestionFields, SeatBar, Select, options},
    pages::admin::{
        bookings::credit::CastChoice,
        customers::finder::{self, CustomerFinder},
        staff_map::override_block,
    },
    request::{Fields, Reply, Visit, paths, say, t},
};

fn type_field(seat: SeatId) -> String {
    format!("type-{seat}")
}

pub fn choices(fields: &Fields) -> Choices {
    let types = fields.seats().into_iter().map(|seat| (seat, fields.get(&type_field(seat)).to_owned()));
    Choices::new(types, fields.get("code"), Method::Door)
}

/// So that the types outlast a return to the map.
pub fn carried_types(fields: &Fields) -> AnyView {
    let chosen = fields.seats().into_iter().map(type_field).filter(|name| fields.has(name));
    let input = |name: String| {
        let value = fields.get(&name).to_owned();
        view! { <input type="hidden" name=name value=value /> }
    };
    chosen.map(input).collect_view().into_any()
}

pub async fn page(visit: &Visit, performance: Performance, fields: Fields) -> Reply {
    let (actor, form, seats): (_, SaleForm, _) = (visit.actor()?, fields.read()?, fields.seats());
    let (quote, fields) = match preview::for_desk(visit.db(), actor, &performance, &seats, &choices(&fields)).await {
        Ok(quote) => (Some(quote), fields),
        Err(error) => (None, fields.refused(error)?),
    };
    let layout = performance.layout(visit.db()).await?;
    let with_code = super::asks_for_code(visit, &performance, &fields).await?;
    let with_wheelchair = super::has_wheelchair_places(&layout);
    let (finder, cast) = (finder::load(visit, &fields).await?, CastChoice::load(visit, performance.show_id).await?);

    visit.form(t!("sell-title", performance), fields.clone(), move || {
        let (id, edition, lead) = (performance.id, performance.edition(), say(&performance));
        let (questions, take) = (performance.questions.clone(), quote.as_ref().and_then(|quote| take(quote.total())));
        let sell = quote.as_ref().map(|quote| {
            let (total, label) = (quote.total().minor.to_string(), t!("sell-for", total = quote.total()));
            view! {
                <Hidden name="total" value=total />
                <button class="button primary">{label}</button>
            }
        });
        view! {
            <div class="narrow">
                <Heading title=t!("sell-review-title") lead />
                <Form class="card form" action=paths::Sell(id)>
                    <Hidden name="edition" value=edition />
                    <Hidden name="section" />
                    <Hidden name="reviewing" value="yes" />
                    {layout
                        .seats()
                        .filter(|(id, _)| seats.binary_search(id).is_ok())
                        .map(|(id, seat)| type_choice(&performance, id, seat))
                        .collect_view()}
                    {with_code.then(|| view! { <CodeField /> })}
                    <button class="button" name="update" value="yes" formnovalidate>{t!("sell-update-total")}</button>
                    {quote.as_ref().map(sums)}
                    {override_block(&fields, *form.even_if_blocked)}
                    {take}
                    <CustomerFinder finder />
                    {cast.view()}
                    <QuestionFields questions is_optional=true />
                    {with_wheelchair.then(|| view! { <WheelchairTick /> })}
                    <div class="actions">
                        {sell}
                        <button class="button" name="to_map" value="yes" formnovalidate>
                            {t!("sell-change-seats")}
                        </button>
                    </div>
                </Form>
            </div>
        }
    })
}

/// The same buttons as under the map.
fn take(total: Money) -> Option<AnyView> {
    let buttons = SeatBar::TENDERS.map(|tender| {
        let value = format!("{}.{}", tender.name(), total.minor);
        view! {
            <button class="button tender" name="take" value=value formnovalidate>
                {t!("door-take", tender = tender.label(), due = total)}
            </button>
        }
    });
    (total.minor > 0).then(|| view! { <div class="actions">{buttons}</div> }.into_any())
}

fn type_choice(performance: &Performance, id: SeatId, seat: &Seat) -> AnyView {
    let standard = (STANDARD, t!("standard-ticket"), None);
    let others = performance.terms.tariff.ticket_types.iter().map(|each| (&*each.name, each.name.clone(), Some(each)));
    let types = options([standard].into_iter().chain(others).filter_map(|(value, name, ticket_type)| {
        Some((value, format!("{name} · {}", say(performance.price_as(ticket_type, &seat.category)?))))
    }));
    let (name, label) = (type_field(id), say(&seat.place));
    view! {
        <Hidden name="seat[]" value=id.to_string() />
        <Select name label options=types />
    }
    .into_any()
}

fn sums(quote: &Quote) -> AnyView {
    let extras = [(t!("sell-discount"), quote.discount().negated()), (t!("sell-fees"), quote.fees())];
    let rows = extras.into_iter().filter(|(_, amount)| amount.minor != 0).chain([(t!("till-total"), quote.total())]);
    let rows = rows.map(|(label, amount)| view! { <div><dt>{label}</dt><dd>{say(amount)}</dd></div> });
    view! { <dl class="sums">{rows.collect_view()}</dl> }.into_any()
}
