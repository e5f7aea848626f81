//! The demo's shows, in Japanese and in English.

use base::messages::Translated;

pub struct Production {
    pub title: Text,
    pub description: Text,
    pub in_studio: bool,
    pub top_price: i64,
    pub ticket_fee: i64,
    /// Days from now, and the share of seats sold.
    pub dates: &'static [(i64, f64)],
    pub sale_opens_in_days: Option<i64>,
}

pub struct Text {
    ja: &'static str,
    en: &'static str,
}

impl From<Text> for Translated {
    fn from(Text { ja, en }: Text) -> Self {
        Self { text: ja.to_owned(), translations: [("en".to_owned(), en.to_owned())].into() }
    }
}

pub const SEASON: [Production; 5] = [
    Production {
        title: Text { ja: "テンペスト", en: "The Tempest" },
        description: Text {
            ja: "嵐で難破した船、絶海の孤島、そして十二年越しの遺恨に半日で決着をつけようとする魔術師。シェイクスピア晩年の名作を、生演奏と盛大な嵐とともにお届けします。\n上演時間は約2時間30分（途中休憩1回）です。",
            en: "A shipwreck, an island, and a magician with one afternoon to settle twelve years of grievance. Shakespeare’s late play, with live music and a great deal of weather.\nTwo and a half hours, with one interval.",
        },
        in_studio: false,
        top_price: 9_000,
        ticket_fee: 0,
        dates: &[(9, 0.42), (10, 0.25), (11, 0.1), (12, 0.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: Text { ja: "落語の夕べ", en: "An Evening of Rakugo" },
        description: Text {
            ja: "噺家ひとりに座布団一枚、道具は扇子と手ぬぐいだけ。江戸の滑稽噺三席を、眉の動きまで見える近さでお楽しみください。",
            en: "One storyteller, one cushion, a fan and a cloth. Three comic tales from old Edo, told close enough to see every raised eyebrow.",
        },
        in_studio: true,
        top_price: 3_500,
        ticket_fee: 0,
        dates: &[(14, 1.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: Text { ja: "ゴルトベルク変奏曲", en: "The Goldberg Variations" },
        description: Text {
            ja: "バッハのアリアと30の変奏を、ランプの灯りのもと、一台のピアノで。途中休憩はございません。",
            en: "Bach’s aria and thirty variations on a single piano, by lamplight and without an interval.",
        },
        in_studio: true,
        top_price: 4_000,
        ticket_fee: 0,
        dates: &[(20, 0.8), (21, 0.7)],
        sale_opens_in_days: None,
    },
    Production {
        title: Text { ja: "銀河鉄道の夜", en: "Night on the Galactic Railroad" },
        description: Text {
            ja: "ふたりの少年が乗り込んだのは、天の川に沿って走る汽車でした。宮沢賢治の童話を、人形と弦楽四重奏で描きます。日本語上演、英語字幕付き。",
            en: "Two boys board a train that runs along the Milky Way. For puppets and string quartet, in Japanese with English surtitles.",
        },
        in_studio: false,
        top_price: 6_000,
        ticket_fee: 110,
        dates: &[(34, 0.05), (35, 0.0)],
        sale_opens_in_days: None,
    },
    Production {
        title: Text { ja: "白鳥の湖", en: "Swan Lake" },
        description: Text {
            ja: "チャイコフスキーのバレエ全4幕を、フルオーケストラの生演奏で上演します。",
            en: "Tchaikovsky’s ballet in four acts, with a full orchestra in the pit.",
        },
        in_studio: false,
        top_price: 12_000,
        ticket_fee: 110,
        dates: &[(75, 0.0), (76, 0.0)],
        sale_opens_in_days: Some(15),
    },
];
