//! A picture under the map, to draw over. On a canvas it needs no address, and never leaves the browser.

use drafting::{Point, page::MAX_PICTURE_MEGABYTES};
use leptos::{html::Canvas, prelude::*};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{CanvasRenderingContext2d, File, HtmlInputElement, ImageBitmap};

use crate::{
    bench::Bench,
    controls::{button, hint, labelled, slider},
};

/// In pixels. A phone refuses a much larger canvas.
const LONGEST_SIDE: f64 = 3000.0;

/// Its lengths are in seats.
#[derive(Clone, Copy, Default)]
pub struct Picture {
    canvas: NodeRef<Canvas>,
    /// None until one is shown.
    placed: RwSignal<Option<Placed>>,
    width: RwSignal<f64>,
    across: RwSignal<f64>,
    down: RwSignal<f64>,
    opacity: RwSignal<f64>,
}

#[derive(Clone, Copy)]
struct Placed {
    /// In the plan, before the sliders have moved it.
    middle: Point,
    pixels_wide: f64,
}

impl Picture {
    pub fn canvas(self, bench: Bench) -> AnyView {
        let transform = move || {
            let Some(Placed { middle, pixels_wide }) = self.placed.get() else { return "scale(0)".to_owned() };
            let (camera, pitch) = (bench.camera.get(), bench.draft(|draft| draft.pitch));
            let Point { x, y } = camera.on_screen(middle + Point { x: self.across.get(), y: self.down.get() } * pitch);
            let scale = self.width.get() * pitch * camera.scale / pixels_wide;
            format!("translate({x}px, {y}px) scale({scale}) translate(-50%, -50%)")
        };
        let opacity = move || self.opacity.get().to_string();
        view! { <canvas node_ref=self.canvas style:transform=transform style:opacity=opacity></canvas> }.into_any()
    }

    pub fn shift(self, step: Point) {
        self.placed.update(|placed| placed.iter_mut().for_each(|placed| placed.middle = placed.middle + step));
    }

    /// As wide as the part of the plan that is in view. None if it is too large, or no picture.
    async fn show(self, bench: Bench, file: File) -> Option<()> {
        let file = Some(file).filter(|file| file.size() <= f64::from(MAX_PICTURE_MEGABYTES << 20))?;
        let decoding = JsFuture::from(window().create_image_bitmap_with_blob(&file).ok()?);
        let bitmap: ImageBitmap = decoding.await.ok()?.unchecked_into();
        let size = Point { x: bitmap.width().into(), y: bitmap.height().into() };
        let size = size * (LONGEST_SIDE / size.x.max(size.y)).min(1.0);

        let canvas = self.canvas.get()?;
        canvas.set_width(size.x as u32);
        canvas.set_height(size.y as u32);
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.draw_image_with_image_bitmap_and_dw_and_dh(&bitmap, 0.0, 0.0, size.x, size.y).ok()?;
        bitmap.close();

        let (camera, (_, screen)) = (bench.camera.get(), bench.screen());
        self.placed.set(Some(Placed { middle: camera.in_plan(screen * 0.5), pixels_wide: size.x }));
        self.width.set(screen.x / camera.scale / bench.draft(|draft| draft.pitch));
        self.across.set(0.0);
        self.down.set(0.0);
        self.opacity.set(0.5);
        Some(())
    }
}

pub fn view(bench: Bench) -> Vec<AnyView> {
    let (words, picture) = (&bench.setup.words.trace, bench.picture);
    let choose = move |event: web_sys::Event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else { return };
        // Or choosing the same file again would be no change.
        input.set_value("");
        spawn_local(async move {
            let shown = picture.show(bench, file).await;
            bench.refusal.set(shown.is_none().then(|| words.unreadable.clone()));
        });
    };
    let [size, across, down, opacity] = &words.sliders;
    let controls = vec![
        slider(size, picture.width, 5.0, 150.0),
        slider(across, picture.across, -40.0, 40.0),
        slider(down, picture.down, -40.0, 40.0),
        slider(opacity, picture.opacity, 0.1, 1.0),
        button(&words.remove, move || picture.placed.set(None)),
    ];
    vec![
        labelled(&words.file, |id| {
            view! { <input id=id type="file" accept="image/jpeg,image/png,image/webp" on:change=choose /> }
        }),
        hint(&words.hint),
        view! { <div class="form" hidden=move || picture.placed.get().is_none()>{controls}</div> }.into_any(),
    ]
}
