//! Sending a form without leaving the page.

use gloo_net::http::Request;
use web_sys::{AbortSignal, Document, DomParser, Element, FormData, HtmlFormElement, SupportedType, UrlSearchParams};

/// The page that answers a form.
pub struct Answer {
    pub address: String,
    pub is_ok: bool,
    page: Document,
}

impl Answer {
    /// The inside of the element `id`.
    pub fn part(&self, id: &str) -> Option<String> {
        Some(self.element(id)?.inner_html())
    }

    pub fn element(&self, id: &str) -> Option<Element> {
        self.page.get_element_by_id(id)
    }
}

/// Posts `form`, with `extra` before its fields. None if no answer came before `give_up`.
/// The fields are read at once, so the form may be cleared or replaced before the answer.
pub fn post(
    form: &HtmlFormElement,
    extra: &str,
    give_up: Option<&AbortSignal>,
) -> impl Future<Output = Option<Answer>> + use<> {
    let request = Request::post(&form.action()).header("content-type", "application/x-www-form-urlencoded");
    let request = fields(form).and_then(|fields| request.abort_signal(give_up).body(format!("{extra}&{fields}")).ok());
    async move {
        let response = request?.send().await.ok()?;
        Some(Answer { address: response.url(), is_ok: response.ok(), page: parse(&response.text().await.ok()?)? })
    }
}

/// Posts `form`, and returns the inside of the element `id` on the page that answers.
pub fn fetch_part(
    form: &HtmlFormElement,
    extra: &str,
    id: &'static str,
) -> impl Future<Output = Option<String>> + use<> {
    let answer = post(form, extra, None);
    async move { answer.await?.part(id) }
}

pub fn parse(html: &str) -> Option<Document> {
    DomParser::new().ok()?.parse_from_string(html, SupportedType::TextHtml).ok()
}

pub fn fields(form: &HtmlFormElement) -> Option<String> {
    let fields = UrlSearchParams::new_with_str_sequence_sequence(&FormData::new_with_form(form).ok()?.into()).ok()?;
    Some(fields.to_string().into())
}
