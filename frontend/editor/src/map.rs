//! The map that is drawn on, with its tools and what it says aloud.

use drafting::{Editor, Grain, Piece, Point, bounds};
use leptos::{ev, prelude::*};

use crate::{
    bench::{Bench, Tool, fill},
    controls::{button, choice, group, hint},
    figures, keys,
    pointer::{Gesture, Pointers, Stroke},
};

pub fn view(bench: Bench) -> AnyView {
    let words = &bench.setup.words.map;
    let tools = [Tool::Select, Tool::Draw, Tool::Pan, Tool::Picture].into_iter().zip(&words.tools);
    let grains = [Grain::Seat, Grain::Row, Grain::Zone].into_iter().zip(&words.grains);
    let [zoom_in, zoom_out, fit] = words.zoom.each_ref().map(String::as_str);
    let choices = vec![choice(&words.tool, bench.tool, tools), choice(&words.grain, bench.grain, grains)];
    let selecting = vec![
        button(&words.select_all, move || bench.select_all()),
        button(&words.select_none, move || bench.select([], Editor::select)),
    ];
    view! {
        <div class="map">
            {surface(bench)}
            <div class="map-tools">
                <p class="editor-readout" role="status">{move || readout(bench)}</p>
                <button aria-label=zoom_in on:click=move |_| bench.zoom(1.5)>"+"</button>
                <button aria-label=zoom_out on:click=move |_| bench.zoom(1.0 / 1.5)>"−"</button>
                <button on:click=move |_| bench.fit()>{fit}</button>
            </div>
        </div>
        {group("editor-fields", choices.into_iter().chain(selecting).collect())}
        <div id="editor-keys">{hint(&words.keys)}</div>
    }
    .into_any()
}

fn surface(bench: Bench) -> AnyView {
    let pointers = Pointers::new(bench);
    fit_to_width(bench);
    let viewed = move || {
        let camera = bench.camera.get();
        format!("translate({} {}) scale({})", camera.origin.x, camera.origin.y, camera.scale)
    };
    let dragged = move || {
        let stroke = pointers.stroke.get().filter(|stroke| stroke.gesture == Gesture::Move);
        let Point { x, y } = stroke.map(|stroke| stroke.to - stroke.from).unwrap_or_default();
        format!("translate({x} {y})")
    };
    let sketched = move || match pointers.stroke.get()? {
        Stroke { gesture: Gesture::Frame, from, to } => {
            Some(figures::rectangle("stroke", bounds([from, to].into_iter())))
        }
        Stroke { gesture: Gesture::Draw, from, to } => {
            Some(view! { <line class="stroke" x1=from.x y1=from.y x2=to.x y2=to.y /> }.into_any())
        }
        _ => None,
    };
    let cursor = move || {
        let (piece, margin) = (bench.cursor.get()?, Point { x: 0.6, y: 0.6 } * bench.draft(|draft| draft.pitch));
        let (low, high) = bench.draft(|draft| draft.frame([piece]))?;
        Some(figures::rectangle("cursor", (low - margin, high + margin)))
    };
    let layer = move |is_selected: bool| move || bench.editor.with(|editor| figures::layer(editor, is_selected));
    view! {
        <div
            class="editor-surface sketch"
            role="application"
            tabindex="0"
            aria-label=bench.setup.words.map.label.as_str()
            aria-describedby="editor-keys"
            node_ref=bench.map
            on:pointerdown=move |event| pointers.press(&event)
            on:pointermove=move |event| pointers.drag(&event)
            on:pointerup=move |event| pointers.release(&event)
            on:pointercancel=move |_| pointers.cancel()
            on:wheel=move |event| pointers.wheel(&event)
            on:keydown=move |event| keys::on_the_map(bench, &event)
        >
            {bench.picture.canvas(bench)}
            <svg aria-hidden="true">
                <g transform=viewed>
                    <g>{layer(false)}</g>
                    <g>{move || bench.draft(figures::labels)}</g>
                    <g class="selected" transform=dragged>{layer(true)}</g>
                    <g>{sketched}{cursor}</g>
                </g>
            </svg>
        </div>
    }
    .into_any()
}

/// At first, and when a phone is turned. Not for the height, which a keyboard on the screen changes.
fn fit_to_width(bench: Bench) {
    let fitted = StoredValue::new(0.0);
    let fit = move || {
        let width = bench.screen().1.x;
        if fitted.get_value() != width {
            fitted.set_value(width);
            bench.fit();
        }
    };
    request_animation_frame(fit);
    window_event_listener(ev::resize, move |_| fit());
}

/// What the cursor is on, and how much is selected.
fn readout(bench: Bench) -> String {
    let words = &bench.setup.words.map;
    bench.editor.with(|editor| {
        let (draft, cursor) = (editor.draft(), bench.cursor.get());
        let mut said = match cursor {
            None => vec![fill(&words.total, draft.seats.len())],
            Some(Piece::Area(index)) => vec![draft.areas[index].name.clone()],
            Some(Piece::Shape(index)) => {
                vec![draft.shapes[index].caption.as_ref().map_or(&words.shape, |caption| &caption.text).clone()]
            }
            Some(Piece::Seat(index)) => {
                let seat = &draft.seats[index];
                let mark = bench.setup.marks.iter().find(|(code, _)| Some(code) == seat.mark.as_ref());
                let states = [mark.map(|(_, name)| name), editor.is_sold(seat).then_some(&words.sold)];
                [bench.name(seat), seat.category.clone()]
                    .into_iter()
                    .chain(states.into_iter().flatten().cloned())
                    .collect()
            }
        };
        said.extend(cursor.filter(|piece| editor.selection().contains(piece)).map(|_| words.selected.clone()));
        format!("{} · {}", said.join(&words.comma), fill(&words.count, editor.selected_seats()))
    })
}
