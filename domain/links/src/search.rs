//! Listing links, and finding them by their words.

use base::{
    Error, Result,
    actor::{Actor, Role},
    ids::AccountId,
    paging,
    paging::Page,
    text,
};
use percent_encoding::{CONTROLS, utf8_percent_encode};

use crate::{
    BATCH, Code, Link, Links, Target,
    store::{Query, Words},
};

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
        self.page_of(actor, filter, after, paging::PAGE_SIZE).await
    }

    /// The newest first, and without their clicks.
    pub async fn owned_by(&self, owner: AccountId) -> Result<Vec<Link>> {
        let (mut links, mut query) = (Vec::new(), Query::newest(Some(owner), BATCH));
        loop {
            let page = self.stores.current().await?.list(&query).await?;
            links.extend(page.items);
            query.after = page.next.map(|last| last.key().to_owned());
            if query.after.is_none() {
                return Ok(links);
            }
        }
    }

    pub(super) async fn page_of(
        &self,
        actor: Actor,
        filter: &Filter,
        after: Option<&Code>,
        most: usize,
    ) -> Result<Page<Link, Code>> {
        actor.require(if filter.everyones { Role::Operator } else { Role::Customer })?;
        let query = text::one_line(&filter.query);
        let pasted = Target::with_scheme(&query).parse().ok().and_then(|url| self.generator.addresses.code_in(&url));
        if let Some(code) = pasted {
            match self.get(actor, &code).await {
                Err(Error::NotFound(_)) => {}
                found => return Ok(Page { items: vec![found?], next: None }),
            }
        }
        let after = match after {
            Some(code) => Some(self.find(code).await?.map_or_else(|| code.clone(), |link| link.code).key().to_owned()),
            None => None,
        };
        let words = (!query.is_empty()).then(|| Words {
            db: self.db.clone(),
            escaped: (!query.is_ascii()).then(|| utf8_percent_encode(&query, CONTROLS).to_string()),
            in_punycode: in_punycode(&query),
            typed: query,
        });
        let tag = text::one_line(&text::narrow(&filter.tag).to_lowercase());
        let query = Query { owner: (!filter.everyones).then_some(actor.id), after, most, tag, words };
        let mut page = self.stores.current().await?.list(&query).await?;
        self.count_clicks(&mut page.items).await?;
        Ok(page)
    }
}

/// Each word as a host's name is stored. None if that is how they were typed.
pub(super) fn in_punycode(query: &str) -> Option<String> {
    let words = query.split(|letter: char| letter.is_whitespace() || letter == '/').take(12);
    let stored = |word: &str| idna::domain_to_ascii(&format!("{word:.253}")).unwrap_or_else(|_| word.to_owned());
    (!query.is_ascii()).then(|| words.map(stored).collect::<Vec<_>>().join(" "))
}
