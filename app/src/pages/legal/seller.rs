//! An admin fills in the seller's details.

use base::{
    seller,
    seller::{Details, Seller, page::Page},
};
use leptos::prelude::*;
use serde::Deserialize;

use crate::{
    components::{Field, Form, Heading, Hidden, TextArea},
    request::{Fields, Flash, Reply, Stored, Visit, paths, t},
};

pub async fn page(_: paths::Seller, visit: Visit, fields: Fields) -> Reply {
    let fields = stored(&seller::load(visit.db()).await?.unwrap_or_default()).draw(fields);
    visit.form(t!("nav-seller"), fields, || {
        let pages = Page::ALL.map(|page| {
            view! { <li><a href=paths::EditPage(page.name().to_owned())>{t!("legal-edit", page = page.title())}</a></li> }
        });
        view! {
            <div class="narrow">
                <Heading title=t!("nav-seller") lead=t!("seller-lead") />
                <Form class="card form">
                    <Hidden name="was" />
                    <Field name="name" label=t!("seller-name") required=true hint=t!("seller-name-hint") />
                    <Field name="responsible" label=t!("seller-responsible") required=true />
                    <Field name="address" label=t!("seller-address") required=true />
                    <Field name="phone" label=t!("phone") kind="tel" required=true />
                    <Field name="email" label=t!("email") inputmode="email" required=true />
                    <Field
                        name="invoice_number"
                        label=t!("seller-invoice-number-optional")
                        hint=t!("seller-invoice-number-hint")
                    />
                    <TextArea
                        name="bank_account"
                        label=t!("seller-bank-account-optional")
                        hint=t!("seller-bank-account-hint")
                    />
                    <button class="button primary">{t!("save")}</button>
                </Form>
                <section class="card form">
                    <h2>{t!("seller-pages")}</h2>
                    <ul class="legal-links">{pages.into_iter().collect_view()}</ul>
                </section>
            </div>
        }
    })
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SellerForm {
    name: String,
    address: String,
    phone: String,
    email: String,
    responsible: String,
    invoice_number: String,
    bank_account: String,
}

pub async fn save(_: paths::Seller, visit: Visit, mut fields: Fields) -> Reply {
    let old = seller::load(visit.db()).await?.unwrap_or_default();
    let outcome = async {
        stored(&old).merge(&mut fields)?;
        let SellerForm { name, address, phone, email, responsible, invoice_number, bank_account } = &fields.read()?;
        let details = Details { name, address, phone, email, responsible, invoice_number, bank_account };
        seller::change(visit.db(), visit.actor()?, details, Some(old.version)).await
    };
    match outcome.await {
        Ok(is_changed) => Flash::saved(is_changed).see(paths::Seller),
        Err(error) => page(paths::Seller, visit, fields.refused(error)?).await,
    }
}

fn stored(seller: &Seller) -> Stored {
    Stored::default()
        .with("name", t!("seller-name"), &seller.name)
        .with("responsible", t!("seller-responsible"), &seller.responsible)
        .with("address", t!("seller-address"), &seller.address)
        .with("phone", t!("phone"), &seller.phone)
        .with("email", t!("email"), &seller.email)
        .with("invoice_number", t!("seller-invoice-number"), seller.invoice_number.as_deref().unwrap_or_default())
        .with("bank_account", t!("audit-field-bank-account"), seller.bank_account.as_deref().unwrap_or_default())
}
