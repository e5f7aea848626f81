//! A QR code on a page.

pub use base::qr::QrImage;
use leptos::prelude::*;

#[component]
pub fn Qr(text: String, #[prop(into)] label: String) -> impl IntoView {
    QrImage::of(&text)
        .ok()
        .map(|image| view! { <div class="qr" role="img" aria-label=label inner_html=image.svg()></div> })
}
