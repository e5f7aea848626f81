//! Making and changing discount codes. A booking keeps the discount that it was sold with.

use base::{
    Error, Result,
    actor::{Actor, Role},
    audit::{Action, Entry, Field},
    creation,
    creation::Created,
    error::OnConstraint,
    idempotency_key::IdempotencyKey,
    ids::{DiscountCodeId, PerformanceId, ShowId},
    messages::ToValue,
    money::MAX_PRICE,
    msg, paging,
    paging::Page,
    text,
};
use serde::Serialize;
use sqlx::{PgConnection, PgPool};

use crate::{
    pricing::{Discount, DiscountCode, discount},
    programme::{Performance, performance},
};

#[derive(Clone, Debug, Serialize)]
pub struct Details<'a> {
    pub code: &'a str,
    pub discount: Discount,
    /// It is good for these shows and these dates. If both are empty, it is good for all.
    pub shows: Vec<ShowId>,
    pub performances: Vec<PerformanceId>,
    pub max_uses: Option<i32>,
    pub max_uses_per_customer: Option<i32>,
    pub is_active: bool,
}

impl Default for Details<'_> {
    fn default() -> Self {
        let (shows, performances) = Default::default();
        Self {
            code: "",
            discount: Discount::Percent(10),
            shows,
            performances,
            max_uses: None,
            max_uses_per_customer: None,
            is_active: true,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Counted {
    pub code: DiscountCode,
    /// By bookings that are live.
    pub uses: i64,
}

/// The newest first.
pub async fn list(db: &PgPool, actor: Actor, after: Option<DiscountCodeId>) -> Result<Page<Counted, DiscountCodeId>> {
    actor.require(Role::Operator)?;
    let mut db = db.acquire().await?;
    let ids = sqlx::query_scalar!(
        "select id from discount_code where $1::uuid is null or id < $1 order by id desc limit $2",
        after as _,
        paging::FETCH,
    );
    let ids = ids.fetch_all(&mut *db).await?;
    Ok(Page::cut(load_many(&mut db, &ids).await?, |counted| counted.code.id))
}

pub async fn get(db: &PgPool, actor: Actor, id: DiscountCodeId) -> Result<Counted> {
    actor.require(Role::Operator)?;
    load(&mut *db.acquire().await?, id).await
}

/// What a code can be limited to: the dates that are to come, and those of what it is limited to already.
pub async fn dates(db: &PgPool, actor: Actor, code: Option<&DiscountCode>) -> Result<Vec<Performance>> {
    actor.require(Role::Operator)?;
    let ids = sqlx::query_scalar!(
        "select id from performance where ends_at(performance) > now() and status <> 'cancelled' or id = any($1)",
        code.map_or(&[][..], |code| &code.performances) as _,
    );
    performance::load_many(db, &ids.fetch_all(db).await?).await
}

pub async fn create(
    db: &PgPool,
    actor: Actor,
    key: Option<&IdempotencyKey>,
    details: &Details<'_>,
) -> Result<Created<Counted>> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    let claim = creation::claim(&mut tx, actor.id.0, key, details).await?;
    let id = DiscountCodeId(claim.record);
    if claim.replayed {
        return Ok(claim.with(load(&mut tx, id).await?));
    }
    let new = write(&mut tx, id, details).await?;
    describe(Action::CreatedDiscount, None, &new.code).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(claim.with(new))
}

/// False if it was like this already. `seen` is the version that the change was made from.
pub async fn change(
    db: &PgPool,
    actor: Actor,
    id: DiscountCodeId,
    seen: Option<i32>,
    details: &Details<'_>,
) -> Result<bool> {
    actor.require(Role::Operator)?;
    let mut tx = db.begin().await?;
    sqlx::query!("select id from discount_code where id = $1 for no key update", id.0).fetch_optional(&mut *tx).await?;
    let old = load(&mut tx, id).await?.code;
    Error::unless_current(seen, old.version)?;
    let new = write(&mut tx, id, details).await?.code;
    if (DiscountCode { version: old.version, ..new.clone() }) == old {
        return Ok(false);
    }
    describe(Action::ChangedDiscount, Some(&old), &new).record(&mut tx, actor).await?;
    tx.commit().await?;
    Ok(true)
}

async fn write(tx: &mut PgConnection, id: DiscountCodeId, details: &Details<'_>) -> Result<Counted> {
    let code = text::line("code", details.code, 40)?;
    let is_too_few = |most: Option<i32>| most.is_some_and(|most| most < 1);
    let fault = match details.discount {
        _ if discount::fold(&code).chars().count() < 3 => Some(("code", msg!("discount-code-too-short"))),
        Discount::Amount(amount) if !(1..=MAX_PRICE).contains(&amount.minor) => {
            Some(("amount", msg!("discount-bad-amount", most = MAX_PRICE)))
        }
        Discount::Percent(percent) if !(1..=100).contains(&percent) => Some(("percent", msg!("discount-bad-percent"))),
        _ if is_too_few(details.max_uses) => Some(("max_uses", msg!("discount-bad-limit"))),
        _ if is_too_few(details.max_uses_per_customer) => Some(("max_uses_per_customer", msg!("discount-bad-limit"))),
        _ => None,
    };
    if let Some((field, message)) = fault {
        return Err(Error::invalid(field, message));
    }
    let (amount, percent) = match details.discount {
        Discount::Amount(amount) => (Some(amount), None),
        Discount::Percent(percent) => (None, Some(percent)),
    };
    sqlx::query!(
        "insert into discount_code (id, code, folded, amount, currency, percent, shows, performances, max_uses,
                                    max_uses_per_customer, is_active)
         values ($1, $2, $3, $4, coalesce($5, (select currency from site)), $6,
                 array(select id from show where id = any($7) order by id),
                 array(select id from performance where id = any($8) order by id), $9, $10, $11)
         on conflict (id) do update
         set code = $2, folded = $3, amount = $4, currency = excluded.currency, percent = $6, shows = excluded.shows,
             performances = excluded.performances, max_uses = $9, max_uses_per_customer = $10, is_active = $11,
             version = discount_code.version + 1",
        id.0,
        code,
        discount::fold(&code),
        amount.map(|amount| amount.minor),
        amount.map(|amount| amount.currency.code()),
        percent,
        &details.shows as _,
        &details.performances as _,
        details.max_uses,
        details.max_uses_per_customer,
        details.is_active,
    )
    .execute(&mut *tx)
    .await
    .on_constraint("one_discount_per_code", || Error::invalid("code", msg!("discount-code-taken")))?;

    // One that has lost all that it was limited to would be good for everything.
    let written = load(tx, id).await?;
    if !details.shows.iter().all(|show| written.code.shows.contains(show)) {
        return Err(Error::invalid("show_ids", ShowId::not_found().message()));
    }
    if !details.performances.iter().all(|date| written.code.performances.contains(date)) {
        return Err(Error::invalid("performance_ids", PerformanceId::not_found().message()));
    }
    Ok(written)
}

