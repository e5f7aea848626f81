//! Who sells, as the law has a shop say. Customers cannot pay online until this is filled in.

pub mod page;

use sqlx::{PgExecutor, PgPool};

use crate::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    msg, person, text,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Seller {
    pub name: String,
    pub address: String,
    pub phone: String,
    pub email: String,
    pub responsible: String,
    /// T and 13 digits. With it, a receipt is a qualified invoice.
    pub invoice_number: Option<String>,
    /// Where a group is asked to pay. The public does not see it.
    pub bank_account: Option<String>,
    pub version: i32,
}

#[derive(Clone, Copy, Default)]
pub struct Details<'a> {
    pub name: &'a str,
    pub address: &'a str,
    pub phone: &'a str,
    pub email: &'a str,
    pub responsible: &'a str,
    /// Empty: none.
    pub invoice_number: &'a str,
    /// Empty: none.
    pub bank_account: &'a str,
}

pub async fn load(db: impl PgExecutor<'_>) -> Result<Option<Seller>> {
    let query = sqlx::query_as!(
        Seller,
        "select name, address, phone, email, responsible, invoice_number, bank_account, version from seller"
    );
    Ok(query.fetch_optional(db).await?)
}

pub async fn is_filled_in(db: impl PgExecutor<'_>) -> Result<bool> {
    Ok(load(db).await?.is_some())
}

/// False if they were like this already. `seen` is the version that the change was made from, which is 0 before the first.
pub async fn change(db: &PgPool, actor: Actor, details: Details<'_>, seen: Option<i32>) -> Result<bool> {
    actor.require(Role::Admin)?;
    let new = details.checked()?;
    let mut tx = db.begin().await?;
    // The seller may have no row to lock yet.
    let site = sqlx::query_scalar!("select id from site for update").fetch_one(&mut *tx).await?;
    let old = load(&mut *tx).await?.unwrap_or_default();
    Error::unless_current(seen, old.version)?;
    let entry = Entry::new(Action::ChangedSeller, site, &new.name)
        .change(Field::Name, &old.name, &new.name)
        .change(Field::Address, &old.address, &new.address)
        .change(Field::Phone, &old.phone, &new.phone)
        .change(Field::Email, &old.email, &new.email)
        .change(Field::Responsible, &old.responsible, &new.responsible)
        .change(Field::InvoiceNumber, &old.invoice_number, &new.invoice_number)
        .change(Field::BankAccount, &old.bank_account, &new.bank_account);
    if entry.changes.is_empty() {
        return Ok(false);
    }
    sqlx::query!(
        "insert into seller (name, address, phone, email, responsible, invoice_number, bank_account)
         values ($1, $2, $3, $4, $5, $6, $7)
         on conflict (only_row) do update
         set name = $1, address = $2, phone = $3, email = $4, responsible = $5, invoice_number = $6, bank_account = $7,
             version = seller.version + 1",
        new.name,
        new.address,
        new.phone,
        new.email,
        new.responsible,
        new.invoice_number,
        new.bank_account,
    )
    .execute(&mut *tx)
    .await?;
    entry.record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

impl Details<'_> {
    fn checked(self) -> Result<Seller> {
        let email = text::line("email", &text::narrow(self.email), 254)?;
        if !email.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'))
            || email.contains(' ')
        {
            return Err(Error::invalid("email", msg!("seller-bad-email")));
        }
        let invoice_number =
            Some(text::search_key(self.invoice_number).to_uppercase()).filter(|number| !number.is_empty());
        let is_well_formed = |number: &str| {
            number
                .strip_prefix('T')
                .is_some_and(|digits| digits.len() == 13 && digits.bytes().all(|digit| digit.is_ascii_digit()))
        };
        if invoice_number.as_deref().is_some_and(|number| !is_well_formed(number)) {
            return Err(Error::invalid("invoice_number", msg!("seller-bad-invoice-number")));
        }
        Ok(Seller {
            name: text::line("name", self.name, 200)?,
            address: text::line("address", self.address, 300)?,
            phone: person::phone(self.phone)?
                .ok_or_else(|| Error::invalid("phone", msg!("text-missing", field = "phone")))?,
            responsible: text::line("responsible", self.responsible, 100)?,
            email,
            invoice_number,
            bank_account: Some(text::paragraphs("bank_account", self.bank_account, 300)?)
                .filter(|text| !text.is_empty()),
            version: 0,
        })
    }
}
