//! Small pieces of page structure.

use base::hall_time::HallTime;
use chrono::Datelike;
use leptos::prelude::*;

use super::Tone;
use crate::request::{WithParam, t};

/// A page's title, with the way back above it and the page's actions beside it.
#[component]
pub fn Heading(
    #[prop(into)] title: String,
    #[prop(optional, into)] lead: Option<String>,
    /// A path and its label.
    #[prop(optional)]
    back: Option<(String, String)>,
    #[prop(optional)] children: Option<Children>,
) -> impl IntoView {
    let back = back.map(|(href, label)| {
        view! {
            <a class="back" href=href>
                {label}
            </a>
        }
    });
    view! {
        <div class="heading">
            <div>{back} <h1>{title}</h1> {lead.map(|lead| view! { <p class="lead">{lead}</p> })}</div>
            {children.map(|children| view! { <div class="actions">{children()}</div> })}
        </div>
    }
}

/// For a `Heading`.
pub fn back(path: impl ToString, label: impl Into<String>) -> (String, String) {
    (path.to_string(), label.into())
}

#[component]
pub fn Badge(#[prop(optional)] tone: Tone, #[prop(into)] text: String) -> impl IntoView {
    view! { <span class=format!("badge {}", tone.class())>{text}</span> }
}

/// A date as a leaf from a tear-off calendar.
#[component]
pub fn Leaf(time: HallTime) -> impl IntoView {
    view! {
        <time class="leaf" datetime=time.rfc3339()>
            <span>{t!("month", month = time.local().month())}</span>
            <b>{time.format("%-d")}</b>
            <span>{time.format("%Y")}</span>
        </time>
    }
}

/// Stands where a list would be, and says what to do next.
#[component]
pub fn Empty(#[prop(into)] title: String, children: Children) -> impl IntoView {
    view! {
        <div class="empty">
            <h2>{title}</h2>
            {children()}
        </div>
    }
}

/// The children are its rows. On a phone each row is a block without column heads, so a cell that
/// does not speak for itself needs a `data-label`. What is still too wide scrolls, by keyboard too.
#[component]
pub fn Table(#[prop(into)] label: String, #[prop(into)] columns: Vec<String>, children: Children) -> impl IntoView {
    view! {
        <div class="table" role="region" aria-label=label tabindex="0">
            <table>
                <thead>
                    <tr>{columns.into_iter().map(|name| view! { <th scope="col">{name}</th> }).collect_view()}</tr>
                </thead>
                <tbody>{children()}</tbody>
            </table>
        </div>
    }
}

/// A link to the next page, if there is one. `keep` is the rest of the query.
#[component]
pub fn Pager(next: Option<String>, #[prop(optional)] keep: Vec<(&'static str, String)>) -> impl IntoView {
    next.map(|next| {
        let href = "".with_params(keep).with_param("after", next);
        view! {
            <p class="pager">
                <a class="button" href=href rel="next">
                    {t!("next-page")}
                </a>
            </p>
        }
    })
}

#[component]
pub fn SearchBox(
    #[prop(into)] label: String,
    #[prop(into)] query: String,
    #[prop(optional, into)] action: Option<String>,
) -> impl IntoView {
    view! {
        <form class="search" role="search" action=action>
            <input type="search" name="q" value=query aria-label=label.clone() placeholder=label />
            <button class="button">{t!("search")}</button>
        </form>
    }
}
