//! All that the editor says.

use drafting::{Fault, MAX_DRAFT_SEATS, page::*};
use ticketing::halls::blueprint;

use crate::request::{say, t};

pub fn all() -> Words {
    Words {
        bar: BarWords {
            undo: t!("editor-undo"),
            redo: t!("editor-redo"),
            save: t!("editor-check-and-save"),
            review: t!("plan-check"),
            go_on: t!("editor-go-on"),
            no_answer: t!("editor-no-answer"),
            restored: t!("editor-restored"),
            restored_but_stale: t!("editor-restored-but-stale"),
            discard: t!("editor-discard"),
        },
        map: map(),
        tabs: [t!("editor-add"), t!("editor-arrange"), t!("editor-number"), t!("editor-paint"), t!("editor-trace")],
        add: add(),
        arrange: arrange(),
        name: NameWords {
            zone: t!("editor-new-zone"),
            set_zone: t!("editor-set-zone"),
            first_row: t!("editor-front-label"),
            label_rows: t!("editor-label-rows"),
            numbering: t!("editor-new-numbering"),
            first_number: t!("editor-first-number"),
            renumber: t!("editor-renumber"),
            hint: t!("editor-number-hint"),
        },
        paint: PaintWords {
            category: t!("editor-new-category"),
            color: t!("editor-colour"),
            automatic: t!("colour-automatic"),
            paint: t!("set-category"),
            hint: t!("hall-categories-are-a-start"),
            no_mark: t!("no-mark"),
        },
        trace: TraceWords {
            file: t!("editor-picture"),
            hint: t!("editor-picture-hint", max = MAX_PICTURE_MEGABYTES),
            sliders: [t!("editor-size"), t!("editor-across"), t!("editor-down"), t!("editor-opacity")],
            remove: t!("editor-remove-picture"),
            unreadable: t!("editor-picture-unreadable", max = MAX_PICTURE_MEGABYTES),
        },
        refusals: refusals(),
    }
}

fn map() -> MapWords {
    let [zone, row, number] = SEAT_BLANKS;
    MapWords {
        label: t!("map-label"),
        tool: t!("editor-tool"),
        tools: [t!("editor-selects"), t!("editor-draws"), t!("editor-pans"), t!("editor-moves-picture")],
        grain: t!("editor-grain"),
        grains: [t!("editor-by-seat"), t!("editor-by-row"), t!("editor-by-zone")],
        zoom: [t!("map-zoom-in"), t!("map-zoom-out"), t!("map-fit")],
        select_all: t!("editor-select-all"),
        select_none: t!("editor-select-none"),
        keys: t!("editor-keys"),
        total: t!("editor-total", seats = BLANK),
        count: t!("editor-selected-count", seats = BLANK),
        seat: t!("seat", zone, row, number),
        shape: t!("editor-shape"),
        comma: t!("seat-words", first = "", then = ""),
        sold: t!("seat-is-sold"),
        selected: t!("editor-is-selected"),
    }
}

fn add() -> AddWords {
    AddWords {
        zone: t!("zone-name"),
        usual_zone: t!("zone-usual-first"),
        category: t!("plan-category"),
        usual_category: t!("unnamed-category"),
        rows: t!("zone-rows"),
        seats: t!("zone-front-seats"),
        widening: t!("zone-widening"),
        aisles: t!("zone-aisles"),
        curve: t!("zone-curve"),
        first_row: t!("editor-first-row"),
        numbering: t!("zone-numbering"),
        numberings: [
            t!("numbered-from-left"),
            t!("numbered-from-right"),
            t!("numbered-odd-left"),
            t!("numbered-odd-right"),
        ],
        hint: t!("editor-add-hint", max = MAX_DRAFT_SEATS),
        add_rows: t!("editor-add-rows"),
        text: t!("editor-text"),
        add_box: t!("editor-add-box"),
        add_words: t!("editor-add-words"),
    }
}

fn arrange() -> ArrangeWords {
    ArrangeWords {
        step: t!("editor-step"),
        steps: [t!("editor-step-seat"), t!("editor-step-half"), t!("editor-step-fine")],
        moves: [t!("editor-left"), t!("editor-right"), t!("editor-forward"), t!("editor-backward")],
        reshapes: [
            t!("editor-turn-left"),
            t!("editor-turn-right"),
            t!("editor-curve-more"),
            t!("editor-curve-less"),
            t!("editor-wider"),
            t!("editor-narrower"),
            t!("editor-deeper"),
            t!("editor-shallower"),
        ],
        aisle: t!("editor-open-aisle"),
        copy_behind: t!("editor-copy-behind"),
        copy_across: t!("editor-copy-across"),
        delete: t!("editor-delete"),
    }
}

fn refusals() -> RefusalWords {
    let faults = [Fault::TooManyAisles, Fault::Empty, Fault::AisleOutside, Fault::TooCurved, Fault::PastIroha];
    RefusalWords {
        nothing_selected: t!("select-seats-first"),
        unnamed: t!("editor-unnamed"),
        sold: t!("editor-sold-seat-stays", place = BLANK),
        twice: t!("editor-seat-twice", place = BLANK),
        too_many_seats: t!("editor-too-many-seats", max = MAX_DRAFT_SEATS),
        no_series: t!("editor-no-series"),
        area_stays: t!("editor-area-stays"),
        not_a_number: t!("editor-not-a-number", text = BLANK),
        faults: faults.map(|fault| say(blueprint::explain(fault, BLANK))),
    }
}
