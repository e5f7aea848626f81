//! The wasm entry point. Linking `app` exports its islands, which the page then wakes one by one.

#[wasm_bindgen::prelude::wasm_bindgen]
pub fn hydrate() {
    leptos::mount::hydrate_islands();
    app::islands::keep_enter_for_composition();
    app::islands::look_after_door();
}
