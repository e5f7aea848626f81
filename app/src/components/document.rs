//! The HTML document around a page. A page has loaded its data before this runs, so drawing is one
//! synchronous pass and nothing outlives the request.

use std::sync::Arc;

use axum::{
    http::{StatusCode, header},
    response::{Html, IntoResponse, Response},
};
use base::{colour::Colour, picture::Size, site_settings::Site};
use hydration_context::SsrSharedContext;
use leptos::{
    config::LeptosOptions,
    hydration::{AutoReload, HydrationScripts},
    nonce::{provide_nonce, use_nonce},
    prelude::*,
};

use super::{
    Notice, Preview,
    chrome::{Footer, Masthead},
};
use crate::{
    problem::Problem,
    request::{AppState, Bundle, Fields, Flash, NOT_TO_BE_CACHED, Reply, Visit, language, paths, t},
};

pub struct Document<'a> {
    pub bundle: &'a Bundle,
    /// None when even the visitor could not be looked up.
    pub visit: Option<&'a Visit>,
    pub title: String,
}

impl Visit {
    pub fn page<V: IntoView>(&self, title: impl ToString, content: impl FnOnce() -> V) -> Reply {
        let document = Document { bundle: self.bundle(), visit: Some(self), title: title.to_string() };
        Ok(document.render(content))
    }

    /// A page whose form shows `fields`, and which answers with the status of their problem.
    pub fn form<V: IntoView>(&self, title: impl ToString, fields: Fields, content: impl FnOnce() -> V) -> Reply {
        let status = fields.problem().map_or(StatusCode::OK, Problem::status_code);
        let retry_after = fields.problem().and_then(Problem::retry_after_header);
        let problem = fields.problem().cloned().map(axum::Extension);
        let page = self.page(title, || {
            provide_context(fields);
            content()
        });
        Ok((status, retry_after, problem, page?).into_response())
    }
}

impl AppState {
    /// A page that needs neither kv nor the database.
    pub fn page_without_visitor<V: IntoView>(&self, title: impl ToString, content: impl FnOnce() -> V) -> Response {
        Document { bundle: &self.bundle, visit: None, title: title.to_string() }.render(content)
    }

    /// The one kind of page that other sites may frame. It knows no visitor, runs no script and sends no form, so
    /// there is nothing in it to trick anyone into pressing.
    pub fn framed_page<V: IntoView>(&self, site: &Site, title: &str, content: impl FnOnce() -> V) -> Response {
        let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
        let (nonce, html) = owner.with(|| {
            provide_nonce();
            let head = head(&self.bundle, Some(site), title);
            let content = content().into_any();
            let page = view! {
                <!DOCTYPE html>
                <html lang=language::current().code() class="framed">
                    <head>{head} <meta name="robots" content="noindex" /> <base target="_top" /></head>
                    <body>
                        <main>{content}</main>
                    </body>
                </html>
            };
            (nonce_source(), page.to_html())
        });
        owner.unset_with_forced_cleanup();
        let policy = format!(
            "default-src 'none'; style-src 'self' {nonce}; img-src 'self'; form-action 'none'; base-uri 'none'"
        );
        ([(header::CONTENT_SECURITY_POLICY, policy)], Html(html)).into_response()
    }
}

impl Document<'_> {
    pub fn render<V: IntoView>(self, content: impl FnOnce() -> V) -> Response {
        let used_up =
            self.visit.and_then(|visit| visit.flash.as_ref()).map(|_| [(header::SET_COOKIE, Flash::used_up())]);
        let owner = Owner::new_root(Some(Arc::new(SsrSharedContext::new_islands())));
        let (policy, html) = owner.with(|| {
            provide_nonce();
            if let Some(viewer) = self.visit.and_then(Visit::viewer) {
                provide_context(viewer);
            }
            (content_security_policy(), self.view(content().into_any()).to_html())
        });
        owner.unset_with_forced_cleanup();
        let headers = [(header::CONTENT_SECURITY_POLICY, policy), (header::CACHE_CONTROL, NOT_TO_BE_CACHED.to_owned())];
        (headers, used_up, Html(html)).into_response()
    }

    fn view(self, content: AnyView) -> AnyView {
        let Bundle { folder, has_wasm } = *self.bundle;
        let options = LeptosOptions::builder().output_name("zaseki").site_pkg_dir(folder).build();
        let visit = self.visit.cloned();
        let head = head(self.bundle, self.visit.map(|visit| &visit.site), &self.title);
        let preview = use_context::<Preview>().zip(self.visit).map(|(preview, visit)| preview.view(visit));
        let flash = visit.as_ref().and_then(|visit| visit.flash.clone());
        let notice = flash.map(|Flash { tone, text }| view! { <Notice tone>{text}</Notice> });
        view! {
            <!DOCTYPE html>
            <html lang=language::current().code() class=has_wasm.then_some("has-wasm")>
                <head>
                    {head}
                    {preview}
                    <AutoReload options=options.clone() />
                    {has_wasm.then(|| view! { <HydrationScripts options islands=true /> })}
                </head>
                <body>
                    <a class="skip" href="#content">
                        {t!("skip-to-content")}
                    </a>
                    <Masthead visit=visit.clone() />
                    <main id="content">{notice} {content}</main>
                    {visit.map(|visit| view! { <Footer site=visit.site /> })}
                </body>
            </html>
        }
        .into_any()
    }
}

fn head(Bundle { folder, .. }: &Bundle, site: Option<&Site>, title: &str) -> AnyView {
    let title = site.map_or_else(|| title.to_owned(), |site| format!("{title} · {}", site.name));
    // After a child, Leptos would write a comment as a marker, and in a title a comment is text.
    let title = html_escape::encode_text(&title).into_owned();
    let logo = site.and_then(|site| site.logo.as_ref());
    let icon = match logo.filter(|logo| logo.width.abs_diff(logo.height) <= logo.height / 4) {
        Some(square) => paths::Picture(square.digest.clone(), Size::Small).into(),
        None => format!("/{folder}/icon.svg"),
    };
    let theme = site.map(|site| site.colour).filter(|&colour| colour != Colour::USUAL).map(|colour| {
        let (light, fill, dark) = (colour.on_light(), colour.fill_on_dark(), colour.on_dark());
        let tokens = format!(":root{{--curtain:light-dark({light},{fill});--accent:light-dark({light},{dark})}}");
        view! { <style nonce=use_nonce() inner_html=tokens></style> }
    });
    view! {
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title inner_html=title></title>
        <link rel="icon" href=icon />
        <link rel="stylesheet" href=format!("/{folder}/zaseki.css") />
        {theme}
    }
    .into_any()
}

fn nonce_source() -> String {
    use_nonce().map(|nonce| format!("'nonce-{nonce}'")).unwrap_or_default()
}

fn content_security_policy() -> String {
    let nonce = nonce_source();
    // `cargo leptos watch` reloads the page over a socket of its own.
    let reload = if std::env::var_os("LEPTOS_WATCH").is_some() { " ws:" } else { "" };
    format!(
        "default-src 'none'; script-src 'self' {nonce} 'wasm-unsafe-eval'; style-src 'self' {nonce}; \
         img-src 'self'; connect-src 'self'{reload}; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
}
