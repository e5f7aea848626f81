//! The demo's shows, in Japanese and in English.

use base::messages::Translated;

use super::{artwork, brush::Design};

pub struct Production {
    pub title: Text,
    pub description: Text,
    pub cast: Text,
    pub running_time: Text,
    pub minutes: i32,
    pub poster: Design,
    pub venue: Venue,
    pub top_price: i64,
    pub ticket_fee: i64,
    /// Days from now, the hour, and the share of seats sold.
    pub dates: &'static [(i64, i64, f64)],
    pub selling: Selling,
}

#[derive(Clone, Copy)]
pub enum Venue {
    MainHouse,
    Studio,
    Atelier,
}

#[derive(Clone, Copy)]
pub enum Selling {
    Now,
    /// A presale is open, and the general sale opens in so many days, with a waiting room.
    AfterAPresale(i64),
    /// Entries close in so many days.
    ByLottery(i64),
}

#[derive(Clone, Copy)]
pub struct Text {
    ja: &'static str,
    en: &'static str,
}

impl From<Text> for Translated {
    fn from(Text { ja, en }: Text) -> Self {
        Self { text: ja.to_owned(), translations: [("en".to_owned(), en.to_owned())].into() }
    }
}

/// Swan Lake's description gives it away, so that anyone can try the presale.
pub const PRESALE_CODE: &str = "18770304";

