//! Imports run one way, down the groups in `lib.rs`.

use std::{
    collections::HashMap,
    fs,
    path::{Path, PathBuf},
};

/// For each module, how many groups stand above it.
fn depths() -> HashMap<&'static str, usize> {
    let name = |line: &'static str| line.trim_start_matches("pub ").strip_prefix("mod ")?.strip_suffix(';');
    let groups = include_str!("../../src/lib.rs").split("\n\n").enumerate();
    groups.flat_map(|(depth, group)| group.lines().filter_map(name).map(move |module| (module, depth))).collect()
}

fn sources(module: &str) -> Vec<PathBuf> {
    files(Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module))
}

/// Those in a folder, or the one of a module that has no folder.
fn files(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| files(entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_none() => vec![path.with_extension("rs")],
        Err(_) => vec![path],
    }
}

/// The first word of each path from the crate's root.
fn imports(source: &str) -> Vec<&str> {
    let mut paths = Vec::new();
    for path in source.split("crate::").skip(1) {
        let Some(list) = path.strip_prefix('{') else {
            paths.push(path);
            continue;
        };
        paths.push(list);
        let mut nesting = 0;
        for (at, letter) in list.char_indices() {
            match letter {
                '{' => nesting += 1,
                '}' if nesting == 0 => break,
                '}' => nesting -= 1,
                ',' if nesting == 0 => paths.push(&list[at + 1..]),
                _ => {}
            }
        }
    }
    let ends_a_word = |letter: char| !letter.is_alphanumeric() && letter != '_';
    paths.into_iter().filter_map(|path| path.trim_start().split(ends_a_word).next()).collect()
}

#[test]
fn imports_are_found_in_lists_and_in_expressions() {
    let source = "use crate::{\n a::{b, c},\n d_e\n};\nfn f() { crate::g::h(i, j) }";
    assert_eq!(imports(source), ["a", "d_e", "g"]);
}

#[test]
fn a_subject_imports_only_from_the_groups_after_its_own() {
    let depths = depths();
    let last = *depths.values().max().unwrap();
    let mut faults = Vec::new();
    for (&module, &depth) in &depths {
        for file in sources(module) {
            let source = fs::read_to_string(&file).unwrap();
            for import in imports(&source) {
                if import != module && depths.get(import).is_some_and(|&other| other <= depth && other != last) {
                    faults.push(format!("{} imports {import}", file.display()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn booking_and_links_never_import_each_other() {
    for (module, other) in [("booking", "links"), ("links", "booking")] {
        for file in sources(module) {
            assert!(!imports(&fs::read_to_string(&file).unwrap()).contains(&other), "{}", file.display());
        }
    }
}
