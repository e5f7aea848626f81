//! The editor, used as staff would use it.

use crate::*;

fn zone(name: &str, rows: u16, seats_per_row: u16) -> Zone {
    Zone { name: name.into(), category: "S".into(), rows, seats_per_row, ..Zone::default() }
}

fn add(zone: Zone, first_row: &str) -> Edit {
    Edit::AddRows { zone, first_row: first_row.into() }
}

/// A saved hall of two rows of three, in which B2 is sold.
fn hall() -> Editor {
    let mut draft = Draft::bare("STAGE".into());
    add(zone("Stalls", 2, 3), "").apply(&mut draft, &Selection::new()).unwrap();
    draft.seats.iter_mut().zip(0..).for_each(|(seat, id)| seat.was = Some(id));
    draft.categories[0].color = "red".into();
    Editor::new(draft, &[4].into(), vec!["red".into(), "gold".into()])
}

fn on(editor: &mut Editor, seats: &[usize], edit: Edit) -> Result<(), Refusal> {
    editor.select(seats.iter().copied().map(Piece::Seat).collect());
    editor.apply(edit)
}

/// As they stand: from the front, and from the left.
fn names(editor: &Editor) -> String {
    let draft = editor.draft();
    let seats = draft.rows(draft.pieces()).concat().into_iter().map(|seat| &draft.seats[seat]);
    Vec::from_iter(seats.map(|seat| format!("{}{}", seat.row, seat.number))).join(" ")
}

fn at(editor: &Editor, seat: usize) -> Point {
    editor.draft().seats[seat].at
}

#[test]
fn a_sold_seat_can_be_moved_and_painted_but_not_deleted_or_renamed() {
    let mut editor = hall();
    let (before, sold) = (editor.draft().clone(), Err(Refusal::Sold(editor.draft().seats[4].clone().into())));
    for edit in [
        Edit::Delete,
        Edit::SetZone("Pit".into()),
        Edit::LabelRows { first_row: "X".into() },
        Edit::Renumber { numbering: Numbering::LeftToRight, first: 7 },
    ] {
        assert_eq!(on(&mut editor, &[0, 3, 4, 5], edit), sold);
    }
    assert!(*editor.draft() == before && !editor.can_undo());

    on(&mut editor, &[4], Edit::Move(Point { x: 5.0, y: 0.0 })).unwrap();
    editor.apply(Edit::Paint { category: " Ａ ".into(), color: None }).unwrap();
    let seat = &editor.draft().seats[4];
    assert_eq!((seat.was, seat.at.x, editor.draft().color_of(&seat.category)), (Some(4), 5.0, "gold"));
    assert_eq!(seat.category, "A");

    let mut left_unsaved = before.clone();
    left_unsaved.seats[4].number = "9".into();
    editor.replace(left_unsaved);
    on(&mut editor, &[4], Edit::Renumber { numbering: Numbering::LeftToRight, first: 2 }).unwrap();
    assert_eq!((editor.apply(Edit::Delete), editor.draft()), (sold, &before));
}

#[test]
fn a_renumbered_seat_stays_the_same_seat_and_no_name_is_given_twice() {
    let mut editor = hall();
    on(&mut editor, &[0, 1, 2], Edit::Renumber { numbering: Numbering::RightToLeft, first: 5 }).unwrap();
    editor.apply(Edit::LabelRows { first_row: "Pit".into() }).unwrap();
    assert_eq!((names(&editor).as_str(), editor.draft().seats[0].was), ("Pit7 Pit6 Pit5 B1 B2 B3", Some(0)));

    let clash = on(&mut editor, &[3], Edit::Renumber { numbering: Numbering::LeftToRight, first: 3 });
    assert!(matches!(clash, Err(Refusal::Twice(seat)) if seat.number == "3"));
    assert_eq!(on(&mut editor, &[0, 3], Edit::LabelRows { first_row: "Box".into() }), Err(Refusal::NoSeries));
}

#[test]
fn new_rows_and_copies_take_the_names_that_are_free_and_are_not_sold() {
    let mut editor = hall();
    on(&mut editor, &[3, 4], Edit::CopyBehind).unwrap();
    editor.apply(Edit::Move(Point { x: -100.0, y: 0.0 })).unwrap();
    editor.apply(Edit::CopyAcross).unwrap();
    editor.apply(add(zone("Ｓtalls", 1, 1), "")).unwrap();
    editor.apply(add(zone("Balcony", 2, 1), "ろ")).unwrap();

    assert_eq!(names(&editor), "A1 A2 A3 B1 B2 B3 C1 C2 C3 C4 D1 ろ1 は1");
    assert_eq!([6, 7, 8, 9].map(|seat| at(&editor, seat).x), [-130.0, -100.0, 100.0, 130.0]);
    assert_eq!(on(&mut editor, &[7], Edit::Delete), Ok(()));
    assert_eq!(editor.apply(add(zone("Gods", 2, 1), "す")), Err(Refusal::Zone("Gods".into(), Fault::PastIroha)));
}

