//! What a whole run has taken.

use base::{
    Result,
    actor::{Actor, Role},
    ids::ShowId,
    money::Money,
};
use sqlx::PgPool;

/// What its dates' overviews add up to, in each currency: all that is charged, but to orders that await payment.
pub async fn takings_of_show(db: &PgPool, actor: Actor, show: ShowId) -> Result<Vec<Money>> {
    actor.require_for(Role::Operator, show)?;
    let sums = sqlx::query!(
        r#"select performance.currency, coalesce(sum(charged), 0)::bigint as "sum!"
           from performance
                left join booking on booking.performance_id = performance.id and booking.status <> 'awaiting_payment',
                balance(booking.id)
           where show_id = $1 group by performance.currency order by performance.currency"#,
        show.0,
    );
    Ok(sums.fetch_all(db).await?.into_iter().map(|row| row.currency.amount(row.sum)).collect())
}
