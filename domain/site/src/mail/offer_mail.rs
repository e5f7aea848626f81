//! The mail that tells a waiting party of its seats, or that there will be none.

use base::{
    Result,
    ids::{AccountId, PerformanceId},
};
use sqlx::PgConnection;
use ticketing::{
    halls::Layout,
    orders::hold,
    programme::{Sale, performance},
    waiting_list,
};
use uuid::Uuid;

use super::{Letter, letter::Stationery};

/// Nothing, if the offer is no longer open.
pub async fn offered(db: &mut PgConnection, stationery: Stationery, party: Uuid) -> Result<Option<Letter>> {
    waiting_list::restart_offer(db, party).await?;
    let party = sqlx::query!(
        r#"select performance_id as "performance!: PerformanceId", customer_id as "customer!: AccountId"
           from party where id = $1 and state = 'offered'"#,
        party,
    );
    let Some(party) = party.fetch_optional(&mut *db).await? else { return Ok(None) };
    let account = accounts::load(&mut *db, party.customer).await?;
    let hold = hold::current(&mut *db, account.actor(), party.performance).await?;
    let Some((email, hold)) = account.email.zip(hold) else { return Ok(None) };

    let performance = performance::load(&mut *db, party.performance).await?;
    let layout = Layout::within(db, &performance.hall).await?;
    let seats = hold.seats.iter().filter_map(|&id| layout.seat(id));
    let until = match performance.sale() {
        Sale::Paused => {
            format!("{} minutes after the sale, which is paused, goes on", waiting_list::OFFER_TIME.num_minutes())
        }
        _ => performance.hall.time_zone.at(hold.expires_at).to_string(),
    };
    let letter = (stationery.letter(email, &account.name, format!("Seats for you: {performance}")))
        .say(format!("Seats have come free, and it is your turn. We are holding them for you until {until}."))
        .facts(seats.filter_map(|seat| Some((&seat.place, performance.price(&seat.category)?))))
        .link("Review and confirm", &format!("/checkout/{}", performance.id))
        .say("If you do not confirm by then, they go to the next party on the waiting list.");
    Ok(Some(letter))
}

/// Nothing, if the sale has opened again.
pub async fn ended(db: &mut PgConnection, stationery: Stationery, party: Uuid) -> Result<Option<Letter>> {
    let party = sqlx::query!("select performance_id, customer_id from waiting_party where id = $1", party);
    let Some(party) = party.fetch_optional(&mut *db).await? else { return Ok(None) };
    let account = accounts::load(&mut *db, AccountId(party.customer_id)).await?;
    let performance = performance::load(db, PerformanceId(party.performance_id)).await?;
    let cause = match performance.sale() {
        Sale::Cancelled => format!("{performance} is cancelled.\n{}", performance.cancellation_reason),
        Sale::Closed => format!("booking for {performance} has closed."),
        _ => return Ok(None),
    };
    Ok(account.email.map(|email| {
        (stationery.letter(email, &account.name, format!("The waiting list has ended: {performance}")))
            .say(format!("We are sorry: {cause}"))
            .say("So we can offer you no seats, and you are no longer waiting for any.")
            .link("See what else is on", "/")
    }))
}
