//! The mail that tells an entrant their number, and then their result.

use base::{Error, Result, ids::LotteryId, messages::ToValue, msg};
use sqlx::PgConnection;
use ticketing::{
    lottery,
    lottery::{
        Lottery,
        results::{self, Entry, EntryStatus},
    },
    orders::record,
};

use super::{Letter, booking_mail, letter::Stationery, reader::Reader};

/// Only to a confirmed address, since anyone can enter and withdraw as often as they like.
pub async fn entered(db: &mut PgConnection, paper: Stationery, id: LotteryId, number: i32) -> Result<Option<Letter>> {
    let Some((lottery, entry, reader)) = find(db, id, number).await? else { return Ok(None) };
    if !reader.is_confirmed {
        return Ok(None);
    }
    let letter = (paper.letter(reader, msg!("mail-lottery-entered-subject", title = lottery.title)))
        .say(msg!("mail-lottery-entered-news", time = lottery.closes_at));
    Ok(Some(with_the_entry(letter, &lottery, &entry)))
}

/// Nothing, if they have answered already, or it is too late to.
pub async fn won(db: &mut PgConnection, paper: Stationery, id: LotteryId, number: i32) -> Result<Option<Letter>> {
    let Some((_, Entry { booking: Some(booking), standing: EntryStatus::Won, .. }, reader)) =
        find(db, id, number).await?
    else {
        return Ok(None);
    };
    let booking = record::load(db, booking).await?;
    let letter = (paper.letter(reader, msg!("mail-lottery-won-subject", performance = booking.performance)))
        .say(msg!("mail-lottery-won-news", number = number.to_string()));
    booking_mail::details(db, letter, &booking).await.map(Some)
}

/// Nothing, if seats have passed down to them since.
pub async fn lost(db: &mut PgConnection, paper: Stationery, id: LotteryId, number: i32) -> Result<Option<Letter>> {
    let Some((lottery, entry, reader)) = find(db, id, number).await? else { return Ok(None) };
    if entry.standing.has_won() {
        return Ok(None);
    }
    let letter = paper.letter(reader, msg!("mail-lottery-lost-subject", title = lottery.title));
    Ok(Some(with_the_entry(letter.say(entry.standing.news()), &lottery, &entry)))
}

/// None if the entry was withdrawn, or its account is gone.
async fn find(db: &mut PgConnection, id: LotteryId, number: i32) -> Result<Option<(Lottery, Entry, Reader)>> {
    let lottery = match lottery::load(db, id).await {
        // Its show has been removed.
        Err(Error::NotFound(_)) => return Ok(None),
        lottery => lottery?,
    };
    let Some(entry) = results::load(db, &lottery, &[number]).await?.pop() else { return Ok(None) };
    let Some(customer) = entry.customer else { return Ok(None) };
    Ok(Reader::of_account(&accounts::load(db, customer).await?).map(|reader| (lottery, entry, reader)))
}

fn with_the_entry(letter: Letter, lottery: &Lottery, entry: &Entry) -> Letter {
    let show = (msg!("mail-show"), lottery.title.to_value());
    letter
        .facts([show].into_iter().chain(entry.facts(lottery)))
        .link(msg!("mail-lottery-link"), &format!("/lottery/{}", lottery.id))
}
