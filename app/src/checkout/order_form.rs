//! The inside of the review page's form: the controls, and the order that they add up to.
//!
//! Each part that is marked `data-follows` is drawn again in the browser when a control changes.

use base::{flags::Flag, messages::Message, money::Money, msg};
use leptos::prelude::*;
use ticketing::{
    orders::{Line, Quote},
    pricing::{Method, STANDARD, Tariff},
    programme::Performance,
};

use super::{
    asking,
    guest::GuestFields,
    notices,
    picks::{Picks, type_field},
};
use crate::{
    components::{Field, Hidden, SeatList, Select},
    request::{language, paths, say, t},
};

pub struct OrderForm<'a> {
    pub performance: &'a Performance,
    pub quote: &'a Quote,
    pub picks: &'a Picks,
    /// Those that can take the total.
    pub ways: &'a [Method],
    pub has_provider: bool,
    pub is_refused_cards: bool,
    pub takes_codes: bool,
    pub has_seller: bool,
    pub asks_for_consent: bool,
    pub guest: Option<GuestFields>,
    pub delivery: Message,
}

impl OrderForm<'_> {
    /// The picks' fields must be in the context.
    pub fn view(&self) -> AnyView {
        let types: Vec<_> = self.quote.lines.iter().filter_map(|line| self.type_of(line)).collect();
        let has_controls = !types.is_empty() || self.ways.len() > 1 || self.takes_codes;
        let types = (!types.is_empty()).then(|| {
            view! {
                <fieldset class="order-types">
                    <legend>{t!("review-types")}</legend>
                    {types}
                </fieldset>
            }
        });
        let review = paths::Review(self.performance.id).to_string();
        let code = (self.takes_codes || !self.picks.code.is_empty()).then(|| {
            let field = view! { <Field name="code" label=t!("review-code") autocomplete="off" /> };
            let refused = view! { <Hidden name="refused" /> };
            view! {
                <div class="order-code">
                    <div id="order-code" data-follows="">{field} {refused}</div>
                    <button class="button" name="apply" value="yes" formmethod="get" formaction=review.clone() formnovalidate>
                        {t!("review-apply-code")}
                    </button>
                </div>
            }
        });
        let update = has_controls.then(|| {
            view! {
                <button class="button order-update" formmethod="get" formaction=review formnovalidate>
                    {t!("review-update")}
                </button>
            }
        });
        let asked = asking::view(self.performance, self.quote, self.asks_for_consent);
        let (ways, bill, terms) = (self.ways_to_pay(), self.bill(), self.terms());
        view! {
            {types}
            {code}
            <div id="order-ways" data-follows="">{ways}</div>
            {update}
            {self.guest.as_ref().map(GuestFields::view)}
            {asked}
            <div id="order-bill" data-follows="" aria-live="polite">{bill}</div>
            <div id="order-terms" class="muted" data-follows="">{terms}</div>
        }
        .into_any()
    }

    /// What the last button says.
    pub fn button(&self) -> String {
        let total = self.quote.total();
        match self.picks.method {
            Some(Method::Card) => t!("review-order-by-card", total),
            Some(Method::Konbini) => t!("review-order-by-konbini", total),
            Some(Method::Door) if !self.is_plain() => t!("review-order-for-the-door", total),
            _ => t!("checkout-confirm"),
        }
    }

    /// One price a seat, paid at the door.
    fn is_plain(&self) -> bool {
        self.performance.terms.tariff == Tariff::default()
    }

    fn type_of(&self, line: &Line) -> Option<AnyView> {
        let performance = self.performance;
        let option = |value: &str, name: String, price: Money| {
            (value.to_owned(), format!("{name} · {}", say(performance.with_fee(price))))
        };
        let standard = option(STANDARD, t!("standard-ticket"), performance.price(&line.category)?);
        let others = performance.public_types().filter_map(|each| {
            Some(option(&each.name, each.name.clone(), performance.price_as(Some(each), &line.category)?))
        });
        let options: Vec<_> = [standard].into_iter().chain(others).collect();
        (options.len() > 1)
            .then(|| view! { <Select name=type_field(line.seat) label=say(&line.place) options /> }.into_any())
    }

    fn ways_to_pay(&self) -> Option<AnyView> {
        let (chosen, total) = (self.picks.method?, self.quote.total());
        let offered = self.performance.terms.tariff.payment_methods.iter().filter(|_| self.has_provider);
        let is_off = |way: Method| way == Method::Card && self.is_refused_cards;
        let ruled_out =
            offered.filter(|&&way| is_off(way) || !self.ways.contains(&way)).map(|&way| match way.takes(total) {
                true if is_off(way) => Flag::CardPayments.refusal().message(),
                true => msg!("review-too-late-for-konbini"),
                false => msg!("review-total-out-of-range", method = way.name(), total),
            });
        let ruled_out = language::current().sentences(ruled_out);
        let ruled_out = (!ruled_out.is_empty()).then(|| view! { <p class="hint">{ruled_out}</p> });
        if self.ways.len() == 1 {
            return Some(view! { <Hidden name="method" value=chosen.name() /> {ruled_out} }.into_any());
        }
        let choice = |&way: &Method| {
            let is_chosen = way == chosen;
            view! {
                <label class="check">
                    <input type="radio" name="method" value=way.name() checked=is_chosen />
                    {say(way.label())}
                </label>
            }
        };
        let choices: Vec<_> = self.ways.iter().map(choice).collect();
        let fieldset = view! {
            <fieldset>
                <legend>{t!("review-way-to-pay")}</legend>
                {choices}
                {ruled_out}
            </fieldset>
        };
        Some(fieldset.into_any())
    }

    fn bill(&self) -> AnyView {
        let has_types = self.performance.public_types().next().is_some();
        let tickets = self.quote.lines.iter().map(|line| {
            let kind = has_types.then(|| line.ticket_type.clone().unwrap_or_else(|| t!("standard-ticket")));
            let about = [Some(line.category.clone()), kind, line.mark.map(|mark| say(mark.label()))];
            (say(&line.place), Vec::from_iter(about.into_iter().flatten()).join(" · "), line.price)
        });
        let extras = self.quote.extras().into_iter().map(|(label, amount)| (say(label), String::new(), amount));
        let seats: Vec<_> = tickets.chain(extras).collect();
        let total_label = match self.is_plain() {
            true => t!("review-total"),
            false => t!("review-total-of", count = self.quote.lines.len()),
        };
        view! { <SeatList seats total_label /> }.into_any()
    }

    fn terms(&self) -> AnyView {
        let performance = self.performance;
        let is_spelt_out = self.has_seller || !self.is_plain();
        let method = self.picks.method.filter(|_| is_spelt_out);
        let can_be_cancelled = performance.cancel_deadline().utc() > performance.as_of;
        let terms = [
            method.map(|_| msg!("review-total-includes", count = self.quote.lines.len())),
            method.and_then(|method| notices::when_to_pay(performance, method)),
            Some(self.delivery.clone()),
            method.filter(|method| method.is_online()).map(|_| msg!("review-tickets-follow-payment")),
            Some(notices::cancelling(performance)),
            method.filter(|_| can_be_cancelled).map(|_| performance.terms.tariff.refunds.label(performance.currency)),
        ];
        let terms = terms.into_iter().flatten().map(|term| view! { <li>{say(term)}</li> });
        let pages = self.has_seller.then(|| {
            view! {
                <p class="order-pages">
                    <a href=paths::AboutSeller>{t!("review-about-seller")}</a>
                    <a href=paths::SaleTerms>{t!("review-terms-of-sale")}</a>
                </p>
            }
        });
        view! {
            <ul class="order-terms">{terms.collect_view()}</ul>
            {pages}
        }
        .into_any()
    }
}