#[test]
fn a_drawn_row_runs_from_one_end_of_the_stroke_to_the_other() {
    let (from, to) = (Point { x: 240.0, y: 580.0 }, Point { x: 0.0, y: 400.0 });
    for (curve, count, sag) in [(0, 11, 0.0..0.01), (90, 12, 50.0..70.0)] {
        let mut editor = hall();
        let zone = Zone { curve, ..zone("Side", 9, 9) };
        editor.apply(Edit::DrawRow { zone, first_row: String::new(), from, to }).unwrap();

        assert_eq!(editor.selected_seats(), count);
        assert!(at(&editor, 6).distance(to) < 5.0 && at(&editor, 5 + count).distance(from) < 5.0);
        assert!(sag.contains(&at(&editor, 11).distance(from.midpoint(to))));
    }
}

#[test]
fn an_aisle_opens_in_each_selected_row_and_reshaping_can_be_reversed() {
    let mut editor = hall();
    on(&mut editor, &[1, 5], Edit::OpenAisle).unwrap();
    assert_eq!([0, 1, 2, 3, 4, 5].map(|seat| at(&editor, seat).x), [-45.0, 15.0, 45.0, -45.0, -15.0, 45.0]);

    let (before, stretch) = (at(&editor, 0), |x| Edit::Stretch(Point { x, y: 1.0 }));
    editor.select(editor.draft().pieces().collect());
    for (there, back) in
        [(Edit::Turn(30.0), Edit::Turn(-30.0)), (Edit::Bend(0.1), Edit::Bend(-0.1)), (stretch(2.0), stretch(0.5))]
    {
        editor.apply(there).unwrap();
        assert!(at(&editor, 0).distance(before) > 5.0);
        editor.apply(back).unwrap();
        assert!(at(&editor, 0).distance(before) < 1e-6);
    }
}

#[test]
fn undo_brings_back_the_seats_and_their_selection_for_a_hundred_steps() {
    let mut editor = hall();
    on(&mut editor, &[0, 2], Edit::Delete).unwrap();
    editor.undo();
    assert_eq!((names(&editor).as_str(), editor.selected_seats()), ("A1 A2 A3 B1 B2 B3", 2));
    editor.redo();
    assert_eq!(names(&editor), "A2 B1 B2 B3");

    (0..101).for_each(|_| on(&mut editor, &[0], Edit::Move(Point { x: 1.0, y: 0.0 })).unwrap());
    (0..200).for_each(|_| editor.undo());
    assert_eq!(at(&editor, 0).x, 1.0);
    editor.apply(Edit::Mark(Some("wheelchair".into()))).unwrap();
    assert!(!editor.can_redo());
}

#[test]
fn an_area_moves_as_one_and_stays_and_one_seat_too_many_is_refused() {
    let mut editor = hall();
    let area = Area { name: "Floor".into(), category: "S".into(), at: Point::default(), size: Point::default() };
    editor.replace(Draft { areas: vec![area], ..editor.draft().clone() });
    editor.select([Piece::Area(0)].into());
    editor.apply(Edit::Move(Point { x: 9.0, y: 0.0 })).unwrap();
    assert_eq!((editor.draft().areas[0].at.x, editor.apply(Edit::Delete)), (9.0, Err(Refusal::AreaStays)));

    assert_eq!(editor.apply(add(zone("Field", u16::MAX, u16::MAX), "")), Err(Refusal::TooManySeats));
    editor.apply(add(zone("Field", 22, 227), "")).unwrap();
    assert_eq!(editor.apply(add(zone("Field", 1, 1), "")), Err(Refusal::TooManySeats));
}

#[test]
fn taps_rectangles_and_arrows_find_what_is_there_at_any_zoom() {
    let editor = hall();
    let (draft, seats) =
        (editor.draft(), |seats: &[usize]| Selection::from_iter(seats.iter().copied().map(Piece::Seat)));
    let mut camera = Camera::fitting(draft.frame(draft.pieces()).unwrap(), draft.pitch, Point { x: 390.0, y: 400.0 });
    let finger = camera.on_screen(at(&editor, 4));
    camera.zoom(3.0, finger);

    assert_eq!(draft.piece_at(camera.in_plan(finger), camera.reach()), Some(Piece::Seat(4)));
    assert_eq!(draft.piece_at(Point { x: 100.0, y: -30.0 }, 18.0), Some(Piece::Shape(0)));
    assert_eq!(draft.pieces_between(at(&editor, 5), at(&editor, 1)), seats(&[1, 2, 4, 5]));
    assert_eq!(draft.widened(seats(&[4]), Grain::Row), seats(&[3, 4, 5]));
    assert_eq!(draft.widened(seats(&[4]), Grain::Zone).len(), 6);
    let up = |piece| draft.neighbour(piece, Point { x: 0.0, y: -1.0 });
    assert_eq!([4, 1].map(Piece::Seat).map(up), [Some(Piece::Seat(1)), Some(Piece::Shape(0))]);
}
