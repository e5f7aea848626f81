//! Sending the scans that wait, fetching the list, and removing it from a phone that may no longer have it.

use gloo_net::http::{Request, RequestBuilder};
use leptos::{prelude::*, task::spawn_local};
use web_sys::{AbortSignal, HtmlFormElement, js_sys::Date};

use super::{
    PATIENCE_MILLISECONDS, cache,
    kept_list::{KeptList, LateScans},
    log::Log,
};
use crate::islands::{dom, fill};

const SCANS_AT_ONCE: usize = 50;
const LIST_PATIENCE_MILLISECONDS: u32 = 60_000;

#[derive(PartialEq)]
pub enum Trouble {
    NoAnswer,
    /// The session has ended, its user may not work this door, or the performance is over.
    Refused,
}

/// For every page of the site, since a list must leave whichever is opened next. Scans stay until they are sent.
pub fn look_after_door() {
    window_event_listener_untyped("submit", |event| {
        if dom::target::<HtmlFormElement>(&event, "form[action='/auth/sign-out']").is_some() {
            Log::performances().iter().for_each(|performance| forget_list(performance));
        }
    });
    spawn_local(async {
        tell_of_unsent();
        // A page may have been left before its deletion was done. Only the log knows when a list must go.
        for performance in cache::performances().await {
            if !has_list(&performance) {
                forget_list(&performance);
            }
        }
        for performance in Log::performances() {
            forget_list_if_due(&performance);
            let _ = send_waiting(&performance).await;
        }
        tell_of_unsent();
    });
}

/// On the pages that sign out and in.
fn tell_of_unsent() -> Option<()> {
    let notice = document().get_element_by_id("unsent-scans")?;
    let count: usize = Log::performances().iter().map(|performance| Log::of(performance).waiting.len()).sum();
    notice.set_text_content(Some(&fill(&notice.get_attribute("data-words")?, count)));
    notice.set_class_name("notice warn");
    notice.toggle_attribute_with_force("hidden", count == 0).ok().map(drop)
}

/// It asks even if none waits, and so learns whether the site answers and the session lasts.
pub async fn send_waiting(performance: &str) -> Result<(), Trouble> {
    loop {
        let mut scans = Log::of(performance).waiting;
        scans.truncate(SCANS_AT_ONCE);
        let batch = LateScans { sent_at: Some(Date::new_0().to_iso_string().into()), scans };
        let request = Request::post(&address(performance, "late-scans")).header("content-type", "application/json");
        ask(performance, request, serde_json::to_string(&batch).ok(), PATIENCE_MILLISECONDS).await?;
        if batch.scans.is_empty() {
            return Ok(());
        }
        Log::change(performance, |log| log.waiting.retain(|scan| !batch.scans.contains(scan)))
            .ok_or(Trouble::NoAnswer)?;
    }
}

/// Returns it once it is kept, with the time at which it was asked for.
pub async fn fetch_list(performance: &str) -> Option<(KeptList, f64)> {
    let (asked, language) = (Date::now(), document().document_element()?.get_attribute("lang")?);
    let request = Request::get(&address(performance, "kept-list")).header("accept-language", &language);
    let had_list = has_list(performance);
    let json = ask(performance, request, None, LIST_PATIENCE_MILLISECONDS).await.ok()?;
    // Another tab may sign out at any await.
    if had_list && !has_list(performance) {
        return None;
    }
    let list: KeptList = serde_json::from_str(&json).ok()?;
    // First, so that no list is ever kept without its end.
    Log::change(performance, |log| log.expires = asked + Date::parse(&list.keep_until) - Date::parse(&list.as_of))?;
    cache::keep_list(performance, &json).await?;
    if !has_list(performance) {
        forget_list(performance);
        return None;
    }
    Log::change(performance, |log| {
        let seen = std::mem::take(&mut log.seen);
        log.seen = seen.into_iter().filter(|seen| seen.noted >= asked || log.is_waiting(&seen.ticket)).collect();
        log.fetched = asked;
    })?;
    Some((list, asked))
}

fn has_list(performance: &str) -> bool {
    Log::of(performance).expires > 0.0
}

pub fn forget_list(performance: &str) {
    cache::delete(performance);
    Log::change(performance, |log| (log.fetched, log.expires, log.seen) = (0.0, 0.0, Vec::new()));
}

pub fn forget_list_if_due(performance: &str) {
    let expires = Log::of(performance).expires;
    if expires > 0.0 && expires <= Date::now() {
        forget_list(performance);
    }
}

async fn ask(
    performance: &str,
    request: RequestBuilder,
    body: Option<String>,
    patience: u32,
) -> Result<String, Trouble> {
    let request = request.abort_signal(Some(&AbortSignal::timeout_with_u32(patience)));
    let request = match body {
        Some(body) => request.body(body),
        None => request.build(),
    };
    let response = request.map_err(|_| Trouble::NoAnswer)?.send().await.map_err(|_| Trouble::NoAnswer)?;
    match response.status() {
        200 => response.text().await.map_err(|_| Trouble::NoAnswer),
        401 | 403 | 404 | 409 => {
            forget_list(performance);
            Err(Trouble::Refused)
        }
        _ => Err(Trouble::NoAnswer),
    }
}

fn address(performance: &str, end: &str) -> String {
    format!("/api/v1/performances/{performance}/{end}")
}