fn describe(action: Action, old: Option<&DiscountCode>, new: &DiscountCode) -> Entry {
    let values = |code: &DiscountCode| {
        [
            (Field::Name, code.code.to_value()),
            (Field::Discount, code.discount.label().to_value()),
            (Field::Performance, code.scope().to_value()),
            (Field::Limit, code.limits().to_value()),
            (Field::Status, code.state().to_value()),
        ]
    };
    let was = old.map(values);
    (0..).zip(values(new)).fold(Entry::new(action, new.id.0, &new.code), |entry, (index, (field, now)): (usize, _)| {
        entry.change(field, was.as_ref().map(|was| &was[index].1), now)
    })
}

async fn load(db: &mut PgConnection, id: DiscountCodeId) -> Result<Counted> {
    load_many(db, &[id]).await?.pop().ok_or_else(DiscountCodeId::not_found)
}

async fn load_many(db: &mut PgConnection, ids: &[DiscountCodeId]) -> Result<Vec<Counted>> {
    let uses = sqlx::query!(
        r#"select discount_code_id as "id!: DiscountCodeId", count(*) as "count!" from code_use
           where discount_code_id = any($1) group by 1"#,
        ids as _,
    );
    let uses = uses.fetch_all(&mut *db).await?;
    let counted = |code: DiscountCode| Counted {
        uses: uses.iter().find(|row| row.id == code.id).map_or(0, |row| row.count),
        code,
    };
    Ok(discount::load(db, ids, None).await?.into_iter().map(counted).collect())
}
