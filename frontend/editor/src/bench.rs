//! The state that all parts of the view share.

use drafting::{
    Camera, Draft, Edit, Editor, Grain, Piece, Point, Refusal, Seat, Selection,
    page::{BLANK, SEAT_BLANKS, Setup},
};
use leptos::{html::Div, prelude::*};

use crate::{
    keeping,
    panels::{Picture, RowsForm},
};

/// What dragging on the map does.
#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Draw,
    Pan,
    Picture,
}

#[derive(Clone, Copy)]
pub struct Bench {
    pub setup: &'static Setup,
    pub editor: RwSignal<Editor>,
    pub map: NodeRef<Div>,
    pub camera: RwSignal<Camera>,
    /// Where the arrow keys go on from.
    pub cursor: RwSignal<Option<Piece>>,
    pub tool: RwSignal<Tool>,
    pub grain: RwSignal<Grain>,
    /// How far a button or a key moves the selection, in seats.
    pub step: RwSignal<f64>,
    pub rows: RowsForm,
    pub picture: Picture,
    pub refusal: RwSignal<Option<String>>,
}

impl Bench {
    pub fn new(setup: &'static Setup) -> Self {
        let palette = setup.colors.iter().map(|(color, _)| color.clone()).collect();
        Self {
            setup,
            editor: RwSignal::new(Editor::new(setup.draft.clone(), &setup.sold, palette)),
            map: NodeRef::new(),
            camera: RwSignal::new(whole(&setup.draft, Point::default())),
            cursor: RwSignal::new(None),
            tool: RwSignal::new(Tool::Select),
            grain: RwSignal::new(Grain::Seat),
            step: RwSignal::new(0.5),
            rows: RowsForm::new(setup),
            picture: Picture::default(),
            refusal: RwSignal::new(None),
        }
    }

    pub fn draft<T>(self, read: impl FnOnce(&Draft) -> T) -> T {
        self.editor.with(|editor| read(editor.draft()))
    }

    /// For whatever may change the draft.
    pub fn change(self, change: impl FnOnce(&mut Editor)) {
        self.refusal.set(None);
        let counts = || self.draft(|draft| [draft.seats.len(), draft.areas.len(), draft.shapes.len()]);
        let before = counts();
        self.editor.update(change);
        // The cursor is an index, which may now mean another piece or none.
        if counts() != before {
            self.cursor.set(None);
        }
        keeping::keep(self);
    }

    /// Whether it was done. A fault is one in what was typed for the edit.
    pub fn attempt(self, edit: Result<Edit, String>) -> bool {
        let outcome = edit.and_then(|edit| {
            let mut outcome = Ok(());
            self.change(|editor| outcome = editor.apply(edit));
            outcome.map_err(|refusal| self.explain(refusal))
        });
        let is_done = outcome.is_ok();
        self.refusal.set(outcome.err());
        is_done
    }

    pub fn apply(self, edit: Edit) {
        self.attempt(Ok(edit));
    }

    /// For an edit that adds something, perhaps out of sight.
    pub fn add(self, edit: Edit) {
        if self.attempt(Ok(edit)) {
            self.fit();
        }
    }

    pub fn nudge(self, direction: Point) {
        self.apply(Edit::Move(direction * self.step.get() * self.draft(|draft| draft.pitch)));
    }

    /// `how` is given `pieces` with the rest of their rows or zones, if those are being selected.
    pub fn select(self, pieces: impl IntoIterator<Item = Piece>, how: fn(&mut Editor, Selection)) {
        let pieces = self.draft(|draft| draft.widened(pieces.into_iter().collect(), self.grain.get()));
        self.refusal.set(None);
        self.editor.update(|editor| how(editor, pieces));
    }

    pub fn select_all(self) {
        self.select(self.draft(Draft::pieces), Editor::select);
    }

    /// The map's corner in the window, and its size.
    pub fn screen(self) -> (Point, Point) {
        let place = self.map.get_untracked().map(|map| map.get_bounding_client_rect());
        place.map(|it| (Point { x: it.x(), y: it.y() }, Point { x: it.width(), y: it.height() })).unwrap_or_default()
    }

    pub fn fit(self) {
        self.camera.set(self.editor.with_untracked(|editor| whole(editor.draft(), self.screen().1)));
    }

    /// About the selection, which is brought into view.
    pub fn zoom(self, factor: f64) {
        let selected = self.editor.with(|editor| editor.draft().frame(editor.selection().iter().copied()));
        let (_, size) = self.screen();
        self.camera.update(|camera| {
            camera.zoom(factor, size * 0.5);
            if let Some((low, high)) = selected {
                camera.reveal(low.midpoint(high), size);
            }
        });
    }

    pub fn name(self, seat: &Seat) -> String {
        let parts = [&seat.zone, seat.row.trim_end_matches('列'), seat.number.trim_end_matches('番')];
        let blanks = SEAT_BLANKS.into_iter().zip(parts);
        blanks.fold(self.setup.words.map.seat.clone(), |name, (blank, part)| name.replacen(blank, part, 1))
    }

    fn explain(self, refusal: Refusal) -> String {
        let words = &self.setup.words.refusals;
        match refusal {
            Refusal::NothingSelected => words.nothing_selected.clone(),
            Refusal::Unnamed => words.unnamed.clone(),
            Refusal::Sold(seat) => fill(&words.sold, self.name(&seat)),
            Refusal::Twice(seat) => fill(&words.twice, self.name(&seat)),
            Refusal::TooManySeats => words.too_many_seats.clone(),
            Refusal::NoSeries => words.no_series.clone(),
            Refusal::AreaStays => words.area_stays.clone(),
            Refusal::Zone(zone, fault) => fill(&words.faults[fault as usize], zone),
        }
    }
}

pub fn fill(words: &str, value: impl ToString) -> String {
    words.replacen(BLANK, &value.to_string(), 1)
}

/// With room to draw in, while there are few rows.
fn whole(draft: &Draft, screen: Point) -> Camera {
    let (low, high) = draft.frame(draft.pieces()).unwrap_or_default();
    Camera::fitting((low, Point { y: high.y.max(low.y + 12.0 * draft.pitch), ..high }), draft.pitch, screen)
}
