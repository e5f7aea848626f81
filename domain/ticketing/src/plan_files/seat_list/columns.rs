//! The columns that say which seat a line is about, in any sheet of seats. The first five together name the zone.

use base::sheets::Column;

pub const FLOOR: Column = Column::optional(&["floor", "level", "階", "フロア"]);
pub const ZONE: Column = Column::optional(&["zone", "zone name", "ゾーン"]);
pub const AREA: Column = Column::optional(&["area", "エリア", "区域"]);
pub const SECTION: Column = Column::optional(&["section", "区画"]);
pub const BLOCK: Column = Column::optional(&["block", "ブロック"]);
pub const ROW: Column = Column {
    names: &["row", "列", "row name", "row number", "row no", "row label", "列番号", "列名", "行"],
    required: true,
};
pub const SEAT: Column = Column {
    names: &["seat", "番号", "seat number", "seat no", "number", "席", "座席", "席番", "席番号", "座席番号", "番"],
    required: true,
};
