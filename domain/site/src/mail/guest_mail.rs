//! The invitation to someone on a guest list.

use base::{
    Result,
    ids::InvitationId,
    messages::{Message, ToValue},
    msg,
    site_settings::Site,
};
use sqlx::PgConnection;
use ticketing::{
    guest_list,
    guest_list::{Guest, Mailing, reply},
    programme::{Performance, performance},
};
use url::Url;

use super::{Letter, MessageProof, letter::Stationery, reader::Reader};

/// Nothing if they have since been removed or seated, or there is no date to invite them to.
pub async fn invited(db: &mut PgConnection, stationery: Stationery, id: InvitationId) -> Result<Option<Letter>> {
    let Some(guest) = guest_list::find(&mut *db, id).await? else { return Ok(None) };
    let performance = performance::load(&mut *db, guest.performance).await?;
    if guest.is_seated() || guest_list::obstacle_to_inviting(&performance).is_some() {
        return Ok(None);
    }
    Ok(letter(stationery, &performance, &guest, &reply::issue_link(db, id).await?))
}

/// The letter that `guest` would get, but for its secret. None if they have no address.
pub fn invitation_proof(
    site: &Site,
    public_url: &Url,
    performance: &Performance,
    guest: &Guest,
    mailing: Mailing,
) -> Result<Option<MessageProof>> {
    let (language, stationery) = (mailing.language, Stationery { site: site.clone(), public_url: public_url.clone() });
    let guest = Guest { language: Some(language), words: Some(mailing.tidied_words()?), ..guest.clone() };
    let letter = letter(stationery, performance, &guest, "…");
    Ok(letter.map(|letter| MessageProof { language, subject: language.say(subject(performance)), text: letter.text() }))
}

fn subject(performance: &Performance) -> Message {
    msg!("mail-guest-subject", performance)
}

fn letter(stationery: Stationery, performance: &Performance, guest: &Guest, token: &str) -> Option<Letter> {
    let reader =
        Reader { email: guest.email.clone()?, name: guest.name.clone(), language: guest.language, is_confirmed: false };
    let facts = [
        (msg!("mail-show"), performance.title.to_value()),
        (msg!("mail-when"), performance.when()),
        (msg!("mail-doors"), performance.doors_open_at().map(|time| time.clock()).to_value()),
        (msg!("mail-where"), performance.hall.name.to_value()),
    ];
    let letter = (stationery.letter(reader, subject(performance)))
        .say(&guest.words)
        .facts(facts.into_iter().filter(|(_, fact)| !fact.is_empty()))
        .say(msg!("mail-guest-how", count = guest.most_seats()))
        .link(msg!("mail-guest-link"), &format!("/tickets/invitation?token={token}"));
    Some(letter)
}
