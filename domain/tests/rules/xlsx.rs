//! Making small workbooks.

use std::io::{Cursor, Write};

use zip::{ZipWriter, write::SimpleFileOptions};

const RELATIONSHIPS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// Each sheet is its rows, and then perhaps its merged cells.
/// Style 1 is a date. Shared text 0 is "1階", with the reading that Excel in Japan keeps beside it.
pub fn workbook(sheets: &[&str]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, xml: &str| {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    };
    let link = |id: &str, kind: &str, target: &str| {
        format!(r#"<Relationship Id="{id}" Type="{RELATIONSHIPS}/{kind}" Target="{target}"/>"#)
    };
    let (mut names, mut links) = (String::new(), String::new());
    for (number, rows) in (1..).zip(sheets) {
        let part = format!("worksheets/sheet{number}.xml");
        names += &format!(r#"<sheet name="Sheet{number}" sheetId="{number}" r:id="s{number}"/>"#);
        links += &link(&format!("s{number}"), "worksheet", &part);
        let (rows, merges) = rows.split_at(rows.find("<mergeCells").unwrap_or(rows.len()));
        add(&format!("xl/{part}"), &format!("<worksheet><sheetData>{rows}</sheetData>{merges}</worksheet>"));
    }
    let root = link("w", "officeDocument", "xl/workbook.xml");
    add("_rels/.rels", &format!("<Relationships>{root}</Relationships>"));
    add("xl/_rels/workbook.xml.rels", &format!("<Relationships>{links}</Relationships>"));
    add("xl/workbook.xml", &format!(r#"<workbook xmlns:r="{RELATIONSHIPS}"><sheets>{names}</sheets></workbook>"#));
    add("xl/styles.xml", r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#);
    add("xl/sharedStrings.xml", r#"<sst><si><t>1階</t><rPh sb="1" eb="2"><t>カイ</t></rPh></si></sst>"#);
    zip.finish().unwrap().into_inner()
}

/// The lines of `csv` as a sheet's rows, from column B on.
pub fn rows(csv: &str) -> String {
    let row = |(row, line): (u32, &str)| {
        let cells = ('B'..).zip(line.split(',')).map(|(column, text)| {
            let (kind, value) = match text {
                "" => ("", String::new()),
                "1階" => (r#"t="s""#, "<v>0</v>".to_owned()),
                "a date" => (r#"s="1""#, "<v>46024</v>".to_owned()),
                "#N/A" => (r#"t="e""#, format!("<v>{text}</v>")),
                _ if text.parse::<f64>().is_ok() => ("", format!("<v>{text}</v>")),
                _ => (r#"t="inlineStr""#, format!("<is><t>{text}</t></is>")),
            };
            format!(r#"<c r="{column}{row}" {kind}>{value}</c>"#)
        });
        format!(r#"<row r="{row}">{}</row>"#, cells.collect::<String>())
    };
    (1..).zip(csv.lines()).map(row).collect()
}
