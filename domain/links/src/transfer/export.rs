//! Writing links out, a thousand at a time.

use base::{
    Result,
    actor::Actor,
    messages::{Language, Message},
    msg,
    paging::Page,
    sheets,
    sheets::Cell,
};
use chrono::{DateTime, SecondsFormat, Utc};

use crate::{Code, Filter, Links};

fn header() -> [Message; 14] {
    [
        msg!("link-column-code"),
        msg!("link-column-short-url"),
        msg!("link-column-url"),
        msg!("link-column-title"),
        msg!("link-column-tags"),
        msg!("link-column-status"),
        msg!("link-column-permanent"),
        msg!("link-column-forward-query"),
        msg!("link-column-expires-at"),
        msg!("link-column-created-at"),
        msg!("link-column-clicks"),
        msg!("link-column-password-hash"),
        msg!("link-column-max-visits"),
        msg!("link-column-visits-used"),
    ]
}

impl Links {
    /// The part of the file that follows the link `after`, or its beginning; and the `after` of the
    /// next part, if there may be one. Only the header is in `language`.
    pub async fn export(
        &self,
        actor: Actor,
        filter: &Filter,
        after: Option<&Code>,
        language: Language,
    ) -> Result<(Vec<u8>, Option<Code>)> {
        let Page { items: links, next } = self.page_of(actor, filter, after, 1_000).await?;
        let texts: Vec<_> = links.iter().map(|link| (link.code.to_string(), link.tags.join(", "))).collect();
        let time = |time: DateTime<Utc>| time.to_rfc3339_opts(SecondsFormat::AutoSi, true);
        let lines = links.iter().zip(&texts).map(|(link, (code, tags))| {
            [
                Cell::Text(code),
                Cell::Figure(self.generator.addresses.short_url(&link.code)),
                Cell::Text(link.target.as_str()),
                Cell::Text(&link.title),
                Cell::Text(tags),
                Cell::Text(link.status.name()),
                Cell::Figure(link.permanent.to_string()),
                Cell::Figure(link.forward_query.to_string()),
                Cell::Figure(link.expires_at.map(time).unwrap_or_default()),
                Cell::Figure(time(link.created_at)),
                Cell::Figure(link.clicks.to_string()),
                Cell::Text(link.password_hash.as_deref().unwrap_or_default()),
                Cell::Figure(link.max_visits.map(|most| most.to_string()).unwrap_or_default()),
                Cell::Figure(link.max_visits.map(|_| link.visits_used.to_string()).unwrap_or_default()),
            ]
        });
        let part = match after {
            None => sheets::write_csv(header().map(|heading| language.say(heading)), lines)?,
            Some(_) => sheets::continue_csv(lines)?,
        };
        Ok((part, next))
    }
}