pub const SEASON: [Production; 7] = [
    Production {
        title: Text { ja: "テンペスト", en: "The Tempest" },
        description: Text {
            ja: "嵐で難破した船、絶海の孤島、そして十二年越しの遺恨に半日で決着をつけようとする魔術師。\
                 シェイクスピア晩年の名作を、**生演奏と盛大な嵐**とともにお届けします。\n\n\
                 # あらすじ\n\
                 弟に国を追われたプロスペローは、娘とふたり、島で魔法を磨いてきました。\
                 ある日、仇を乗せた船が沖を通りかかります。\n\n\
                 # ご来場の前に\n\
                 - 大きな音と強い光を使う場面がございます。\n\
                 - 未就学のお子様はご入場いただけません。",
            en: "A shipwreck, an island, and a magician with one afternoon to settle twelve years of grievance. \
                 Shakespeare’s late play, with **live music and a great deal of weather**.\n\n\
                 # The story\n\
                 Driven out by his brother, Prospero has raised a daughter and perfected his magic on an island. \
                 One day his enemies sail past.\n\n\
                 # Before you come\n\
                 - There are loud noises and flashing lights.\n\
                 - Children under school age are not admitted.",
        },
        cast: Text {
            ja: "出演：劇団ともしび\n演奏：ともしび室内楽団\n\n作：シェイクスピア\n美術：工房しおさい",
            en: "Played by: The Tomoshibi Company\nMusic: Tomoshibi Chamber Players\n\n\
                 Written by: Shakespeare\nDesign: Shiosai Workshop",
        },
        running_time: Text {
            ja: "約2時間30分（休憩1回を含む）", en: "Two and a half hours, with one interval"
        },
        minutes: 150,
        poster: artwork::waves,
        venue: Venue::MainHouse,
        top_price: 9_000,
        ticket_fee: 0,
        dates: &[(9, 19, 0.42), (10, 19, 0.25), (11, 13, 0.0), (11, 19, 0.1), (12, 13, 0.0), (14, 19, 0.0)],
        selling: Selling::Now,
    },
    Production {
        title: Text { ja: "落語の夕べ", en: "An Evening of Rakugo" },
        description: Text {
            ja: "噺家ひとりに座布団一枚、道具は扇子と手ぬぐいだけ。江戸の滑稽噺三席を、眉の動きまで見える近さでお楽しみください。\n\n\
                 # 演目\n1. 寿限無\n2. 時そば\n3. 目黒のさんま",
            en: "One storyteller, one cushion, a fan and a cloth. Three comic tales from old Edo, told close enough \
                 to see every raised eyebrow.\n\n\
                 # The tales\n1. Jugemu\n2. Noodles by the Hour\n3. The Saury of Meguro",
        },
        cast: Text {
            ja: "出演：ともしび落語会\nお囃子：ともしび社中",
            en: "Told by: The Tomoshibi Rakugo Circle\nMusic: Tomoshibi Shachu",
        },
        running_time: Text { ja: "約1時間30分（仲入りあり）", en: "An hour and a half, with a short break" },
        minutes: 90,
        poster: artwork::fan,
        venue: Venue::Studio,
        top_price: 3_500,
        ticket_fee: 0,
        dates: &[(14, 19, 1.0)],
        selling: Selling::Now,
    },
    Production {
        title: Text { ja: "ゴルトベルク変奏曲", en: "The Goldberg Variations" },
        description: Text {
            ja: "バッハのアリアと30の変奏を、ランプの灯りのもと、一台のピアノで。\n\n\
                 > 最後にもう一度、同じアリアが帰ってきます。もう同じには聞こえません。\n\n\
                 開演後は、**演奏が終わるまでご入場いただけません**。",
            en: "Bach’s aria and thirty variations on a single piano, by lamplight.\n\n\
                 > At the end the same aria returns. It no longer sounds the same.\n\n\
                 **Latecomers cannot be admitted.**",
        },
        cast: Text {
            ja: "ピアノ：ともしび室内楽団の首席奏者\n\n作曲：バッハ",
            en: "Piano: The principal of the Tomoshibi Chamber Players\n\nMusic: Bach",
        },
        running_time: Text { ja: "約80分（休憩なし）", en: "80 minutes, without an interval" },
        minutes: 80,
        poster: artwork::moons,
        venue: Venue::Studio,
        top_price: 4_000,
        ticket_fee: 0,
        dates: &[(20, 19, 0.8), (21, 19, 0.7)],
        selling: Selling::Now,
    },
    Production {
        title: Text { ja: "真夜中のジャズ", en: "Jazz at Midnight" },
        description: Text {
            ja: "稽古場が一夜だけのクラブになります。真夜中の気分を、夜7時から。\n\n\
                 **全席自由**です。整理番号の順にご入場いただきます。",
            en: "For one night the rehearsal room is a club. It feels like midnight, and starts at seven.\n\n\
                 **Seating is unreserved.** You come in by your entry number.",
        },
        cast: Text { ja: "演奏：ともしび五重奏団", en: "Played by: The Tomoshibi Quintet" },
        running_time: Text { ja: "約2時間（2部制）", en: "Two hours, in two sets" },
        minutes: 120,
        poster: artwork::spotlights,
        venue: Venue::Atelier,
        top_price: 3_000,
        ticket_fee: 0,
        dates: &[(27, 19, 0.0)],
        selling: Selling::Now,
    },
    Production {
        title: Text { ja: "銀河鉄道の夜", en: "Night on the Galactic Railroad" },
        description: Text {
            ja: "ふたりの少年が乗り込んだのは、天の川に沿って走る汽車でした。宮沢賢治の童話を、**人形と弦楽四重奏**で描きます。\n\n\
                 - 日本語上演、英語字幕付き\n- 5歳からご覧いただけます",
            en: "Two boys board a train that runs along the Milky Way. For **puppets and string quartet**.\n\n\
                 - In Japanese, with English surtitles\n- For ages five and up",
        },
        cast: Text {
            ja: "出演：ともしび人形座\n演奏：ともしび室内楽団\n\n原作：宮沢賢治",
            en: "Puppets: The Tomoshibi Puppet Theatre\nMusic: Tomoshibi Chamber Players\n\nStory: Kenji Miyazawa",
        },
        running_time: Text { ja: "約1時間40分（休憩なし）", en: "100 minutes, without an interval" },
        minutes: 100,
        poster: artwork::night_train,
        venue: Venue::MainHouse,
        top_price: 6_000,
        ticket_fee: 110,
        dates: &[(34, 19, 0.05), (35, 19, 0.0)],
        selling: Selling::Now,
    },
    Production {
        title: Text { ja: "交響曲第九番", en: "The Ninth Symphony" },
        description: Text {
            ja: "開館記念の夜に、ベートーヴェンの「歓喜の歌」を二百人の合唱で。\n\n\
                 この公演は**抽選販売**です。お申し込みの順番は、結果に関係しません。",
            en: "Beethoven’s Ode to Joy with two hundred voices, for the theatre’s anniversary.\n\n\
                 Seats are sold **by lottery**. Entering early gives no advantage.",
        },
        cast: Text {
            ja: "管弦楽：ともしび管弦楽団\n合唱：ともしび町民合唱団",
            en: "Orchestra: The Tomoshibi Orchestra\nChorus: The Tomoshibi Town Choir",
        },
        running_time: Text { ja: "約75分（休憩なし）", en: "75 minutes, without an interval" },
        minutes: 75,
        poster: artwork::dawn,
        venue: Venue::MainHouse,
        top_price: 6_000,
        ticket_fee: 0,
        dates: &[(60, 19, 0.0)],
        selling: Selling::ByLottery(20),
    },
    Production {
        title: Text { ja: "白鳥の湖", en: "Swan Lake" },
        description: Text {
            ja: "チャイコフスキーのバレエ全4幕を、フルオーケストラの生演奏で上演します。\n\n\
                 # 友の会先行\n会員の皆様は、先行コード **18770304** で一般発売の前にご予約いただけます。",
            en: "Tchaikovsky’s ballet in four acts, with a full orchestra in the pit.\n\n\
                 # Friends book first\nMembers can book before the general sale, with the code **18770304**.",
        },
        cast: Text {
            ja: "出演：ともしびバレエ団\n管弦楽：ともしび管弦楽団",
            en: "Danced by: The Tomoshibi Ballet\nOrchestra: The Tomoshibi Orchestra",
        },
        running_time: Text { ja: "約3時間（休憩2回を含む）", en: "Three hours, with two intervals" },
        minutes: 180,
        poster: artwork::lake,
        venue: Venue::MainHouse,
        top_price: 12_000,
        ticket_fee: 110,
        dates: &[(75, 19, 0.0), (76, 19, 0.0)],
        selling: Selling::AfterAPresale(15),
    },
];
