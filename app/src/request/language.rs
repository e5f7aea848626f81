//! The language of the request that is being served. The edge words everything in it: `t!` a message, `say` a value.

use std::cell::Cell;

use axum::{
    http::{HeaderMap, HeaderValue, header},
    response::Response,
};
use base::messages::{Language, ToValue};

use super::{Audience, accepts_html, cookie};

/// Set by the switch.
pub const COOKIE: &str = "zaseki_language";

/// `t!("seats-left", count = 3)`: that message, in the reader's language.
macro_rules! t {
    ($($message:tt)+) => { $crate::request::language::current().format(&base::msg!($($message)+)) };
}
pub(crate) use t;

/// A date, an amount, a seat or a message, in the reader's language.
pub fn say(what: impl ToValue) -> String {
    current().say(what)
}

/// What is known of a reader, the strongest first.
#[derive(Clone, Copy)]
pub struct Preference {
    chosen: Option<Language>,
    account: Option<Language>,
    accepted: Option<Language>,
    site: Language,
}

tokio::task_local! {
    static READER: Cell<Preference>;
}

impl Preference {
    pub fn of(headers: &HeaderMap, audience: Audience, site: Language) -> Self {
        let accepted = headers.get_all(header::ACCEPT_LANGUAGE).into_iter().filter_map(|value| value.to_str().ok());
        let switched = cookie(headers, COOKIE).and_then(|code| Language::find(&code));
        let accepted = accepted.flat_map(accept_language::parse).find_map(|tag| Language::find(&tag));
        // A browser sends its header unasked, but a program means it.
        let chosen = switched.or(accepted.filter(|_| audience == Audience::Programs && !accepts_html(headers)));
        Self { chosen, account: None, accepted, site }
    }

    pub fn scope<T>(self, work: impl Future<Output = T>) -> impl Future<Output = T> {
        READER.scope(Cell::new(self), work)
    }

    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        READER.sync_scope(Cell::new(self), work)
    }

    fn stated(self) -> Option<Language> {
        self.chosen.or(self.account).or(self.accepted)
    }
}

/// The reader has turned out to have an account.
pub fn learn_from_account(account: Option<Language>) {
    let _ = READER.try_with(|reader| reader.set(Preference { account, ..reader.get() }));
}

/// The page's own address names a language.
pub fn learn_from_address(chosen: Language) {
    let _ = READER.try_with(|reader| reader.set(Preference { chosen: Some(chosen), ..reader.get() }));
}

/// The site's settings have been read again since the request came.
pub fn learn_from_site(site: Language) {
    let _ = READER.try_with(|reader| reader.set(Preference { site, ..reader.get() }));
}

/// Says what language an answer is in, and what that depends on.
pub fn label(mut response: Response) -> Response {
    let headers = response.headers_mut();
    // A picture is in none, and a browser should keep it whatever becomes of the cookies.
    if headers.get(header::CACHE_CONTROL).is_some_and(|rule| rule.as_bytes().ends_with(b"immutable")) {
        return response;
    }
    headers.entry(header::CONTENT_LANGUAGE).or_insert(HeaderValue::from_static(current().code()));
    headers.append(header::VARY, HeaderValue::from_static("accept-language, cookie"));
    response
}

pub fn current() -> Language {
    READER.try_with(|reader| reader.get().stated().unwrap_or(reader.get().site)).unwrap_or_else(|_| Language::english())
}

/// None if nothing but the site's default speaks for any language.
pub fn stated() -> Option<Language> {
    READER.try_with(|reader| reader.get().stated()).ok().flatten()
}

/// For a file that a program may read too, whose columns stay English unless the request itself asks otherwise.
pub fn of_a_file() -> Language {
    let asked = READER.try_with(|reader| reader.get().chosen.or(reader.get().accepted).is_some());
    if asked.unwrap_or(false) { current() } else { Language::english() }
}
