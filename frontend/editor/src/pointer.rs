//! The mouse, a pen or fingers on the map. One does what the tool says, and two pan and zoom.

use drafting::{Edit, Editor, Piece, Point};
use leptos::prelude::*;
use web_sys::{MouseEvent, PointerEvent, WheelEvent};

use crate::bench::{Bench, Tool};

/// A press that strays no more pixels than this is a tap.
const SLOP: f64 = 6.0;
const MIDDLE_BUTTON: i16 = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    /// Until it strays.
    Tap,
    Frame,
    Move,
    Draw,
    Pan,
    Picture,
}

/// In the plan's units.
#[derive(Clone, Copy)]
pub struct Stroke {
    pub gesture: Gesture,
    pub from: Point,
    pub to: Point,
}

#[derive(Clone, Copy)]
pub struct Pointers {
    bench: Bench,
    /// Each with its id, and where it last was on the map.
    down: StoredValue<Vec<(i32, Point)>>,
    pub stroke: RwSignal<Option<Stroke>>,
}

impl Pointers {
    pub fn new(bench: Bench) -> Self {
        Self { bench, down: StoredValue::new(Vec::new()), stroke: RwSignal::new(None) }
    }

    pub fn press(self, event: &PointerEvent) {
        let Some(map) = self.bench.map.get().filter(|_| event.button() <= MIDDLE_BUTTON) else { return };
        _ = map.set_pointer_capture(event.pointer_id());
        if event.is_primary() {
            self.cancel();
        }
        let pixel = self.pixel(event);
        self.down.update_value(|down| down.push((event.pointer_id(), pixel)));

        let from = self.bench.camera.get().in_plan(pixel);
        let gesture = if event.button() == MIDDLE_BUTTON { Gesture::Pan } else { Gesture::Tap };
        self.stroke.set(event.is_primary().then_some(Stroke { gesture, from, to: from }));
    }

    pub fn drag(self, event: &PointerEvent) {
        let (down, camera) = (self.down.get_value(), self.bench.camera.get());
        let Some(index) = down.iter().position(|&(id, _)| id == event.pointer_id()) else { return };
        let (was, now) = (down[index].1, self.pixel(event));

        if let [_, _] = down[..] {
            let other = down[1 - index].1;
            self.bench.camera.update(|camera| {
                camera.zoom(now.distance(other).max(1.0) / was.distance(other).max(1.0), was.midpoint(other));
                camera.pan((now - was) * 0.5);
            });
        } else if let Some(stroke) = self.stroke.get() {
            let gesture = match stroke.gesture {
                Gesture::Tap if now.distance(was) <= SLOP => return,
                Gesture::Tap => self.dragging_from(stroke.from),
                gesture => gesture,
            };
            match gesture {
                Gesture::Pan => self.bench.camera.update(|camera| camera.pan(now - was)),
                Gesture::Picture => self.bench.picture.shift(camera.in_plan(now) - camera.in_plan(was)),
                _ => {}
            }
            let (from, to) = (stroke.from, camera.in_plan(now));
            let keeps_straight = event.shift_key() && matches!(gesture, Gesture::Move | Gesture::Draw);
            let to = match keeps_straight {
                true if (to.x - from.x).abs() > (to.y - from.y).abs() => Point { y: from.y, ..to },
                true => Point { x: from.x, ..to },
                false => to,
            };
            self.stroke.set(Some(Stroke { gesture, from, to }));
        }
        self.down.update_value(|down| down[index].1 = now);
    }

    pub fn release(self, event: &PointerEvent) {
        self.down.update_value(|down| down.retain(|&(id, _)| id != event.pointer_id()));
        let (bench, Some(Stroke { gesture, from, to })) = (self.bench, self.stroke.get()) else { return };
        self.stroke.set(None);
        // A finger has no Shift key.
        let adds = event.shift_key() || event.ctrl_key() || event.meta_key() || event.pointer_type() == "touch";
        match gesture {
            Gesture::Tap => {
                let piece = self.piece_at(from);
                bench.cursor.set(piece);
                bench.select(piece, if adds && piece.is_some() { Editor::toggle } else { Editor::select });
            }
            Gesture::Frame => {
                let pieces = bench.draft(|draft| draft.pieces_between(from, to));
                bench.select(pieces, if adds { Editor::select_too } else { Editor::select });
            }
            Gesture::Move => bench.apply(Edit::Move(to - from)),
            Gesture::Draw => {
                bench.rows.send(bench, |zone, first_row| Edit::DrawRow { zone, first_row, from, to });
            }
            Gesture::Pan | Gesture::Picture => {}
        }
    }

    pub fn cancel(self) {
        self.down.set_value(Vec::new());
        self.stroke.set(None);
    }

    /// With Ctrl, which is also how a trackpad reports a pinch. The wheel alone scrolls the page.
    pub fn wheel(self, event: &WheelEvent) {
        if event.ctrl_key() {
            event.prevent_default();
            let (factor, about) = ((-event.delta_y().clamp(-25.0, 25.0) / 100.0).exp(), self.pixel(event));
            self.bench.camera.update(|camera| camera.zoom(factor, about));
        }
    }

    fn dragging_from(self, point: Point) -> Gesture {
        let is_selected = |piece| self.bench.editor.with(|editor| editor.selection().contains(&piece));
        match self.bench.tool.get() {
            Tool::Select if self.piece_at(point).is_some_and(is_selected) => Gesture::Move,
            Tool::Select => Gesture::Frame,
            Tool::Draw => Gesture::Draw,
            Tool::Pan => Gesture::Pan,
            Tool::Picture => Gesture::Picture,
        }
    }

    fn pixel(self, event: &MouseEvent) -> Point {
        Point { x: event.client_x().into(), y: event.client_y().into() } - self.bench.screen().0
    }

    fn piece_at(self, point: Point) -> Option<Piece> {
        self.bench.draft(|draft| draft.piece_at(point, self.bench.camera.get().reach()))
    }
}
