//! One member of staff's cash-up of one day, and closing it.

use base::{
    Error,
    actor::Role,
    hall_time,
    ids::AccountId,
    messages::Message,
    money::{Currency, Money},
    msg, text,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    ledger::Tender,
    reports::{
        cash_up,
        cash_up::{CashUps, Closing, Counted, Open, Till},
    },
};

use super::cash_up_sheet as sheet;
use crate::{
    components::{Field, Form, Heading, Hidden, Notice, PrintButton, TextArea, Tone, back},
    problem::Problem,
    request::{Fields, Flash, Number, Reply, Visit, WithParam, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct CashUpForm {
    day: String,
    staff: Option<AccountId>,
    number: Number<i32>,
    seen: String,
    note: String,
}

pub fn address(till: Till) -> String {
    paths::CashUp.with_param("day", till.day).with_param("staff", till.staff)
}

pub async fn page(_: paths::CashUp, visit: Visit, fields: Fields) -> Reply {
    let (form, actor) = (fields.read::<CashUpForm>()?, visit.actor()?);
    let till = match Till::parse(visit.db(), actor, &form.day, form.staff).await {
        Ok(till) => till,
        Err(error) => {
            return visit.form(t!("cash-up-title"), fields.refused(error)?, || {
                view! { <Heading title=t!("cash-up-title") /> <DayForm /> }
            });
        }
    };
    let CashUps { name, closed, open } = cash_up::of(visit.db(), actor, till).await?;
    let lead = t!("cash-up-of", name, day = hall_time::date(till.day));
    let fields = fields.with("day", till.day).with("staff", till.staff);
    visit.form(t!("cash-up-title"), fields, move || {
        let links = actor.is(Role::Operator);
        let way_back = if links { back(paths::CashUps, t!("cash-up-list")) } else { back(paths::Doors, t!("door")) };
        let closed: Vec<_> = closed.into_iter().map(|closed| sheet::closed(closed, links)).collect();
        view! {
            <Heading title=t!("cash-up-title") lead back=way_back>
                <PrintButton />
            </Heading>
            <div class="form">
                <DayForm />
                {open.map(|open| counting(open, links))}
                {closed}
            </div>
        }
    })
}

#[component]
fn DayForm() -> impl IntoView {
    view! {
        <form class="choose-days no-print" action=paths::CashUp>
            <Field name="day" kind="date" label=t!("cash-up-day") />
            <Hidden name="staff" />
            <button class="button">{t!("books-show")}</button>
        </form>
    }
}

fn counting(open: Open, links: bool) -> AnyView {
    let (number, seen, is_further) = (open.number.to_string(), open.edition(), open.number > 1);
    let names_currency = open.takings.len() > Tender::BY_HAND.len();
    let title = sheet::title(open.number);
    let Open { takings, entries, .. } = open;
    let entries = sheet::entries(entries, &title, links);
    view! {
        <h2>{title}</h2>
        {is_further.then(|| view! { <Notice tone=Tone::Warn>{t!("cash-up-after-closing")}</Notice> })}
        <Form class="card form" action=paths::CashUp>
            <Hidden name="day" />
            <Hidden name="staff" />
            <Hidden name="number" value=number />
            <Hidden name="seen" value=seen />
            {takings.into_iter().map(|(tender, takings)| count(tender, takings, names_currency)).collect_view()}
            <TextArea name="note" label=t!("cash-up-note") />
            <div class="actions">
                <button class="button primary">{t!("cash-up-close")}</button>
                <span class="hint">{t!("cash-up-close-hint")}</span>
            </div>
        </Form>
        {entries}
    }
    .into_any()
}

fn count(tender: Tender, takings: Money, names_currency: bool) -> AnyView {
    let currency = takings.currency;
    let name = match names_currency {
        true => t!("books-in-currency", title = tender.label(), currency = currency.code()),
        false => say(tender.label()),
    };
    let float = (tender == Tender::Cash).then(|| {
        view! {
            <Field
                name=float_field(currency)
                label=t!("cash-up-float-optional")
                hint=t!("cash-up-float-hint")
                inputmode="decimal"
                autocomplete="off"
            />
        }
    });
    // A phone's number pad has no minus sign.
    let inputmode = if takings.minor < 0 { "text" } else { "decimal" };
    view! {
        <fieldset class="till-count">
            <legend>{t!("cash-up-taken-in", name, takings, tender = tender.name())}</legend>
            {float}
            <Field
                name=counted_field(tender, currency)
                label=t!("cash-up-counted")
                hint=t!("cash-up-counted-hint", tender = tender.name())
                required={takings.minor != 0}
                inputmode
                autocomplete="off"
            />
        </fieldset>
    }
    .into_any()
}

fn float_field(currency: Currency) -> String {
    format!("float-{}", currency.code())
}

fn counted_field(tender: Tender, currency: Currency) -> String {
    format!("counted-{}-{}", tender.name(), currency.code())
}

pub async fn submit(_: paths::CashUp, visit: Visit, fields: Fields) -> Reply {
    let (form, actor) = (fields.read::<CashUpForm>()?, visit.actor()?);
    let till = Till::parse(visit.db(), actor, &form.day, form.staff).await?;
    let open = cash_up::of(visit.db(), actor, till).await?.open;
    // A form that is out of date is refused as that, whatever it holds.
    let takings = open.filter(|open| open.edition() == form.seen).map(|open| open.takings).unwrap_or_default();
    let counted = takings.into_iter().map(|(tender, takings)| read_count(&fields, tender, takings));
    let counted = match counted.collect::<Result<Vec<_>, _>>() {
        Ok(counted) => counted,
        Err((field, fault)) => {
            let problem = Problem { field: Some(field), ..Error::invalid("counted", fault).into() };
            return page(paths::CashUp, visit, fields.with_problem(problem)).await;
        }
    };
    let closing = Closing { number: form.number.unwrap_or(1), seen: &form.seen, counted: &counted, note: &form.note };
    match cash_up::close(visit.db(), actor, till, closing).await {
        Ok(Some(counts)) => {
            let differences = counts.iter().map(|count| count.difference()).filter(|amount| amount.minor != 0);
            let news = match Vec::from_iter(differences) {
                differences if differences.is_empty() => t!("cash-up-closed-agreeing"),
                differences => t!("cash-up-closed-differing", differences),
            };
            Flash::good(news).see(address(till))
        }
        Ok(None) => Flash::info(t!("cash-up-closed-before")).see(address(till)),
        Err(error) => page(paths::CashUp, visit, fields.refused(error)?).await,
    }
}

/// A fault comes with the name of its field.
fn read_count(fields: &Fields, tender: Tender, takings: Money) -> Result<Counted, (String, Message)> {
    let currency = takings.currency;
    let read = |field: String, if_blank: Option<Money>| {
        let typed = text::narrow(fields.get(&field));
        let (amount, fault) = match typed.trim() {
            "" => (if_blank, msg!("cash-up-count-missing")),
            typed => {
                let negative = typed.strip_prefix(['-', '−']).map(|size| currency.read(size).map(Money::negated));
                (negative.unwrap_or_else(|| currency.read(typed)), msg!("cash-up-not-an-amount"))
            }
        };
        amount.ok_or((field, fault))
    };
    let zero = currency.amount(0);
    let float = if tender == Tender::Cash { read(float_field(currency), Some(zero))?.minor } else { 0 };
    if float < 0 {
        return Err((float_field(currency), msg!("cash-up-float-negative")));
    }
    let amount = read(counted_field(tender, currency), (takings == zero && float == 0).then_some(zero))?;
    Ok(Counted { tender, amount, float })
}
