//! Reading QR codes from the phone's back camera. The decoder is fetched when the camera starts.

use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue, prelude::wasm_bindgen};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, HtmlVideoElement, MediaStream, MediaStreamConstraints,
    MediaStreamTrack,
    js_sys::{JSON, Promise},
};

/// Frames are scaled to this width: enough for a ticket at arm's length, and quick to search.
const WIDTH: u32 = 480;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = "import")]
    fn import(url: &str) -> Promise;

    /// The module that is built from `frontend/scanner`.
    pub type Decoder;
    #[wasm_bindgen(method, js_name = "default")]
    fn load(this: &Decoder, options: &JsValue) -> Promise;
    #[wasm_bindgen(method, catch)]
    fn decode(this: &Decoder, pixels: &[u8], width: u32) -> Result<Option<String>, JsValue>;
}

/// `bundle` is the folder that the page's own wasm came from.
pub async fn start(video: &HtmlVideoElement, bundle: &str) -> Result<Decoder, JsValue> {
    let decoder: Decoder = JsFuture::from(import(&format!("/{bundle}/scanner.js"))).await?.unchecked_into();
    JsFuture::from(decoder.load(&JSON::parse(&format!(r#"{{"module_or_path":"/{bundle}/scanner.wasm"}}"#))?)).await?;

    let constraints = MediaStreamConstraints::new();
    constraints.set_video(&JSON::parse(r#"{"facingMode":"environment"}"#)?);
    let asking = window().navigator().media_devices()?.get_user_media_with_constraints(&constraints)?;
    let stream: MediaStream = JsFuture::from(asking).await?.dyn_into()?;
    video.set_src_object(Some(&stream));
    video.set_muted(true);
    video.play().map(|_| decoder)
}

pub fn stop(video: &HtmlVideoElement) {
    for track in video.src_object().iter().flat_map(|stream| stream.get_tracks()) {
        track.unchecked_into::<MediaStreamTrack>().stop();
    }
}

pub fn read_code(video: &HtmlVideoElement, decoder: &Decoder) -> Option<String> {
    let height = (WIDTH * video.video_height()).checked_div(video.video_width())?;
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.dyn_into().ok()?;
    canvas.set_width(WIDTH);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    context.draw_image_with_html_video_element_and_dw_and_dh(video, 0.0, 0.0, WIDTH.into(), height.into()).ok()?;
    decoder.decode(&context.get_image_data(0.0, 0.0, WIDTH.into(), height.into()).ok()?.data(), WIDTH).ok()?
}
