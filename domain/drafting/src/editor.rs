//! A draft with its selection and its history. An edit is made whole or not at all.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    mem,
};

use crate::{Draft, Edit, MAX_DRAFT_SEATS, Refusal, Seat, Selection, draft::seats_among, edit::Outcome};

const STEPS_KEPT: usize = 100;

pub struct Editor {
    draft: Draft,
    selection: Selection,
    past: VecDeque<(Draft, Selection)>,
    undone: Vec<(Draft, Selection)>,
    /// By id, as the hall has them.
    sold: BTreeMap<i64, Seat>,
    palette: Vec<String>,
}

impl Editor {
    /// `sold` are the ids of the seats that must stay as they are called. New categories take colours from `palette`.
    pub fn new(draft: Draft, sold: &BTreeSet<i64>, palette: Vec<String>) -> Self {
        let sold = draft.seats.iter().filter_map(|seat| Some((seat.was.filter(|id| sold.contains(id))?, seat.clone())));
        let sold = sold.collect();
        Self { draft, selection: Selection::new(), past: VecDeque::new(), undone: Vec::new(), sold, palette }
    }

    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    pub fn selected_seats(&self) -> usize {
        seats_among(self.selection.iter().copied()).count()
    }

    pub fn is_sold(&self, seat: &Seat) -> bool {
        seat.was.is_some_and(|id| self.sold.contains_key(&id))
    }

    pub fn select(&mut self, pieces: Selection) {
        self.selection = pieces;
    }

    pub fn select_too(&mut self, pieces: Selection) {
        self.selection.extend(pieces);
    }

    /// Selects them, unless all are selected already.
    pub fn toggle(&mut self, pieces: Selection) {
        if pieces.is_subset(&self.selection) {
            self.selection.retain(|piece| !pieces.contains(piece));
        } else {
            self.select_too(pieces);
        }
    }

    pub fn apply(&mut self, edit: Edit) -> Outcome {
        let mut draft = self.draft.clone();
        let selection = edit.apply(&mut draft, &self.selection)?;
        self.check(&draft)?;
        draft.color_in(&self.palette);
        self.step_to(draft, selection);
        Ok(())
    }

    /// Puts another draft in this one's place, as a step that can be undone.
    pub fn replace(&mut self, draft: Draft) {
        self.step_to(draft, Selection::new());
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        if let Some(earlier) = self.past.pop_back() {
            let left = self.swap(earlier);
            self.undone.push(left);
        }
    }

    pub fn redo(&mut self) {
        if let Some(later) = self.undone.pop() {
            let left = self.swap(later);
            self.past.push_back(left);
        }
    }

    fn check(&self, draft: &Draft) -> Outcome {
        if draft.seats.len() > MAX_DRAFT_SEATS {
            return Err(Refusal::TooManySeats);
        }
        let kept: BTreeSet<_> = draft.seats.iter().map(|seat| (seat.was, seat.name())).collect();
        // In a draft that was left unsaved, a seat may have been renumbered before it was sold. That must be mended.
        let is_as_sold = |seat: &Seat| seat.was.and_then(|id| self.sold.get(&id)).map(Seat::name) == Some(seat.name());
        let is_lost = |seat: &&Seat| is_as_sold(seat) && !kept.contains(&(seat.was, seat.name()));
        if let Some(seat) = self.draft.seats.iter().find(is_lost) {
            return Err(Refusal::Sold(seat.clone().into()));
        }
        let mut names = BTreeSet::new();
        let twin = draft.seats.iter().find(|seat| !names.insert(seat.name()));
        twin.map_or(Ok(()), |seat| Err(Refusal::Twice(seat.clone().into())))
    }

    fn step_to(&mut self, draft: Draft, selection: Selection) {
        if draft != self.draft {
            let left = self.swap((draft, selection));
            self.past.push_back(left);
            self.past.drain(..self.past.len().saturating_sub(STEPS_KEPT));
            self.undone.clear();
        }
    }

    fn swap(&mut self, (draft, selection): (Draft, Selection)) -> (Draft, Selection) {
        (mem::replace(&mut self.draft, draft), mem::replace(&mut self.selection, selection))
    }
}
