//! The wasm entry point. Linking `app` exports its islands, which the page then wakes one by one.

use app as _;

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_islands();
}
