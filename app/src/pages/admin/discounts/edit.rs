//! The form that makes or changes a discount code.

use base::{
    Error, Result,
    ids::{PerformanceId, ShowId},
    money::Currency,
    msg,
};
use leptos::prelude::*;
use serde::Deserialize;
use ticketing::{
    box_office::{discounts, discounts::Details},
    pricing::{Discount, DiscountCode},
    programme::{Performance, Show, show},
};

use crate::{
    components::{Checkbox, Field, Form, Heading, Hidden, back},
    request::{Fields, Flash, Number, Reply, Tick, Visit, paths, say, t},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct DiscountForm {
    code: String,
    amount: String,
    percent: Number<i32>,
    currency: Option<String>,
    show: Vec<ShowId>,
    date: Vec<PerformanceId>,
    max_uses: Number<i32>,
    max_uses_per_customer: Number<i32>,
    is_off: Tick,
    version: Option<i32>,
}

impl DiscountForm {
    fn details(&self, currency: Currency) -> Result<Details<'_>> {
        let currency = self.currency.as_deref().map_or(Ok(currency), Currency::parse)?;
        let discount = match (self.amount.trim(), *self.percent) {
            ("", Some(percent)) => Discount::Percent(percent),
            (typed, None) if !typed.is_empty() => {
                let fault = || Error::invalid("amount", msg!("not-an-amount", example = currency.amount(500).figure()));
                Discount::Amount(currency.read(typed).ok_or_else(fault)?)
            }
            _ => return Err(Error::invalid("amount", msg!("discount-amount-or-percent"))),
        };
        Ok(Details {
            code: &self.code,
            discount,
            shows: self.show.clone(),
            performances: self.date.clone(),
            max_uses: *self.max_uses,
            max_uses_per_customer: *self.max_uses_per_customer,
            is_active: !*self.is_off,
        })
    }
}

pub async fn new_page(_: paths::NewDiscount, visit: Visit, fields: Fields) -> Reply {
    draw(visit, fields, None).await
}

pub async fn create(_: paths::NewDiscount, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let form: DiscountForm = fields.read()?;
        discounts::create(visit.db(), visit.actor()?, Some(&fields.key()?), &form.details(visit.site.currency)?).await
    };
    match outcome.await {
        Ok(made) if made.replayed => Flash::info(t!("sent-before")).see(paths::Discounts),
        Ok(made) => Flash::good(t!("discount-created", code = made.record.code.code)).see(paths::Discounts),
        Err(error) => draw(visit, fields.refused(error)?, None).await,
    }
}

pub async fn page(paths::Discount(id): paths::Discount, visit: Visit, fields: Fields) -> Reply {
    let code = discounts::get(visit.db(), visit.actor()?, id).await?.code;
    // A form that is refused as stale keeps what was typed, and can then be saved over the other change.
    let fields = match (fields.has("version"), fields.has_problem("stale")) {
        (false, _) => stored(&code),
        (true, true) => fields.with("version", code.version),
        (true, false) => fields,
    };
    draw(visit, fields, Some(code)).await
}

pub async fn save(paths::Discount(id): paths::Discount, visit: Visit, fields: Fields) -> Reply {
    let outcome = async {
        let form: DiscountForm = fields.read()?;
        discounts::change(visit.db(), visit.actor()?, id, form.version, &form.details(visit.site.currency)?).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Discounts),
        Err(error) => page(paths::Discount(id), visit, fields.refused(error)?).await,
    }
}

fn stored(code: &DiscountCode) -> Fields {
    let fields = Fields::default().and("code", &code.code).and("version", code.version);
    let fields = match code.discount {
        Discount::Amount(amount) => fields.and("amount", amount.figure()).and("currency", amount.currency.code()),
        Discount::Percent(percent) => fields.and("percent", percent),
    };
    let limits = [("max_uses", code.max_uses), ("max_uses_per_customer", code.max_uses_per_customer)];
    let limits = limits.into_iter().filter_map(|(name, most)| Some((name, most?.to_string())));
    let shows = code.shows.iter().map(|id| ("show", id.to_string()));
    let dates = code.performances.iter().map(|id| ("date", id.to_string()));
    let is_off = (!code.is_active).then(|| ("is_off", "yes".to_owned()));
    limits.chain(shows).chain(dates).chain(is_off).fold(fields, |fields, (name, value)| fields.and(name, value))
}

async fn draw(visit: Visit, fields: Fields, code: Option<DiscountCode>) -> Reply {
    let dates = discounts::dates(visit.db(), visit.actor()?, code.as_ref()).await?;
    let mut shows = show::list(visit.db(), visit.actor()?).await?;
    let is_chosen = |id: &ShowId| code.as_ref().is_some_and(|code| code.shows.contains(id));
    shows.retain(|show| is_chosen(&show.id) || dates.iter().any(|date| date.show_id == show.id));
    let title = code.as_ref().map_or(t!("discount-new"), |code| t!("discount-title", code = code.code));
    let fields = fields.or("currency", visit.site.currency.code());
    let (currency, chosen) = (fields.get("currency").to_owned(), Vec::from_iter(fields.all("date").map(str::to_owned)));
    visit.form(title.clone(), fields, move || {
        view! {
            <Heading title back=back(paths::Discounts, t!("discounts")) />
            <Form class="form measure">
                <Hidden name="version" />
                <Hidden name="currency" />
                <div class="card form">
                    <Field name="code" label=t!("discount-code") required=true hint=t!("discount-code-hint") />
                    <div class="pairs">
                        <Field
                            name="amount"
                            label=t!("discount-amount", currency)
                            inputmode="decimal"
                            hint=t!("discount-amount-hint")
                        />
                        <Field name="percent" label=t!("discount-percent") inputmode="numeric" />
                        <Field
                            name="max_uses"
                            label=t!("discount-max-uses")
                            inputmode="numeric"
                            hint=t!("discount-limit-hint")
                        />
                        <Field
                            name="max_uses_per_customer"
                            label=t!("discount-max-uses-each")
                            inputmode="numeric"
                            hint=t!("discount-limit-hint")
                        />
                    </div>
                    <Checkbox name="is_off" label=t!("discount-switch-off") />
                </div>
                <fieldset class="card pairs">
                    <legend>{t!("discount-good-for")}</legend>
                    <p class="hint">{t!("discount-scope-hint")}</p>
                    {shows.into_iter().map(|show| choices(show, &dates, &chosen)).collect_view()}
                </fieldset>
                <div class="actions">
                    <button class="button primary">{t!("save")}</button>
                </div>
            </Form>
        }
    })
}

fn choices(show: Show, dates: &[Performance], chosen: &[String]) -> AnyView {
    let own: Vec<_> = dates
        .iter()
        .filter(|date| date.show_id == show.id)
        .map(|date| (date.id.to_string(), say(date.starts_at)))
        .collect();
    let is_open = own.iter().any(|(id, _)| chosen.contains(id));
    view! {
        <div>
            <Checkbox name="show" value=show.id.to_string() label=t!("discount-every-date", title = show.title) />
            <details open=is_open>
                <summary>{t!("discount-some-dates", title = show.title)}</summary>
                {own.into_iter().map(|(value, label)| view! { <Checkbox name="date" value label /> }).collect_view()}
            </details>
        </div>
    }
    .into_any()
}
