//! Listing links, and finding them by their words.

use base::{
    Error, Result,
    actor::{Actor, Role},
    database, paging,
    paging::Page,
    text,
};
use percent_encoding::{CONTROLS, utf8_percent_encode};

use crate::{Code, Link, Links, Target, link, store};

#[derive(Clone, Debug, Default)]
pub struct Filter {
    /// For staff. Otherwise, the actor's own.
    pub everyones: bool,
    /// Words of the code, the target, the title or the tags. A whole short link finds itself, whoever's it is,
    /// if the actor manages it.
    pub query: String,
    pub tag: String,
}

impl Links {
    /// The newest first.
    pub async fn list(&self, actor: Actor, filter: &Filter, after: Option<&Code>) -> Result<Page<Link, Code>> {
        let links = self.page_of(actor, filter, after, paging::FETCH).await?;
        Ok(Page::cut(links, |link| link.code.clone()))
    }

    pub(super) async fn page_of(
        &self,
        actor: Actor,
        filter: &Filter,
        after: Option<&Code>,
        most: i64,
    ) -> Result<Vec<Link>> {
        actor.require(if filter.everyones { Role::Operator } else { Role::Customer })?;
        let query = text::one_line(&filter.query);
        let pasted = Target::with_scheme(&query).parse().ok().and_then(|url| self.mint.addresses.code_in(&url));
        if let Some(code) = pasted {
            match self.get(actor, &code).await {
                Err(Error::NotFound(_)) => {}
                found => return Ok(vec![found?]),
            }
        }
        // A target is stored with its path escaped and its host in Punycode, so words are also sought in those forms.
        let escaped = (!query.is_ascii()).then(|| utf8_percent_encode(&query, CONTROLS).to_string());
        let mut tx = database::begin_search(&self.db).await?;
        let after = match after {
            Some(code) => Some(store::identify(&mut *tx, code).await?),
            None => None,
        };
        // The first test of the words is a quick one, which spares most links the second.
        let codes = sqlx::query_scalar!(
            "select code from link, lateral (select concat_ws(' ', code, target, title, tags) as words) as whole
             where ($1 or owner_id = $2)
               and ($3::text is null or (created_at, code) < ((select created_at from link where code = $3), $3))
               and ($4 = '' or $4 = any(tags))
               and ($5 = ''
                    or (octet_length(words) > length(words) or words ~* all(search_expressions($5)))
                       and search_text(code, target, title, array_to_string(tags, ' ')) like all(search_patterns($5))
                    or target ~* all(search_expressions($6)) or target ~* all(search_expressions($7)))
             order by created_at desc, code desc limit $8",
            filter.everyones,
            actor.id.0,
            after.as_ref().map(Code::key),
            text::one_line(&text::narrow(&filter.tag).to_lowercase()),
            query,
            escaped,
            in_punycode(&query),
            most,
        )
        .fetch_all(&mut *tx)
        .await?;
        tx.commit().await?;
        link::load_many(&self.db, &codes).await
    }
}

/// Each word as a host's name is stored. None if that is how they were typed.
pub(super) fn in_punycode(query: &str) -> Option<String> {
    let words = query.split(|letter: char| letter.is_whitespace() || letter == '/').take(12);
    let stored = |word: &str| idna::domain_to_ascii(&format!("{word:.253}")).unwrap_or_else(|_| word.to_owned());
    (!query.is_ascii()).then(|| words.map(stored).collect::<Vec<_>>().join(" "))
}
