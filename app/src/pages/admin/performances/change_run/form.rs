//! The controls for all that a date has. They have the names and the labels of one date's fields.

use leptos::prelude::*;
use ticketing::programme::{Performance, billing};

use super::{
    controls::{self, Choice, Setting},
    prices,
    run::{Run, distinct},
};
use crate::{
    components::{Checkbox, Select, options},
    pages::admin::performances::{
        billing_form::{LabelFields, NoticeFields},
        tariff_form, terms_form,
    },
    request::{Fields, say, t},
};

/// Each date's own form, as it would be drawn.
struct Present(Vec<Fields>);

impl Present {
    fn of(run: &Run) -> Self {
        let stored = |date: &Performance| tariff_form::stored_amounts(terms_form::stored_terms(date), date);
        Self(run.dates.iter().map(|date| stored(date).fill(Fields::default())).collect())
    }

    fn values(&self, name: &str) -> Vec<String> {
        distinct(self.0.iter().map(|date| date.get(name).to_owned()))
    }

    fn setting(&self, name: &'static str, label: String) -> AnyView {
        let now = self.values(name);
        view! { <Setting name label now /> }.into_any()
    }

    fn choice(&self, name: &'static str, label: String) -> AnyView {
        let now = distinct(self.0.iter().map(|date| date.has(name)));
        view! { <Choice name label now /> }.into_any()
    }
}

pub fn view(run: &Run, has_provider: bool) -> AnyView {
    let now = Present::of(run);
    let cards = [
        status_and_time(run, &now),
        prices::standard_fields(run),
        prices::type_fields(run),
        announced(run, &now),
        paying(run, &now, has_provider),
        online_sale(&now),
    ];
    cards.into_any()
}

fn status_and_time(run: &Run, now: &Present) -> AnyView {
    let options = options([
        ("", t!("run-as-it-is")),
        ("publish", t!("dashboard-publish")),
        ("pause", t!("dashboard-pause")),
        ("resume", t!("dashboard-resume")),
        ("withdraw", t!("dashboard-withdraw")),
    ]);
    let (clocks, lengths) = (run.each(|date| Some(date.starts_at.clock())), now.values("minutes"));
    view! {
        <fieldset class="card pairs">
            <legend>{t!("run-standing-and-time")}</legend>
            <div><Select name="status" label=t!("run-status") options hint=t!("run-status-hint") /></div>
            <Setting name="clock" label=t!("run-clock") now=clocks kind="time" inputmode="text" is_needed=true />
            <Setting name="minutes" label=t!("terms-length") now=lengths is_needed=true />
        </fieldset>
    }
    .into_any()
}

fn announced(run: &Run, now: &Present) -> AnyView {
    let labels = distinct(run.dates.iter().flat_map(|date| &date.terms.billing.labels));
    let drops = (!labels.is_empty()).then(|| {
        let ticks = labels.into_iter().map(|name| {
            let (value, label) = (name.clone(), t!("run-drop-label", label = billing::label(name)));
            view! { <Checkbox name="drop_label" value label /> }
        });
        view! { <fieldset class="ticks"><legend>{t!("run-drop-labels")}</legend>{ticks.collect_view()}</fieldset> }
    });
    let notices = now.values("notice");
    let clear = notices.iter().any(|text| !text.is_empty()).then(|| controls::clear("notice", &t!("terms-notice")));
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-billing")}</legend>
            {now.setting("doors_minutes", t!("terms-doors"))}
            {drops}
            <LabelFields legend=t!("run-add-labels") />
            <NoticeFields hint=controls::hint(&notices).unwrap_or_default() />
            {clear}
        </fieldset>
    }
    .into_any()
}

/// A site without a provider is not asked how customers pay.
fn paying(run: &Run, now: &Present, has_provider: bool) -> AnyView {
    let is_online = |date: &Performance| date.terms.tariff.payment_methods.iter().any(|method| method.is_online());
    let is_asked = has_provider || run.dates.iter().any(is_online);
    let methods = tariff_form::methods(run.currency).filter(|_| is_asked);
    let methods = methods.map(|method| now.choice(method.name(), say(method.label())));
    let rest = [
        now.setting("ticket_fee", t!("terms-ticket-fee")),
        now.setting("order_fee", t!("terms-order-fee")),
        now.setting("tax_rate", t!("terms-tax-rate")),
        now.setting("fee_tax_rate", t!("terms-fee-tax-rate")),
        now.setting("cancel_fee", t!("terms-cancel-fee")),
        now.choice("no_refund", t!("terms-no-refund")),
    ];
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-paying")}</legend>
            {methods.collect_view()}
            {rest}
        </fieldset>
    }
    .into_any()
}

fn online_sale(now: &Present) -> AnyView {
    let openings = now.values("sale_opens_at").iter().map(|time| time.replace('T', " ")).collect::<Vec<_>>();
    let rest = [
        now.setting("sale_closes_at", t!("terms-sale-closes")),
        now.setting("max_seats_per_customer", t!("terms-limit")),
        now.setting("cancel_until", t!("terms-cancel-until")),
        now.choice("needs_confirmed_email", t!("terms-confirmed-only")),
        now.choice("no_single_gaps", t!("terms-no-gaps")),
        now.choice("guests", t!("terms-guests")),
        now.choice("allows_handing_on", t!("terms-handing-on")),
    ];
    let (label, turns) = (t!("terms-sale-opens"), now.values("waiting_room.minutes"));
    view! {
        <fieldset class="card pairs">
            <legend>{t!("terms-online-sale")}</legend>
            <Setting name="sale_opens_at" label now=openings kind="datetime-local" inputmode="text" />
            {rest}
        </fieldset>
        <fieldset class="card pairs">
            <legend>{t!("terms-waiting-room")}</legend>
            {now.setting("shoppers", t!("terms-shoppers"))}
            <Setting name="waiting_room.minutes" label=t!("terms-turn") now=turns is_needed=true />
        </fieldset>
    }
    .into_any()
}
