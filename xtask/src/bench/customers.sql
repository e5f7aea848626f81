-- :customers records. Surnames are lopsided, as Japan's are: the first is one person's in 60, and the commonest 40 are
-- four in ten. The rest are made of two common kanji.

create temporary table surname as
with common as (
    select place, split_part(entry, ' ', 1) as name, split_part(entry, ' ', 2) as reading, split_part(entry, ' ', 3) as latin
    from string_to_table(
        '佐藤 サトウ sato,鈴木 スズキ suzuki,高橋 タカハシ takahashi,田中 タナカ tanaka,伊藤 イトウ ito,渡辺 ワタナベ watanabe,'
        '山本 ヤマモト yamamoto,中村 ナカムラ nakamura,小林 コバヤシ kobayashi,加藤 カトウ kato,吉田 ヨシダ yoshida,'
        '山田 ヤマダ yamada,佐々木 ササキ sasaki,山口 ヤマグチ yamaguchi,松本 マツモト matsumoto,井上 イノウエ inoue,'
        '木村 キムラ kimura,林 ハヤシ hayashi,斎藤 サイトウ saito,清水 シミズ shimizu,山崎 ヤマザキ yamazaki,森 モリ mori,'
        '池田 イケダ ikeda,橋本 ハシモト hashimoto,阿部 アベ abe,石川 イシカワ ishikawa,山下 ヤマシタ yamashita,'
        '中島 ナカジマ nakajima,石井 イシイ ishii,小川 オガワ ogawa,前田 マエダ maeda,岡田 オカダ okada,長谷川 ハセガワ hasegawa,'
        '藤田 フジタ fujita,後藤 ゴトウ goto,近藤 コンドウ kondo,村上 ムラカミ murakami,遠藤 エンドウ endo,青木 アオキ aoki,'
        '坂本 サカモト sakamoto', ',') with ordinality as listed (entry, place)
), kanji as (
    select split_part(entry, ' ', 1) as name, split_part(entry, ' ', 2) as reading, split_part(entry, ' ', 3) as latin
    from string_to_table(
        '山 ヤマ yama,川 カワ kawa,田 タ ta,野 ノ no,村 ムラ mura,井 イ i,原 ハラ hara,沢 サワ sawa,島 シマ shima,谷 タニ tani,'
        '松 マツ matsu,竹 タケ take,岡 オカ oka,西 ニシ nishi,北 キタ kita,宮 ミヤ miya,森 モリ mori,石 イシ ishi,浜 ハマ hama,'
        '平 ヒラ hira,内 ウチ uchi,坂 サカ saka,岩 イワ iwa,倉 クラ kura,崎 サキ saki,本 モト moto,木 キ ki,藤 フジ fuji', ',') as entry
), everyone as (
    select name, reading, latin from common, generate_series(1, 22 - place::int * 2 / 5)
    union all
    select one.name || other.name, one.reading || other.reading, one.latin || other.latin
    from kanji as one join kanji as other on one <> other)
select row_number() over () - 1 as place, * from everyone;

create temporary table given_name as
select place - 1 as place, split_part(entry, ' ', 1) as name, split_part(entry, ' ', 2) as reading, split_part(entry, ' ', 3) as latin
from string_to_table(
    '太郎 タロウ taro,健一 ケンイチ kenichi,誠 マコト makoto,浩 ヒロシ hiroshi,大輔 ダイスケ daisuke,翔太 ショウタ shota,聡 サトシ satoshi,'
    '直樹 ナオキ naoki,隆 タカシ takashi,拓也 タクヤ takuya,和夫 カズオ kazuo,蓮 レン ren,修 オサム osamu,達也 タツヤ tatsuya,'
    '花子 ハナコ hanako,陽子 ヨウコ yoko,恵子 ケイコ keiko,裕子 ユウコ yuko,美咲 ミサキ misaki,愛 アイ ai,里美 サトミ satomi,'
    '真由美 マユミ mayumi,由美子 ユミコ yumiko,彩 アヤ aya,智子 トモコ tomoko,香織 カオリ kaori,さくら サクラ sakura,結衣 ユイ yui,'
    '幸子 サチコ sachiko,明美 アケミ akemi', ',') with ordinality as listed (entry, place);

insert into customer (id, name, reading, email, phone, tags)
select uuidv7(), surname.name || ' ' || given_name.name, surname.reading || ' ' || given_name.reading,
       case when number % 3 > 0 then given_name.latin || '.' || surname.latin || number % 9973 || '@'
                                     || (array['example.com', 'example.com', 'example.jp', 'mail.example.net'])[1 + number % 4] end,
       case when number % 10 > 0 then (array['090', '090', '080', '070', '03'])[1 + number % 5]
                                      || to_char(random(0, 99999999), 'FM-0000-0000') end,
       case when number % 20 = 0 then '{友の会}'::text[] else '{}' end
from (select number, random(0, (select max(place) from surname)) as family, random(0, (select max(place) from given_name)) as given
      from generate_series(1, :customers) as number) as person
     join surname on surname.place = family join given_name on given_name.place = given;
