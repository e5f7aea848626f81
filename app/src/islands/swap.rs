//! Sending a form without leaving the page.

use gloo_net::http::Request;
use web_sys::{Document, DomParser, FormData, HtmlFormElement, SupportedType, UrlSearchParams};

/// Posts `form`, with `extra` before its fields, and returns the inside of the element `id` on the
/// page that answers. None if no such page came.
/// The fields are read at once, so the form may be cleared or replaced before the answer.
pub fn fetch_part(
    form: &HtmlFormElement,
    extra: &str,
    id: &'static str,
) -> impl Future<Output = Option<String>> + use<> {
    let request = request(form, extra);
    async move {
        let html = request?.send().await.ok()?.text().await.ok()?;
        Some(parse(&html)?.get_element_by_id(id)?.inner_html())
    }
}

pub fn parse(html: &str) -> Option<Document> {
    DomParser::new().ok()?.parse_from_string(html, SupportedType::TextHtml).ok()
}

fn request(form: &HtmlFormElement, extra: &str) -> Option<Request> {
    let fields = UrlSearchParams::new_with_str_sequence_sequence(&FormData::new_with_form(form).ok()?.into()).ok()?;
    let request = Request::post(&form.action()).header("content-type", "application/x-www-form-urlencoded");
    request.body(format!("{extra}&{}", String::from(fields.to_string()))).ok()
}
