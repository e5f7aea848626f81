//! The mail that tells a waiting party of its seats, or that there will be none.

use base::{
    Result,
    ids::{AccountId, PerformanceId},
    msg,
};
use sqlx::PgConnection;
use ticketing::{
    orders::hold,
    programme::{Sale, performance},
    waiting_list,
};
use uuid::Uuid;

use super::{Letter, letter::Stationery, reader::Reader};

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
    let Some((reader, hold)) = Reader::of_account(&account).zip(hold) else { return Ok(None) };

    let performance = performance::load(&mut *db, party.performance).await?;
    let layout = performance.layout_within(db).await?;
    let seats = hold.seats.iter().filter_map(|&id| layout.seat(id));
    let news = match performance.sale() {
        Sale::Paused => msg!("mail-offer-paused", minutes = waiting_list::OFFER_TIME.num_minutes()),
        _ => msg!("mail-offer-news", until = performance.hall.time_zone.at(hold.expires_at)),
    };
    let mut letter = stationery.letter(reader, msg!("mail-offer-subject", performance)).say(news);
    if waiting_list::are_apart(&layout, &hold.seats) {
        letter = letter.say(msg!("list-seats-apart"));
    }
    let letter = letter
        .facts(seats.filter_map(|seat| Some((&seat.place, performance.with_fee(performance.price(&seat.category)?)))))
        .link(msg!("mail-offer-link"), &format!("/checkout/{}", performance.id))
        .say(msg!("mail-offer-lapses"));
    Ok(Some(letter))
}

/// Nothing, if the sale has opened again.
pub async fn ended(db: &mut PgConnection, stationery: Stationery, party: Uuid) -> Result<Option<Letter>> {
    // A transfer leaves the list behind.
    let party = sqlx::query!(
        "select performance_id, customer_id,
                (select target_id from rescheduling where performance_id = party.performance_id
                 order by created_at desc limit 1) as transferred_to
         from waiting_party as party where id = $1",
        party,
    );
    let Some(party) = party.fetch_optional(&mut *db).await? else { return Ok(None) };
    let account = accounts::load(&mut *db, AccountId(party.customer_id)).await?;
    let performance = performance::load(db, PerformanceId(party.performance_id)).await?;
    let news = match performance.sale() {
        Sale::Cancelled => msg!("mail-waiting-cancelled", performance, reason = performance.cancellation_reason),
        Sale::Closed => msg!("mail-waiting-closed", performance),
        Sale::Postponed => msg!("mail-waiting-postponed", title = performance.title, time = performance.starts_at),
        _ => return Ok(None),
    };
    let outlook = match (performance.sale(), party.transferred_to) {
        (Sale::Postponed, None) => msg!("mail-waiting-resumes"),
        _ => msg!("mail-waiting-over"),
    };
    Ok(Reader::of_account(&account).map(|reader| {
        (stationery.letter(reader, msg!("mail-waiting-subject", performance)))
            .say(news)
            .say(outlook)
            .link(msg!("mail-whats-on"), "/")
    }))
}
