//! The seller's public pages. What no admin wrote says only what the site does.

use base::{
    Error, Result, seller,
    seller::{Seller, page::Page},
};
use leptos::prelude::*;
use ticketing::{
    pricing::{KONBINI_DAYS, Method, TIME_TO_PAY},
    programme::methods,
};

use super::public_address;
use crate::{
    components::Heading,
    request::{Reply, Visit, paths, say, t},
};

/// A term, and its lines.
type Fact = (String, String);

pub async fn about_seller(_: paths::AboutSeller, visit: Visit) -> Reply {
    draw(visit, Page::Seller).await
}

pub async fn sale_terms(_: paths::SaleTerms, visit: Visit) -> Reply {
    draw(visit, Page::Terms).await
}

pub async fn privacy_policy(_: paths::PrivacyPolicy, visit: Visit) -> Reply {
    draw(visit, Page::Privacy).await
}

async fn draw(visit: Visit, page: Page) -> Reply {
    let seller = seller::load(visit.db()).await?.ok_or(Error::NotFound("page"))?;
    let text = say(seller::page::load(visit.db(), page).await?.text);
    let (lead, facts) = match page {
        Page::Seller => (None, [identity(seller), selling(&visit).await?].concat()),
        _ if !text.is_empty() => (None, Vec::new()),
        Page::Terms => (Some(t!("legal-no-terms")), [selling(&visit).await?, vec![enquiries(&seller)]].concat()),
        Page::Privacy => (Some(t!("legal-no-policy")), [personal_data(&visit), vec![enquiries(&seller)]].concat()),
    };
    visit.page(say(page.title()), move || {
        let facts = (!facts.is_empty()).then(|| {
            let facts = facts.into_iter().map(|(term, lines)| view! { <dt>{term}</dt><dd class="prose">{lines}</dd> });
            view! { <dl class="card legal-facts">{facts.collect_view()}</dl> }
        });
        let paragraphs = text.split("\n\n").map(str::trim).filter(|paragraph| !paragraph.is_empty());
        let paragraphs =
            paragraphs.map(|paragraph| view! { <p class="prose">{paragraph.to_owned()}</p> }).collect_view();
        let others = Page::ALL.into_iter().filter(|other| *other != page);
        let others = others.map(|other| view! { <li><a href=public_address(other)>{say(other.title())}</a></li> });
        view! {
            <div class="medium legal">
                <Heading title=say(page.title()) />
                {lead.map(|lead| view! { <p>{lead}</p> })}
                {facts}
                {paragraphs}
                <ul class="legal-links no-print">{others.collect_view()}</ul>
            </div>
        }
    })
}

fn identity(seller: Seller) -> Vec<Fact> {
    let mut facts = vec![
        (t!("seller-name"), seller.name),
        (t!("seller-responsible"), seller.responsible),
        (t!("seller-address"), seller.address),
        (t!("phone"), seller.phone),
        (t!("email"), seller.email),
    ];
    facts.extend(seller.invoice_number.map(|number| (t!("seller-invoice-number"), number)));
    facts
}

fn enquiries(seller: &Seller) -> Fact {
    (t!("legal-enquiries"), format!("{}\n{}\n{}", seller.name, seller.phone, seller.email))
}

async fn selling(visit: &Visit) -> Result<Vec<Fact>> {
    let methods = methods::in_use(visit.db(), visit.storefront().has_provider()).await?;
    let minutes = TIME_TO_PAY.num_minutes();
    let ways = methods.iter().map(|method| match method {
        Method::Card => t!("legal-pay-by-card", minutes),
        Method::Konbini => t!("legal-pay-at-konbini", minutes, days = KONBINI_DAYS),
        Method::Door => t!("legal-pay-at-door"),
    });
    let expiry = methods.iter().any(|method| method.is_online()).then(|| t!("legal-pay-or-expire"));
    let paying = Vec::from_iter([t!("legal-paying-is")].into_iter().chain(ways).chain(expiry));
    Ok(vec![
        (t!("legal-prices"), t!("legal-prices-are")),
        (t!("legal-fees"), t!("legal-fees-are")),
        (t!("legal-paying"), paying.join("\n")),
        (t!("legal-delivery"), t!("legal-delivery-is")),
        (t!("legal-cancelling"), t!("legal-cancelling-is")),
    ])
}

fn personal_data(visit: &Visit) -> Vec<Fact> {
    let mut facts = vec![
        (t!("legal-data"), t!("legal-data-is")),
        (t!("legal-keeping"), t!("legal-keeping-is", days = visit.site.keep_days)),
        (t!("legal-your-data"), t!("legal-your-data-is")),
    ];
    facts.extend(visit.storefront().has_provider().then(|| (t!("legal-provider"), t!("legal-provider-is"))));
    facts
}
