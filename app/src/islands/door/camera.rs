//! Reading QR codes from the phone's back camera. Decoding is ours, because Safari has no detector.

use leptos::prelude::{document, window};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    CanvasRenderingContext2d, HtmlCanvasElement, HtmlVideoElement, MediaStream, MediaStreamConstraints,
    MediaStreamTrack, js_sys::JSON,
};

/// Frames are scaled to this width: enough for a ticket at arm's length, and quick to search.
const WIDTH: u32 = 480;

pub async fn start(video: &HtmlVideoElement) -> Result<(), JsValue> {
    let constraints = MediaStreamConstraints::new();
    constraints.set_video(&JSON::parse(r#"{"facingMode":"environment"}"#)?);
    let asking = window().navigator().media_devices()?.get_user_media_with_constraints(&constraints)?;
    let stream: MediaStream = JsFuture::from(asking).await?.dyn_into()?;
    video.set_src_object(Some(&stream));
    video.set_muted(true);
    video.play().map(drop)
}

pub fn stop(video: &HtmlVideoElement) {
    for track in video.src_object().iter().flat_map(|stream| stream.get_tracks()) {
        track.unchecked_into::<MediaStreamTrack>().stop();
    }
}

pub fn read_code(video: &HtmlVideoElement) -> Option<String> {
    let height = (WIDTH * video.video_height()).checked_div(video.video_width())?;
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.dyn_into().ok()?;
    canvas.set_width(WIDTH);
    canvas.set_height(height);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.dyn_into().ok()?;
    context.draw_image_with_html_video_element_and_dw_and_dh(video, 0.0, 0.0, WIDTH.into(), height.into()).ok()?;
    let pixels = context.get_image_data(0.0, 0.0, WIDTH.into(), height.into()).ok()?.data();

    let green = |x: usize, y: usize| pixels[4 * (y * WIDTH as usize + x) + 1];
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(WIDTH as usize, height as usize, green);
    image.detect_grids().iter().find_map(|grid| Some(grid.decode().ok()?.1))
}
