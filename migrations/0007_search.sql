-- What every search box compares: text without what people type in several ways.

-- Letters and digits only, in one case, one width and one kind of kana, and Latin ones without their accents.
-- Kanji that surnames spell in several ways become their everyday form, since a name that is heard does not say
-- which. The collation is named so that the database's own locale does not matter. A door without a network does the
-- same, in `app/src/islands/door/query.rs`.
create function search_key(typed text) returns text language sql immutable strict parallel safe
return regexp_replace(
    replace(replace(replace(translate(
        normalize(regexp_replace(normalize(lower(normalize(typed, nfkc) collate "und-x-icu"), nfd),
                                 '[\u0300-\u036f]', '', 'g'), nfc),
        'øłđðıħς髙﨑嵜𠮷邊邉齋齊斉澤濱濵嶋廣國櫻德'
            || 'ァアィイゥウェエォオカガキギクグケゲコゴサザシジスズセゼソゾタダチヂッツヅテデトドナニヌネノ'
            || 'ハバパヒビピフブプヘベペホボポマミムメモャヤュユョヨラリルレロヮワヰヱヲンヴヵヶ',
        'olddihσ高崎崎吉辺辺斎斎斎沢浜浜島広国桜徳'
            || 'ぁあぃいぅうぇえぉおかがきぎくぐけげこごさざしじすずせぜそぞただちぢっつづてでとどなにぬねの'
            || 'はばぱひびぴふぶぷへべぺほぼぽまみむめもゃやゅゆょよらりるれろゎわゐゑをんゔゕゖ'),
        'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe') collate "und-x-icu",
    -- A Japanese keyboard types ー for a hyphen. After kana it is a long vowel, and stays.
    '[^[:alnum:]]|(?<![ぁ-ゖ])ー', '', 'g') collate "default";

-- What a record is found by. A word never matches across two details.
create function search_text(variadic details text[]) returns text language sql immutable parallel safe
return array_to_string(array(select search_key(detail) from unnest(details) as detail), ' ');

-- For `like all(...)`: each of a query's first words, anywhere. A query with no letter or digit finds nothing.
create function search_patterns(query text) returns text[] language sql immutable strict parallel safe
return (select coalesce(array_agg('%' || key || '%' order by length(key) desc) filter (where key <> ''),
                        case when query ~ '^\s*$' then array['%'] else array['-'] end)
        from unnest((regexp_split_to_array(normalize(query, nfkc), '\s+'))[:12]) as word, search_key(word) as key);

update account set search_text = search_text(name, email)
where email is not null and search_text <> search_text(name, email);
update booking set search_text = search_text(name, email, phone)
where search_text <> '' and search_text <> search_text(name, email, phone);
