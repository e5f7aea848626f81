//! The snippet that puts a show's dates on the theatre's own site.

use html_escape::encode_double_quoted_attribute;
use leptos::prelude::*;
use ticketing::programme::Show;

use crate::{
    components::CopyButton,
    request::{Visit, WithParam, paths, public_url, t},
};

pub fn snippet(visit: &Visit, show: &Show) -> AnyView {
    // The theatre's site is in the theatre's language, whatever this member of staff reads.
    let language = visit.site.language;
    let path = paths::Embed(show.id).with_param("lang", language.code());
    let text = format!(
        r#"<iframe src="{}" title="{}" width="100%" height="560" style="max-width:640px;border:0"></iframe>"#,
        public_url(visit.links(), &path),
        encode_double_quoted_attribute(show.title.get(language)),
    );
    let code = text.clone();
    view! {
        <section class="card form">
            <h2>{t!("embed-title")}</h2>
            <p class="hint">{t!("embed-hint")}</p>
            <code class="snippet">{code}</code>
            <div class="actions">
                <CopyButton text />
                <a href=path>{t!("embed-preview")}</a>
            </div>
        </section>
    }
    .into_any()
}
