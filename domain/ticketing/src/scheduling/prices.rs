//! Writing a performance's prices and its other terms about money.

use base::{Error, Result, ids::PerformanceId, msg};
use sqlx::{PgConnection, types::Json};

use crate::pricing::{Prices, Tariff, TicketType};

/// A category that is not named keeps the standard price that it has.
pub(super) async fn write(tx: &mut PgConnection, id: PerformanceId, prices: &Prices, tariff: &Tariff) -> Result<()> {
    if tariff.payment_methods.iter().any(|method| method.is_online()) && !base::seller::is_filled_in(&mut *tx).await? {
        return Err(Error::invalid("payment_methods", msg!("seller-comes-first")));
    }
    sqlx::query!(
        "with priced as (
             insert into price select $1, key, value::bigint, ($3::jsonb ->> key)::bigint from jsonb_each_text($2)
             on conflict (performance_id, category) do update set amount = excluded.amount, on_the_day = excluded.on_the_day)
         update performance
         set payment_methods = $4, ticket_fee = $5, order_fee = $6, tax_rate = $7, fee_tax_rate = $8, cancel_fee = $9
         where id = $1",
        id.0,
        Json(prices) as _,
        Json(&tariff.on_the_day) as _,
        &tariff.payment_methods as _,
        tariff.ticket_fee,
        tariff.order_fee,
        tariff.tax_rate as _,
        tariff.fee_tax_rate as _,
        tariff.refunds.fee(),
    )
    .execute(&mut *tx)
    .await?;
    write_types(tx, id, &tariff.ticket_types).await
}

/// As with the standard prices, those of a category that has been painted over are kept for its return.
async fn write_types(tx: &mut PgConnection, id: PerformanceId, types: &[TicketType]) -> Result<()> {
    let names: Vec<_> = types.iter().map(|each| each.name.as_str()).collect();
    let dropped = sqlx::query!(
        r#"with cleared as (
               delete from ticket_type_price
               where performance_id = $1 and category in (
                   select jsonb_array_elements(categories) ->> 'name' from production
                   where id = (select production_id from performance where id = $1))
               returning ticket_type as name)
           select distinct name, exists (select from ticket where performance_id = $1 and ticket_type = name
                                                              and cancelled_at is null) as "is_sold!"
           from cleared where name <> all($2)"#,
        id.0,
        &names as _,
    );
    let dropped = dropped.fetch_all(&mut *tx).await?;
    // Its tickets would lose their note for the door, and no longer count towards its limit.
    if let Some(sold) = dropped.iter().find(|each| each.is_sold) {
        return Err(Error::invalid("ticket_types", msg!("ticket-type-has-tickets", name = sold.name)));
    }
    sqlx::query!(
        "with given as (
             select * from rows from (jsonb_to_recordset($2) as (
                 name text, prices jsonb, on_the_day jsonb, max_tickets integer, desk_only boolean, door_note text))
             with ordinality),
         dropped as (delete from ticket_type where performance_id = $1 and name = any($3)),
         types as (
             insert into ticket_type select $1, name, ordinality, max_tickets, desk_only, door_note from given
             on conflict (performance_id, name) do update
             set (position, max_tickets, desk_only, door_note) =
                 (excluded.position, excluded.max_tickets, excluded.desk_only, excluded.door_note))
         insert into ticket_type_price
         select $1, name, key, value::bigint, (on_the_day ->> key)::bigint from given, jsonb_each_text(prices)",
        id.0,
        Json(types) as _,
        &Vec::from_iter(dropped.into_iter().map(|each| each.name)),
    )
    .execute(tx)
    .await?;
    Ok(())
}
