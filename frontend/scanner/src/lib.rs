//! The door's QR decoder. It is ours, because Safari has no detector.

/// The first code in a picture, which is given as a canvas gives it: four bytes a pixel.
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn decode(pixels: &[u8], width: usize) -> Option<String> {
    let green = |x: usize, y: usize| pixels[4 * (y * width + x) + 1];
    let mut image = rqrr::PreparedImage::prepare_from_greyscale(width, pixels.len().checked_div(4 * width)?, green);
    image.detect_grids().iter().find_map(|grid| Some(grid.decode().ok()?.1))
}
