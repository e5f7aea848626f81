### Zaseki が表示するすべての文言（日本語）。メッセージの名前と変数は en.ftl と同じです。

## Formats

language-name = 日本語
yes = はい
no = いいえ
none = なし
list-separator = 、
sentence-separator = { "" }
and-more = { $shown } ほか{ $more }件
money = { $currency ->
    [JPY] { $figure }円
   *[other] { $symbol }{ $figure }
}
money-spoken = { money }
seat = { $zone } { $row }列 { $number }番
seats-in-a-row = { $zone } { $row }列 { $numbers }番
weekday = { $weekday ->
    [1] 月
    [2] 火
    [3] 水
    [4] 木
    [5] 金
    [6] 土
   *[7] 日
}
weekday-long = { weekday }曜日
month = { $month }月
day = { month }{ $day }日({ weekday })
date = { $year }年{ $day }
date-and-time = { $date } { $clock }
title-and-time = { $title } { $time }
count-seats = { $count }席
count-tickets = { $count }枚
count-bookings = { $count }件
count-people = { $count }名
count-dates = { $count }公演
count-links = { $count }件
count-minutes = { $count }分
area-entries = { $zone } 整理番号 { $numbers }番
area-places = { $zone } { $count }枚

## Refusals

signed-out = ログインが必要です。
wrong-credentials = メールアドレスまたはパスワードが違います。
forbidden = このアカウントには、この操作の権限がありません。
unconfirmed = 先にメールアドレスの確認をお願いします。お送りしたメールのリンクを開いてください。
rate-limited = 短い時間に操作が続きました。{ $seconds }秒後にもう一度お試しください。
overloaded = ただいま大変混み合っています。少し待ってからもう一度お試しください。
not-found = 該当する{ $kind ->
    [account] アカウント
    [allocation] 配券
    [booking] ご予約
    [code] 割引コード
    [customer] お客様
    [hall] ホール
    [job] ジョブ
    [link] リンク
    [lottery] 抽選
    [party] キャンセル待ち
    [payment] お支払い
    [performance] 公演
    [refund] 払い戻し
    [seat] 座席
    [show] 演目
    [ticket] チケット
    [token] トークン
    [upload] ファイル
    [entry] 抽選のお申し込み
   *[page] ページ
}が見つかりません。
key-reused = この冪等キーは、別のリクエストですでに使われています。
price-changed = 合計金額が{ $total }に変わったため、ご予約は成立していません。
unavailable = ただいま一時的にご利用いただけません。しばらくしてからもう一度お試しください。
internal = システムでエラーが発生しました。
stale = ほかの方が先に変更しました。最新の内容を確認してから、もう一度変更してください。
unknown-language = 言語は次のいずれかを指定してください：{ $known }
field-noun = { $field ->
    [text] 本文
    [subject] 件名
    [channel] 販売経路
    [block] 席止めの名前
    [reference] 予約番号
    [address] 所在地
    [code] コード
    [answers] 回答
    [bank_account] 振込先
    [words] 本文
    [labels] ラベル
    [notice] お知らせ
    [question] 質問
    [email] メールアドレス
    [responsible] 責任者
    [ticket_types] 券種の名前またはメモ
    [caption] 図形の文字
    [category] 席種
    [contact] 連絡先
    [description] 説明
    [label] ラベル
    [mark] 属性
    [name] 名前
    [note] メモ
    [phone] 電話番号
    [reading] フリガナ
    [reason] 理由
    [words] 招待状の本文
    [bank_account] 振込先
    [row] 列
    [seat-number] 座席番号
    [seat] 座席番号
    [tags] タグ
    [title] タイトル
    [zone] エリア
    [randomness] シードの決め方
    [seed] シード
   *[other] { $field }
}
text-missing = { field-noun }を入力してください。
text-too-long = { field-noun }は{ $max }文字以内で入力してください。
unknown-currency = 通貨は JPY や EUR のような3文字のコードで入力してください。
unknown-role = その権限はありません。
role = { $role ->
    [door] 受付
    [seller] 窓口担当
    [operator] 票券担当
    [admin] 管理者
   *[customer] お客様
}
unknown-time-zone = タイムゾーンは Asia/Tokyo のような IANA の名前で入力してください。
not-a-time = 日時は 2027-04-01 19:00 のように入力してください。
time-repeats = { $zone } ではその夜に時刻が切り替わるため、{ $time } は2回あります。
time-is-skipped = { $zone } ではその夜に時刻が切り替わるため、{ $time } は存在しません。
count-clicks = { $count }クリック
legend-chosen = 選択中
legend-held = 仮押さえ中
legend-taken = 予約不可
legend-blocked = 席止め
legend-sold = 販売済み
seat-words = { $first }、{ $then }
seat-is-free = 空席
seat-is-held = 仮押さえ中
seat-is-taken = 予約不可
seat-is-sold = 販売済み
seat-is-blocked = 席止め
seat-is-blocked-for = 席止め：{ $names }
unreachable = サーバーに接続できませんでした。
bad-idempotency-key = 冪等キーは、表示できる文字で1〜255文字にしてください。
too-large = サイズが大きすぎます。ファイルは{ $upload } MB、それ以外は{ $other } KBまでです。
cross-site = 別のサイトから送られたリクエストのため、受け付けませんでした。
method-not-allowed = このURLは、そのメソッドに対応していません。
unreadable-request = リクエストを読み取れませんでした（{ $cause }）。
unreadable-form = フォームを読み取れませんでした（{ $cause }）。
field-is-now-empty = 「{ $label }」は現在、空欄です。
field-is-now = 「{ $label }」は現在「{ $now }」です。
saved-meanwhile = ほかの方が先に保存しました。{ $news }下に表示している変更は、まだ保存されていません。
form-incomplete = フォームの内容が足りません。ページを読み込み直してください。
form-saved-before = このフォームは、別の内容ですでに保存されています。この内容も追加するには、もう一度送信してください。
not-a-whole-number = 大きすぎない整数を入力してください。
unreadable-body = リクエストの本文を読み取れませんでした（{ $cause }）。
language-automatic = ブラウザーの設定に合わせる
your-details = ご登録情報
account-language-hint = 画面の表示と、お送りするメールに使います。
save-details = 登録情報を保存する
nothing-changed = すでにこの内容のため、変更はありません。
sent-before = 同じ内容を先ほど送信済みのため、新たには追加していません。
verdict-booking-is-for = この予約は別の公演（{ $performance }）のものです。
verdict-found = { $count }件が該当
verdict-found-more = { $count }件を超えています
verdict-found-more-hint = 新しい順に{ $count }件を表示しています。氏名の続きか、予約番号を入力してください。
verdict-undone = 入場を取り消しました
verdict-nothing-undone = 入場の記録はありません
desk-cancel-checked-in = { $seats }（{ $count }名）は入場済みで、お客様は場内にいらっしゃいます。キャンセルすると、この座席は再び販売されます。
desk-cancelled-tickets = チケット{ $count }枚をキャンセルし、座席を戻しました。
desk-tickets-gone = これらのチケットはすでにキャンセルまたは変更されているため、新たな変更はありません。
desk-tickets-changed = このページを開いた後に、チケットの変更、キャンセル、または入場があったため、処理を行いませんでした。現在の内容を確認して、もう一度お試しください。
desk-ticket-left = チケットが予約{ $reference }（{ $performance }）に移されていたため、処理を行いませんでした。
move-keeps-prices = 料金は変わりません：{ $total }
move-map-was-of-other-date = 座席表が別の日程のものだったため、変更していません。選択した日程の座席表を表示しました。座席を確認して、もう一度お試しください。
move-changed-nothing = チケットはすでにこの座席と料金のため、変更はありません。
move-repriced = 座席はそのままで、料金を変更しました。予約の合計は{ $total }です。
sell-was-made = この販売はすでに完了しているため、新たには販売していません。
sell-sold-seat-hint = 販売済みの座席を押すと、その予約が新しいタブで開きます。
staff-map-not-sold = この座席は、現在は販売済みではありません。
block-made = { $count }席を席止めしました。
block-made-for-run = このホールでの今後の全公演で、{ $count }席を席止めしました。
block-released = { $count }席の席止めを解除しました。
block-released-for-run = このホールでの今後の全公演で、{ $count }席の席止めを解除しました。
block-none-made = これらの座席はすでにこの名前で席止めされているため、変更はありません。
block-none-released = これらの座席は席止めされていないため、変更はありません。
bad-tax-rate = 税率は「10」のように、0から100までのパーセントで入力してください。
payment-method = { $method ->
    [card] クレジットカード
    [konbini] コンビニ払い
   *[door] 当日精算
}
unknown-payment-method = お支払い方法は door、card、konbini のいずれかを指定してください。
ticket-type-needs-a-name = 券種には名前が必要です。
ticket-type-needs-a-price = 券種「{ $name }」には、少なくとも1つの席種の料金が必要です。
ticket-type-bad-limit = 「{ $name }」の枚数制限は1以上にしてください。
too-many-ticket-types = 1公演に設定できる券種は{ $most }種類までです。
ticket-type-name-taken = 「{ $name }」という券種はすでにあります。
standard-prices-missing = 一般料金も入力してください。入力しないと、一般のチケットが無料になります。
on-the-day-price-alone = 「{ $name }」には当日料金がありますが、前売料金がありません。
bad-fee = 手数料は0から{ $most }までの整数で入力してください。
no-payment-method = お支払い方法を1つ以上選んでください。
seller-comes-first = オンライン決済を使う前に、管理者が販売事業者の情報を入力する必要があります。
refund-terms-full = キャンセルの場合、お支払い済みの金額を全額払い戻します。
refund-terms-less-fee = キャンセルの場合、お支払い済みの金額から1枚につき{ $fee }のキャンセル料を差し引いて払い戻します。
refund-terms-nothing = お客様のご都合によるキャンセルの場合、払い戻しはいたしません。
concern-kind = { $kind ->
    [pay_by_hand] 窓口での払い戻し
    [refund_failed] 払い戻しの失敗
    [dispute] 支払いへの異議申し立て
    [stray_money] 予約と一致しない入金
    [late_money] 期限後の入金
    [outside_refund] Stripeのダッシュボードでの払い戻し
   *[difference] 台帳とStripeの不一致
}
concern-still-owed = お客様への払い戻しが{ $owed }残っています。払い戻すと自動的に対応済みになります。
refund-failed-because = Stripeで払い戻しを完了できませんでした（{ $code }）。
refund-refused-because = Stripeが払い戻しを受け付けませんでした（{ $code }）。
dispute-stands = { $status ->
    [inquiry] カード会社から照会が届いています。代金は引き落とされていません。
    [open] カード会社の判断が出るまで、Stripeが代金を引き落としています。
    [lost] 申し立てが認められたため、代金は戻りません。
   *[won] 申し立ては終了し、代金はこちらに残ります。
}Stripeでのステータスは{ $stage }です。
provider-object = { $object ->
    [payment] 入金
    [refund] 払い戻し
   *[dispute] 異議申し立て
}
difference-in-amount = この{ provider-object }は、台帳では{ $ours }、Stripeでは{ $theirs }です。
difference-only-here = この{ provider-object }は台帳にありますが、Stripeにはありません。
difference-only-there = この{ provider-object }はStripeにありますが、台帳にはありません。
till-change-is-for-cash = お預かり金額は現金の場合のみ入力してください。
till-handed-too-little = お預かり金額{ $handed }が入金額{ $amount }に足りません。一部のみ入金する場合は、入金額を変更してください。
till-bad-amount = 金額を入力してください（例：{ $example }）。
till-buyer-has-just-paid = お客様のオンライン決済がたった今完了したため、入金は記録していません。重ねて代金を受け取らないでください。
unpaid-list-changed = このページを表示した後に未収額が変わったため、入金は記録していません。一覧を確認して、もう一度お試しください。
unpaid-none-ticked = 予約を1件以上選択してください。
discount-for-all = すべての公演
discount-for-some = { $shows }演目の全公演と、個別の{ $dates }公演
discount-no-limit = 上限なし
discount-limit-in-all = 上限{ $all }回
discount-limit-for-each = お一人様{ $each }回まで
discount-limit-both = 上限{ $all }回、お一人様{ $each }回まで
discount-is-on = 有効
discount-is-off = 停止中
discount-amount-off = { $amount }引き
discount-percent-off = { $percent }%引き
discount-code-too-short = コードは3文字以上にしてください。
discount-bad-amount = 割引額は1から{ $most }までで入力してください。
discount-bad-percent = 割引率は1から100までの整数で入力してください。
discount-bad-limit = 上限は1以上にしてください。上限を設けない場合は空欄にします。
discount-code-taken = このコードはすでにあります。大文字と小文字、空白、ハイフンは区別されません。
discount-amount-or-percent = 割引額か割引率のどちらか一方を入力してください。
not-an-amount = 「{ $example }」のように金額を入力してください。
discounts = 割引コード
discounts-none = 割引コードはまだありません
discounts-none-hint = チラシや会員向けのコードを作成できます。お客様はご予約の確認画面で入力します。
discount-new = 割引コードを作成
discount-title = 割引コード { $code }
discount-created = 割引コード { $code } を作成しました。
discount-code = 割引コード
discount-code-hint = お客様が入力する文字列です。大文字と小文字、空白、ハイフンは区別されません。
discount-off = 割引
discount-good-for = 対象
discount-uses = 利用回数
discount-amount = 割引額（{ $currency }）
discount-amount-hint = ご注文全体からの割引です。
discount-percent = または割引率（%）
discount-max-uses = 利用回数の上限
discount-max-uses-each = お一人様あたりの上限
discount-limit-hint = 空欄の場合は無制限です。
discount-switch-off = このコードを停止する
discount-scope-hint = 何も選ばない場合は、すべての公演で使えます。
discount-every-date = { $title }：全公演
discount-some-dates = { $title }：日時を選ぶ
terms-on-the-day = { $name }（当日）
terms-in-advance = { $name }（前売）
terms-other-prices-on-the-day = 当日料金を設定する
terms-ticket-types = 一般以外の券種
terms-ticket-types-hint = 学生、招待などです。料金を入力した席種でのみ販売されます。削除するには、名前と料金を空欄にします。
terms-add-type = 券種を追加する
terms-type-number = 券種{ $number }
terms-type-name = 券種名
terms-type-limit = 枚数の上限
terms-type-note = 受付へのメモ
terms-type-note-hint = 「学生証を確認」など。
terms-type-desk-only = 窓口でのみ販売する
terms-paying = お支払いと払い戻し
terms-ways-to-pay = お支払い方法
terms-ticket-fee = 手数料（1枚につき）
terms-order-fee = 手数料（1件につき）
terms-fee-hint = 無料のチケットにはかかりません。
terms-tax-rate = 料金の税率（%）
terms-tax-rate-hint = 料金は税込です。空欄の場合は{ $rate }です。
terms-fee-tax-rate = 手数料の税率（%）
terms-fee-tax-rate-hint = 空欄の場合は料金と同じです。
terms-cancel-fee = キャンセル料（1枚につき）
terms-cancel-fee-hint = お支払い済みの金額から差し引きます。
terms-no-refund = お客様都合のキャンセルでは払い戻さない
audit-type-terms = { $prices }／当日：{ $on_the_day }／上限：{ $limit }／窓口のみ：{ $desk_only }／メモ：{ $note }
audit-category-price = { $category } { $price }
cancelled-so-not-payable = このご予約はキャンセルされているため、お支払いは不要です。
time-to-pay-has-run-out = このご予約はお支払い期限を過ぎました。もう一度ご予約ください。
that-way-to-pay-is-not-open = このご予約では、そのお支払い方法はご利用いただけません。別の方法をお選びください。
provider-refused-payment = 決済サービスでこのお支払いを受け付けられませんでした。別の方法をお選びいただくか、窓口へお問い合わせください。
payment-item = 予約番号{ $reference }：{ $performance }
paid-before-cancelling = お支払いがちょうど完了したため、キャンセルは行っていません。払い戻し額をご確認のうえ、あらためてお手続きください。
late-money-had-no-seats = 予約の終了後に入金があり、座席を戻せませんでした。
late-money-was-not-due = 未収がなくなった後に入金がありました。
stray-has-no-order = このサイトに記録のない決済です。同じStripeアカウントを使う別のサイトのものかもしれません。
stray-is-of-other-mode = このサイトとは異なるモード（テスト／本番）の決済です。
stray-has-other-amount = この予約の請求額は{ $asked }でした。
stray-names-other-order = 決済に記録された予約が、請求した予約と一致しません。
stray-is-not-borne-out = 入金の通知がありましたが、Stripeの記録と一致しません。
webhook-is-not-signed = Stripe-Signatureが正しくないか、期限が切れています。
api-seat-twice = 同じ座席が重複して指定されています。
pay-nothing-is-due = お支払いは完了しています。
pay-changed-to-the-door = ご予約が完了しました。料金は当日、受付でお支払いください。
pay-not-seen-yet = お支払いはまだ確認できていません。お支払い済みの場合は、まもなくこのページに反映されます。
pay-received = お支払いを確認しました。ご予約ありがとうございます。
pay-with-the-voucher = お支払い番号を使って、{ $until }までにコンビニで{ $due }をお支払いください。それまでお席を確保しています。
pay-by = { $until }までに{ $due }をお支払いください。それまでお席を確保しています。
pay-tickets-follow = チケットは、ご入金の確認後すぐに発行します。
pay-give-up = この注文を取り消す
pay-show-voucher = お支払い番号を表示する
pay-now = { $method ->
    [card] カードで{ $due }を支払う
    [konbini] コンビニで{ $due }を支払う
   *[door] 当日精算に変更する
}
my-booking-awaits = { $count }席 · お支払い待ち { $due }
my-booking-has-expired = 期限までにお支払いを確認できなかったため、このご注文は取り消しとなりました。お支払いは不要です。
my-booking-cancelled-and-owed = このご予約はキャンセル済みです。{ $owed }を窓口より払い戻します。
my-booking-cancelled-and-due = このご予約はキャンセル済みです。{ $due }が未精算です。
my-booking-owed = { $count }席 · 払い戻し予定 { $owed }
my-booking-paid = { $count }席 · お支払い済み { $paid }
my-booking-total = 合計（税込）
my-booking-money = お支払い
my-booking-payments = お支払いと払い戻しの履歴
my-booking-payment = お支払い
my-booking-refund = 払い戻し（{ $status }）
my-booking-receipt = 領収書
money-still-due = 残りのお支払い金額は{ $due }です。
money-owed-by-hand = { $owed }は窓口より払い戻します。お手数ですが、窓口までご連絡ください。
money-refund-needs-an-account = コンビニでお支払いの分は、銀行口座へ払い戻します。決済代行会社のStripeから届くメールに従い、45日以内に口座をご登録ください。
my-bookings-pay = お支払いへ
my-bookings-pay-by = { $until }までに{ $due }をお支払いください
my-bookings-owed = 払い戻し予定 { $owed }
my-bookings-due = 残りのお支払い { $due }
my-bookings-paid = お支払い済み { $paid }
cancel-their-cost = キャンセルする分の合計
cancel-will-refund = { $refund }を払い戻します。
cancel-refunds-nothing = 払い戻しはありません。
cancel-will-keep = ご購入時の条件により、{ $kept }をキャンセル料として申し受けます。
cancel-how-it-goes-back = オンラインでお支払いの分は自動で、それ以外は窓口より払い戻します。
cancel-amounts-changed = 払い戻しの金額が変わったため、まだキャンセルしていません。内容をご確認のうえ、もう一度お手続きください。
cancel-refund-is-coming = { $refund }の払い戻しを手続きしています。
mail-voucher-subject = 【コンビニでのお支払いのご案内】{ $performance }
mail-voucher-news = お支払い番号の画面に記載の期限までに、コンビニで{ $due }をお支払いください。
mail-reminder-subject = 【お支払いのお願い】{ $performance }
mail-reminder-news = 下記のご注文のお支払いが、まだ確認できておりません。行き違いでお支払い済みの場合は、ご容赦ください。
mail-expired-subject = 【お支払い期限切れ】{ $performance }
mail-book-again = もう一度座席を選ぶ
mail-late-money-news = 誠に申し訳ございません。{ $paid }のご入金がご注文の取り消し後となり、お席をご用意できませんでした。全額を払い戻します。
mail-surplus-news = { $paid }のご入金がお支払いの必要な金額を超えていたため、超過分を払い戻します。チケットはそのままご利用いただけます。
mail-refund-subject = 【払い戻しのお知らせ】{ $performance }
mail-refund-news = 下記のご予約について、{ $amount }を払い戻します。
mail-refund = 払い戻し（{ $day }・{ $tender }）
mail-refund-by-card = オンラインでお支払いの分は、ご利用のカードなどへ払い戻します。明細への反映には日数がかかる場合がございます。
mail-booking-link = ご予約のページを開く
mail-typed-seat = { $seat }・{ $kind }
mail-paid = お支払い済み
mail-booked-and-paid-news = ご予約ありがとうございます。お支払いを確認し、下記の内容で承りました。
mail-called-off-refund = 予約番号 { $reference } のお支払い済みの料金は、払い戻しいたします。
mail-called-off-nothing-to-pay = 今後のお支払いはございません。
legal-text-too-long = 本文と翻訳は、それぞれ{ $most }文字以内で入力してください。
voucher-cannot-be-withdrawn = 発行済みのお支払い番号は取り消せないため、この注文は今はキャンセルできません。お支払いがなければ、お支払い番号は{ $until }に無効になり、注文も自動的に取り消されます。
voucher-bars-paying-online = このご予約には、{ $until }まで有効なお支払い番号があります。それまでは、ほかのオンライン決済をご利用いただけません。別の方法でのお支払いは、窓口へお問い合わせください。
checkout-closed-unasked = Stripeのキーが設定されていない間に支払期限が過ぎました。未入金として扱いましたが、入金されている可能性があります。
dispute-won-and-kept = 異議申し立て中にキャンセルされたチケットの代金が戻りました。全額払い戻しの条件で販売したものではないため、キャンセル料として計上しています。お客様にお返しする分があれば、払い戻してください。
audit-added-question = 質問を追加
audit-changed-question = 質問を変更
audit-removed-question = 質問を削除
audit-field-doors = 開場
audit-field-labels = ラベル
audit-field-notice = お知らせ
audit-field-required = 必須
audit-field-show = 演目
bad-doors-minutes = 開場は開演の0分前から{ $most }分前までで指定してください。
too-many-labels = ラベルは1公演につき{ $most }個までです。
notice-only-translated = お知らせの翻訳だけが入力されています。本文も入力してください。
usual-label = { $name ->
    [after-talk] アフタートーク
    [relaxed] リラックス公演
   *[private-hire] 貸切
}
postponed-from = 延期（当初 { $time }）
doors-open-at = { $clock } 開場
question-not-asked = この公演にはない質問への回答が含まれています。
needs-wheelchair-place = 車いす席のご利用
wheelchair-place-not-needed = { $place }は車いす席です。車いすをご利用の場合はチェックを入れてください。ご利用でない場合は、ほかの座席をお選びください。
answer-missing = 「{ $question }」にご回答ください。
sale-is-postponed = この公演は延期になりました。
desk-is-postponed = 延期中の公演は販売できません：{ $performance }
standing-postponed = 延期
booking-name-walk-up = 窓口のお客様
booking-provisional = 仮予約
booking-kind = { $kind ->
    [group] 団体
    [invitation] 招待
    [allocation] 委託販売
   *[sale] 通常販売
}
announcement-kind = { $kind ->
    [time-changed] 開演時刻の変更
    [postponed] 延期
    [transferred] 振替
    [cancelled] 公演中止
   *[message] お知らせ
}
limit-choose-shows = 演目を1件以上、{ $most }件以内で選んでください。
limit-not-staff = この方は現在スタッフではありません。
limit-every-show = すべての演目
limit-ticked-shows = 選んだ演目のみ
limit-only = { $titles }のみ
limit-only-removed = 削除済みの演目のみ
limit-title = { $name }さんの担当演目
limit-lead = 権限：{ $role }（{ $shows }）
limit-meaning = 担当演目を限定すると、選んだ演目の業務だけを行えます。ほかの演目の予約、顧客情報、サイト全体のページは表示されません。変更は、APIトークンにもすぐに反映されます。
limit-admin = 担当演目を限定された管理者は、その演目の票券担当として扱われます。ほかの方のために発行したAPIトークンは使えなくなります。
limit-ticks = 演目（{ $most }件まで）
limit-save = 選んだ演目に限定する
limit-lift = 限定を解除する
limit-invitation = 担当演目を限定する
limit-scope = 担当演目
limit-all-or-ticked = 演目が選ばれています。「選んだ演目のみ」にするか、演目のチェックを外してください。
people-invite-seller = 窓口担当：販売と入金
people-role-may = { $role ->
    [door] 入場の受付、当日精算、来場者リストのダウンロードができます。
    [seller] 販売、予約と顧客の検索・修正、入金、入場の受付ができます。公演の変更、集計の閲覧、名簿のダウンロードはできません。
    [operator] 上記に加えて、公演、料金、席止め、配券、払い戻し、お知らせ、集計、書き出しを扱えます。
   *[admin] 上記に加えて、スタッフ、APIトークン、設定を管理できます。
}
audit-changed-shows = 担当演目を変更
audit-field-shows = 担当演目
nav-customers = 顧客
nav-messages = お知らせ
nav-questions = 質問項目
nav-advances = 前受金
nav-group-desk = 窓口
nav-group-programme = 公演の準備
nav-group-money = 会計
nav-group-site = 運用
nav-group-admin = 管理
tab-group = 団体
tab-allocations = 配券
tab-guests = 招待
overview-nothing-to-sell = 販売できる公演はまだありません
overview-see-past = 過去の公演を見る
message-choose-dates = 公演を1件以上、{ $most }件以内で選んでください。
message-to-nobody = 選んだ公演には有効な予約がないため、お知らせの宛先がありません。
tally-allocated = 配券中
seat-is-allocated-to = 配券中：{ $seller }
staff-map-allocated = この座席は{ $seller }に配券中のため、ここでは販売できません。
bad-commission = 手数料率は「8.8」のように、0から100までのパーセント（小数第2位まで）で入力してください。
allocation-needs-a-seller = 配券先を{ $most }文字以内で入力してください。
allocation-needs-a-coming-date = 終了、延期、中止した公演の座席は配券できません。
allocation-terms-changed = その間に公演の内容が変更されました。日時と料金をご確認のうえ、もう一度配券してください。
allocation-block-changed = その間に席止め「{ $name }」が変更され、現在は{ $count }席です。ご確認のうえ、もう一度配券してください。
seat-id-not-allocated = ID { $id } の座席は、この配券に含まれていません。
allocation-was-settled = この配券はすでに精算済みのため、変更はありません。
allocation-changed-meanwhile = その間に一部の座席が返券されました。新しい金額をご確認ください。
allocation-date-cancelled = この公演は中止のため、販売済みとしては精算できません。全席を返券してください。購入されたお客様への払い戻しは配券先が行います。
allocation-column = { $column ->
    [date] 公演日時
    [zone] エリア
    [row] 列
    [number] 番号
    [category] 席種
    [price] 料金
   *[returned] 返券
}
seat-without-zone = { $row }列 { $number }番
seat-is-ambiguous = { $place }は、{ $first }と{ $second }のどちらか判別できません。エリアの項目を加え、配券リストと同じ表記にしてください。
seat-not-allocated = { $place }は、この配券に含まれていません。
seat-came-back-earlier = { $place }はすでに返券済みのため、販売済みにはできません。販売していないか配券先に確認し、リストから削除してください。
sheet-has-marks = このリストの「返券」の項目に印があります。「全席（返券する座席に印）」を選ぶか、その項目を削除してください。
sheet-has-no-marks = 「返券」の項目に印がありません。別の項目に印がある場合は、その見出しを「返券」にしてください。印のないリストでは、返券する座席の一覧か、販売済みの座席の一覧かを選んでください。
sheet-of-another-date = 日時が「{ $cell }」ですが、この配券は{ $time }の公演のものです。正しいリストであれば、日時と開演の項目を削除してください。
marks-differ = 印「{ $cell }」が、上の行の「{ $first }」と異なります。返券する座席には同じ印を付け、それ以外は空欄にしてください。
mark-is-unclear = 印「{ $cell }」は、販売済みか返券か判別できません。返券する座席に「○」か「1」を付け、それ以外は空欄にしてください。
sheet-marks-some-as-sold = このリストは、一部の座席だけが販売済みになっています。残りを返券する場合は「返券する座席」を選んでください。そうでなければ、「返券」の項目を削除してください。
sheet-lists = リストの内容
sheet-lists-marked = 全席（返券する座席に印）
sheet-lists-returned = 返券する座席
sheet-lists-sold = 販売済みの座席
sheet-file = 返券リスト
sheet-file-hint = CSV または Excel のファイルです。配券リストに印を付けたもののほか、「列」「番号」（複数ある場合は「エリア」も）の項目があるリストを読み取れます。番号は「1〜10」のように範囲でも指定できます。
allocations-title = 配券：{ $performance }
allocations-made = 配券の一覧
allocation-title = { $seller }への配券
allocation-how = 空席または席止め中の座席を選びます。一般の前売料金で配券し、返券されるまでここでは販売しません。
allocation-seller = 配券先
allocation-commission = 手数料率
allocation-commission-percent = 手数料率（%）
allocation-commission-hint = 販売額のうち、配券先が受け取る割合です。手数料がない場合は空欄にします。
allocation-commission-at = 手数料（{ $commission }）
allocation-hand-button = この座席を配券する
allocation-whole-block = 席止めをまとめて加える
allocation-no-block = 加えない
allocation-block = { $name }（{ $count }席）
allocation-standing = 状態
allocation-returned = 返券
allocation-sold = 販売済み
allocation-gross = 販売額
allocation-net = 精算額
allocation-all-back = 全席返券済み
allocation-has-sold = 精算済み：{ $count }席販売
allocation-has = { $count }席配券中
allocation-made = { $seller }に{ $count }席を配券しました。
allocation-is-settled = 精算済み
allocation-see-booking = 予約と入金を見る
allocation-upload = 返券リストを読み込む
allocation-csv = 配券リスト（CSV）
allocation-xlsx = 配券リスト（Excel）
allocation-summary = { $count }席（{ $gross }）を配券中です。手数料率は{ $commission }です。
allocation-back-already = これまでに{ $count }席が返券されています。
allocation-choose-returns = 返券される座席を選びます。確定する前に、次の画面で金額を確認できます。
allocation-other-seat = この配券の対象外
allocation-preview = 返券の内容を確認する
allocation-all-returned = 全席を返券する
allocation-preview-title = 返券の確認
allocation-coming-back = 今回返券する座席：{ $places }
allocation-will-close = 販売済みの座席はありません。すべての座席が、元の席止め、キャンセル待ち、または一般販売に戻ります。
allocation-will-settle = 精算すると、販売済みの座席は{ $seller }名義の1件の予約になり、精算額が未収として記録されます。返券された座席は、元の席止め、キャンセル待ち、または一般販売に戻ります。精算は1回限りです。
allocation-take-all-back = { $count }席を返券する
allocation-settle-for = { $net }で精算する
allocation-take-back-early = 精算せずに{ $count }席だけ返券する
allocation-change-on-map = 座席図で選び直す
allocation-took-back = { $count }席を返券しました。
allocation-took-all-back = 全席を返券しました。
allocation-settled = 精算しました。販売は{ $sold }席、返券は{ $returned }席です。
release-time-or-hours = 日時と時間数は、どちらか一方だけ入力してください。
release-too-many-hours = 自動解除は、開演の{ $most }時間前まで指定できます。
release-date-postponed = この公演は延期中のため、開演の何時間前かで指定してください。
release-is-past = { $time }は過去の日時です。これからの日時を指定するか、今すぐ解除してください。
release-after-the-start = 自動解除の日時は、開演（{ $starts_at }）までにしてください。
no-such-block = 「{ $name }」という名前の席止めはありません。
block-timing = 自動で解除する
block-release-at = 解除する日時
block-release-hours = または、開演の何時間前
block-timing-hint = 同じ名前の席止め全体に適用され、開演日時を変更すると一緒に動きます。全公演に適用すると、各公演の開演から同じ時間だけ前に解除します（過ぎている公演はすぐに解除します）。両方を空欄にして保存すると、自動解除をやめます。
block-set-time = この日時を保存
block-releases-at = { $time }に自動で解除します。
block-waits-for-date = 新しい開演日時が決まると、それに合わせて自動で解除します。
block-change-time = 日時を変更
audit-allocated-seats = 配券
audit-took-seats-back = 返券
audit-settled-allocation = 配券を精算
audit-moved-allocation = 配券を振替
audit-released-block-by-itself = 席止めを自動で解除
audit-timed-block = 席止めの自動解除を設定
audit-field-outside-seller = 配券先
audit-field-commission = 手数料
audit-field-returned = 返券
group-too-few-free = { $count ->
    [0] この団体にご用意できる空席はありません。
   *[other] この団体にご用意できる空席は{ $count }席だけです。
}
receipt-item-free-places = 無料席 × { $count }枚
receipt-item-tickets = チケット { $price } × { $count }枚
api-group-seats = seat_ids、count、all_free のいずれか1つを指定してください。category は count または all_free と一緒に指定します。
customer-unconfirmed-takes-no-notes = このアカウントはメールアドレスが未確認で、別の方のものである可能性があります。確認が済むまでメモとタグは保存できません。それまでは、顧客を新しく追加して記入してください。
refund-needs-an-operator = 入場済みのチケットの払い戻しや、キャンセル規定を超える払い戻しになります。票券担当に依頼してください。
reduction-needs-an-operator = 合計金額が入金済みの金額を下回ります。この変更は票券担当に依頼してください。
desk-full-refund-needs-an-operator = 全額の払い戻しは、票券担当に依頼してください。
announcement-guests = 配席前の招待者{ $count }名には、このお知らせのメールは届きません：{ $names }。個別にご連絡ください。
guests-added-to-records = { $count }名の予約を、氏名とメールアドレスが同じ顧客情報に追加しました。
guests-accepted-another-date = 変更前の日時へのご出席のため配席しなかった方：{ $names }。招待状を再送するか、出欠を入力し直してください。
guests-sum = 合計の行です。この行は削除してください。
area-has-too-few = { $count ->
    [0] { $area }は売り切れました。
   *[other] { $area }の残りは{ $count }枚です。
}
presale-opens-on = この先行販売は{ $time }に始まります。
sale-is-by-lottery = この公演は抽選販売です。

## Every page

save = 保存
search = 検索
name = 名前
person-name = 氏名
reading = フリガナ
email = メールアドレス
phone = 電話番号
language = 言語
status = 状態
seats = 座席
reference = 予約番号
nothing-found = 見つかりませんでした
whats-on = 公演一覧
sign-in = ログイン
my-bookings = ご予約一覧
account = アカウント
box-office = 票券管理
performances = 公演
bookings = 予約
shows = 演目
halls = ホール
door = 受付
links = リンク
short-links = 短縮リンク
traffic = アクセス状況
site-status = 稼働状況
audit-log = 操作履歴
unsent-mail = 未送信メール
people = ユーザー
api-tokens = APIトークン
settings = 設定
copy = コピー
copied = コピーしました
copy-by-hand = 手動でコピーしてください
print-page = 印刷
countdown-days = { $days }日
best-any-category = 指定なし
best-party-size = { $count ->
    [1] 1席
   *[other] 並びで{ $count }席
}
best-category-and-wheelchair = 席種・車いす席
best-category = 席種
best-wheelchair = 車いす席
best-with-wheelchair = 車いす席を含める
best-seats-together = おまかせで並び席を選ぶ
choose-file-again = もう一度ファイルを選択してください。
encoding-shift-jis = Shift_JIS（日本語版 Excel）
encoding-windows-1252 = Windows-1252（欧米版 Excel）
encoding-label = 文字コード
encoding-hint = CSV ファイルの場合に指定します。Excel の通常の「CSV」は UTF-8 ではありません。
next-page = 次のページ
trouble-forbidden = このアカウントではご利用いただけません
trouble-not-found = ページが見つかりません
trouble-gone = このリンクはご利用いただけません
trouble-too-fast = 少し時間をおいてください
trouble-too-large = サイズが大きすぎます
trouble-overloaded = ただいま混み合っています
trouble-unavailable = しばらくお待ちください
trouble-internal = エラーが発生しました
trouble-other = お手続きを完了できませんでした
trouble-reload-is-safe = 再読み込みしても、二重に予約されることはありません。
trouble-see-whats-on = 公演一覧を見る
ticket-cancelled = キャンセル済み
ticket-qr-label = { $place }のQRコード
ticket-checked-in = 入場済み { month }{ $day }日 { $clock }
ticket-zone = エリア
ticket-row = 列
ticket-seat-number = 座席番号
chart-bar = { $day }：{ $amount }
chart-label = { $from }から{ $until }までに{ $amount }
chart-days-and-total = 棒：日別　線：累計
chart-each-day = 日別
done-account-deleted = アカウントを削除しました。
done-address-confirmed = メールアドレスを確認しました。
done-booked = ご予約が完了しました。確認メールをお送りします。
done-left-list = キャンセル待ちを取り消しました。
done-left-queue = 順番待ちを取りやめました。
done-nothing-chosen = 先に座席図から座席を1席以上お選びください。
done-password-changed = パスワードを保存しました。ほかの端末ではログアウトされます。
done-released = 座席の仮押さえを解除しました。
done-reset-requested = ご登録のあるメールアドレスであれば、リンクをお送りします。
done-retrying = まもなくメールを再送します。
done-saved = 保存しました。
done-discarded = メールを破棄しました。送信は行われません。
done-invited = 招待メールを送信します。
done-mail-queued = メールを送信します。
done-moved = 座席を変更しました。QRコードはそのまま使えます。
done-plan-changed = 座席図を変更しました。今後のすべての公演にも反映されます。
done-reissued = 保存しました。チケットのQRコードを再発行したため、古いコードでは入場できません。メールアドレスの登録があれば、新しいコードを送信します。
done-no-ticket-ticked = キャンセルされていないチケットを1枚以上選択してください。
done-reported = ご報告ありがとうございます。スタッフがリンクを確認します。
done-revoked = トークンを無効にしました。
done-sold = 販売しました。
done-signed-out = ログアウトしました。
nav-site = サイト
nav-menu = メニュー
skip-to-content = 本文へ移動
sign-in-to-go-on = ログインしていないため、操作は完了していません。ログインしてから、もう一度送信してください。
nav-reports = 未対応の報告{ $count }件
nav-many-reports = 未対応の報告{ $count }件以上
nav-concerns = 要確認 { $count }件
nav-sales = 売上
nav-cash-ups = レジ締め
nav-attention = 要確認
nav-seller = 販売事業者
about-seller = 特定商取引法に基づく表記
sale-terms = ご利用規約
privacy-policy = プライバシーポリシー
chart-each-days-total = 日ごとの売上合計
seller-bank-account-optional = 振込先（任意）
seller-bank-account-hint = 金融機関名、支店名、口座の種類と番号、名義を入力してください。団体の見積書と請求書にだけ記載されます。
tell-was = { $time }の公演は、予定どおりには行いません。
group-price = 団体料金（1席あたり）
group-price-hint = 空欄の場合は通常料金になります。団体には手数料はかかりません。
group-free-places = 無料席の数
group-free-places-hint = 引率の先生など、席数のうち無料にする数です。
group-seats-one-way = 座席は、座席図で選ぶ、席数を入力する、空席すべて、のいずれか1つで指定してください。
group-person-note = ご担当：{ $name }
group-new-title = 団体予約：{ $performance }
group-count = まとめて取る席数
group-count-hint = 車いす席を除き、続きの列から自動で選びます。座席図から選ぶこともできます。
group-all-free = 空席をすべて取る
group-organisation = 団体
group-organisation-hint = 名前の欄には、学校名や会社名を入力してください。見積書と請求書の宛名になります。
group-person = ご担当者（任意）
group-terms = 料金と期限
group-deadline = 仮予約の期限
group-deadline-hint = 空欄の場合は、すぐに予約を確定します。
group-review = 座席と合計を確認する
group-review-title = 団体予約の確認
group-made-provisional = 仮予約を作成しました。
group-made-confirmed = 団体予約を作成し、確定しました。
group-lapses = この予約は仮予約です。{ $time }までに確定または全額の入金がない場合は期限切れとなり、座席は販売に戻ります。
group-make-provisional = 仮予約を作成する
group-confirmed-at-once = この予約はすぐに確定し、期限切れにはなりません。
group-make-confirmed = 予約を作成する
group-will-be-mailed = 団体にはメールでお知らせします。
group-will-not-be-mailed = メールアドレスがないため、予約や期限のお知らせは送られません。
group-change = 内容を修正する
group-title = 団体予約 { $reference }
group-confirm-hint = 入金前でも確定できます。確定するとチケットが有効になり、メールアドレスがあればメールで送られます。
group-confirm = 予約を確定する
group-to-booking = 入金・チケット・連絡先
group-final-count = 最終人数
group-final-count-label = 合計の席数（無料席を含む）
group-see-difference = 変更内容を確認する
group-done-confirmed = 予約を確定しました。
group-was-confirmed = この予約はすでに確定しています。
group-count-is-same = すでに{ $count }席のため、変更はありません。
group-count-rises = { $now }席から{ $new }席に増やす
group-count-falls = { $now }席から{ $new }席に減らす
group-seats-come = この予約に、同じ料金の条件で{ $count }席を追加します。
group-seats-go = この予約から{ $count }席をキャンセルします。キャンセル料はかかりません。
group-total-becomes = 合計は{ $old }から{ $total }になります。
group-set-count = { $count }席に変更する
group-see-total = 変更後の合計を確認する
group-back = 団体予約
group-seat-used = { $place }（入場済み）
group-seat-free = { $place }（無料）
group-seats-to-go = キャンセルする座席
group-count-is-set = 席数を{ $count }席に変更しました。
paper-title = { $kind ->
    [quote] 見積書
   *[invoice] 請求書
}
paper-needs-a-day = 「2027-04-30」のように日付を入力してください。
paper-is-current = 同じ内容で発行済みのため、新たには発行していません。
paper-about = 合計{ $total }で発行します。発行した内容は、後から変わりません。
paper-about-again = 内容が変わった場合は、新しく発行してください。合計{ $total }で、{ $number } の差し替えとなります。
paper-issue = { paper-title }を発行する
paper-issue-again = 新しい{ paper-title }を発行する
paper-until = { $kind ->
    [quote] 有効期限
   *[invoice] お支払期限
}
paper-all = 発行の履歴
paper-to = { $name } 御中
paper-subject = 件名
paper-subject-tickets = 団体チケット代（{ $performance }）
paper-paid = ご入金済み額
paper-due = 差引残額
paper-bank-account = お振込先
paper-replaces = 本書は { $number } の差し替えです。
paper-is-replaced = 本書は { $number } に差し替えられたため、無効です。
paper-is-outdated = 発行後に、ご予約の内容が変更されています。
paper-greeting = { $kind ->
    [quote] 下記のとおりお見積もり申し上げます。
   *[invoice] 下記のとおりご請求申し上げます。
}
guest-listed = 未招待
guest-invited = 回答待ち
guest-declined = 欠席
guest-accepted = 出席・{ $count }席（未配席）
guest-seated = 配席済み・{ $count }席
guest-cancelled = キャンセル済み
guests-title = 招待者：{ $performance }
guests-none = 招待者はまだいません
guests-none-hint = お名前を貼り付けてメールで招待し、出席の方に席止めの座席から配席します。
guests-none-hint-seller = 招待者が追加されると、ここで出欠を入力できます。
guests-add = 招待者を追加
guests-paste = 招待者（1行に1名）
guests-paste-hint = お名前に続けて、メールアドレス、ご所属、席数（いずれも任意）をタブまたはカンマで区切って入力します。例：山田 花子, hanako@example.com, 演劇新聞, 2。リストは{ $guests }名まで、1名につき{ $seats }席までです。一度に貼り付けるのは200行程度までにしてください。
guests-add-button = リストに追加する
guests-without-reply = 未回答
guests-waiting = 出席（未配席）
guests-seated = 配席済み
guest-has-no-address = メールアドレスなし
guest-allowance = 招待席数
guest-knows-old-start = 日時の変更前に招待済み
guests-write = 招待状を作成する
guests-invite = メールで招待
guests-to-invite = メールアドレスがあり、この日時の招待状をまだ送っていない方は{ $count }名です。
guests-block-first = 先に招待用の座席を席止めする
guests-choose-block = 席止めを選択
guests-block-size = { $name }（{ $count }席）
guests-block = 使用する席止め
guests-block-hint = できるだけ並びの席を無料で割り当て、チケットをメールで送ります。車いす席は自動では割り当てません。
guests-seat-button = 出席者全員に配席する
guests-seat = 配席
guests-to-seat = { $guests }組（{ $count }席）が配席待ちです：{ $names }
guests-repeats = 登録済みのため除いた方：{ $names }。
guests-added = { $count ->
    [0] 追加した方はいません。
   *[other] { $count }名を追加しました。
}
guests-needs-a-block = 配席に使う席止めを選んでください。
guests-done-seated = { $count ->
    [0] 配席待ちの方はいません。
   *[other] { $count }組に配席しました。
}
guests-did-not-fit = 座席が足りず配席できなかった方：{ $names }。
guests-sit-apart = 並びの席にならなかった方：{ $names }。
guests-none-to-invite = 招待状が未送信の方はいないため、送信していません。
guests-send = { $count }名に送信する
guests-back = 招待者リスト
guests-words = 招待状の本文
guests-words-hint = { $most }文字までです。宛名、公演の日時、回答用のリンクは自動で付きます。
guests-preview = メールを確認する
guests-words-changed = 確認の後に内容が変更されたため、送信していません。もう一度メールを確認してください。
guests-done-invited = { $count }名に招待状を送信します。
guest-may-have = 招待席数 { $count }席
guest-remove = リストから削除する
guest-coming = 出席・{ $count }席
guest-reply = 出欠
guest-save-reply = 出欠を保存する
guest-unseat-hint = どちらの操作も、チケットをキャンセルしてメールでお知らせし、座席を席止めに戻します。
guest-was-moved = チケットは別の公演（{ $time }）のものです。
guest-not-coming = 欠席に変更する
guest-unseat = 配席待ちに戻す
guest-needs-a-reply = 出欠を選んでください。
guest-done-unseated = チケットをキャンセルし、座席を戻しました。
guest-was-not-seated = この方は配席されていないため、変更はありません。
guest-done-removed = リストから削除しました。
guest-was-removed = この方はすでにリストにいないため、変更はありません。
reply-thanks = ご回答ありがとうございました。
reply-is-known = 同じ内容のご回答を、すでに承っております。
reply-title = ご招待
reply-lead = { $name } 様へのご招待
reply-seats = ご希望の席数（ご本人を含む）
reply-yes = 出席する
reply-no = 欠席する
reply-stands-seated = お席を{ $count }席ご用意し、チケットをメールでお送りしております。変更やキャンセルは、お手数ですが窓口までご連絡ください。
reply-stands-yes = ご出席（{ $count }席）で承っております。チケットは、お席が決まり次第メールでお送りいたします。それまではご回答を変更いただけます。
reply-stands-no = ご欠席で承っております。ご回答は変更いただけます。
reply-stands-cancelled = チケットはキャンセルされています。ご来場いただける場合は、あらためてご回答ください。
reply-is-wanted = ご出欠をお知らせください。
settlement-deposits = その内金{ $amount }も、入金には含みません。
settlement-left-out = 仮予約と支払い待ちのご予約（{ $amount }）は、合計に含みません。

## Running the site

count-dead-letters = 未送信メール{ $count }件
bad-monthly-cost = 金額を入力するか、空欄にしてください。
bad-keep-days = 日数は30〜36,500の範囲で入力してください。
dead-letters-lead = 送信や処理を断念したメールとジョブの一覧です。
dead-letters-none = 未送信のメールはありません
dead-letters-none-hint = 宛先に届けられなかったメールは、ここに表示されます。
dead-letter-kind = { $kind ->
    [address-changed] メールアドレス変更のお知らせ
    [booking-confirmed] 予約完了のお知らせ
    [booking-moved] 座席変更のお知らせ
    [booking-resent] 予約内容の再送
    [confirm-address] メールアドレスの確認
    [invite-staff] スタッフへの招待
    [performance-cancelled] 公演中止のお知らせ
    [reset-password] パスワードの再設定
    [screen-links] リンクの安全確認
    [seats-changed] 座席図変更のお知らせ
    [seats-offered] キャンセル待ちのご案内
    [sweep-denied-hosts] 拒否ホストへのリンクの停止
    [tickets-cancelled] キャンセルのお知らせ
    [time-changed] 開演日時変更のお知らせ
    [waiting-ended] キャンセル待ち終了のお知らせ
   *[other] { $kind }
}
dead-letter-booking = 予約を開く
dead-letter-request = リクエスト { $id }
dead-letter-attempts = { $count }回試行
dead-letter-retry = 再試行
dead-letter-discard = 破棄
dead-letters-retry = すべて再試行
dead-letter-queued = 登録日時
dead-letter-mail = メール
dead-letter-cause = 失敗の理由
column-action = 操作
settings-language = サイトの言語
settings-language-hint = お使いの言語がわからない方には、この言語で表示します。日本語にすると、氏名のフリガナもお伺いします。
settings-name = サイト名
settings-name-hint = すべてのページに表示され、メールの差出人名にもなります。
settings-currency = 通貨
settings-currency-hint = JPY や EUR などのコードで入力します。登録済みの公演の通貨は変わりません。
settings-contact = お問い合わせ先
settings-contact-hint = すべてのページとメールの末尾に表示されます。
settings-keep-days = お客様情報の保存日数
settings-keep-days-hint = 公演日から数えます。過ぎるとお客様情報は完全に消去され、集計だけが残ります。
settings-cost = サイトの月額運用費
settings-cost-hint = 「稼働状況」で、予約1件あたりの費用の計算に使います。
settings-the-language = サイトの言語
settings-the-name = サイト名
settings-the-currency = 通貨
settings-the-days = 保存日数
settings-the-cost = 月額運用費
settings-the-contact = お問い合わせ先
traffic-span = { $minutes ->
    [60] 1時間
    [1440] 1日
   *[other] { $minutes }分
}
traffic-lead = すべてのアプリで受け付けたリクエストと、お断りしたリクエストの合計です。短縮リンクの転送は含みません。
traffic-requests = リクエスト
traffic-callers = アクセス元の数
traffic-refused-because = お断りした理由
traffic-meaning = 見方
traffic-work = 処理
traffic-period = 期間
traffic-by-minute = 1分ごとの推移
traffic-why-refused = リクエストをお断りした理由
traffic-refusals = お断りしたリクエスト
traffic-by-work = 処理の種類別
lane-confirming = 予約の確定
lane-holding = 仮押さえ・キャンセル
lane-browsing = 閲覧
lane-passwords = ログイン・新規登録
lane-shortening = リンクの作成
lane-staff = 票券管理・受付
traffic-accepted = 受付済み
traffic-too-fast = 頻度の超過
traffic-overloaded = 混雑
traffic-not-their-turn = 順番前
traffic-outage = 障害
traffic-too-fast-advice = 少数のアクセス元に集中していれば、自動プログラムです。アクセス元が多ければ一般のお客様ですので、システム管理者にご連絡ください。
traffic-overloaded-advice = 一般のお客様に、やり直しをお願いしました。仮想待合室を使うか、同時に購入できる人数を減らしてください。
traffic-not-their-turn-advice = プログラムが仮想待合室を通らずに進もうとしました。ブラウザのお客様は、順番待ちへご案内しています。
traffic-outage-advice = サイトの一部が停止していました。システム管理者にご連絡ください。
traffic-minute = { $clock }　受付{ $accepted }件、お断り{ $refused }件
traffic-time = { weekday }曜 { $clock }
traffic-legend = 灰色は受付、その上の赤はお断りです。
traffic-chart = 1分ごとのリクエスト数
part-apps = アプリ
part-worker = ワーカー
part-database = データベース
part-backup = バックアップ
part-kv = キーバリューストア
part-cache = キャッシュ
part-queue = キュー
part-running = { $count }台が稼働中
part-no-worker = 稼働していないため、メールは送信されません
part-kv-holds = セッション、アクセス制限、キュー
part-cache-down = 停止中です。短縮リンクにはデータベースを使っています
status-all-well = すべて正常です。
status-ill = 確認が必要です：{ $parts }
part-separator = 、
part-well = 正常
part-ill = 要確認
status-parts = 構成要素
status-part = 構成要素
status-health = 状態
status-requests = リクエスト（直近15分）
status-refused = お断り
status-bookings = 予約（直近30日）
status-cost = 予約1件あたりの費用
status-processes-heading = プロセス（それぞれの起動時からの累計）
status-processes = プロセス
status-process = プロセス
process-redirects = リンクの転送
process-lookups = リンクの取得元
process-connections = 接続
process-live-maps = 表示中の座席図
database-no-standby = スタンバイはありません。
database-standbys = スタンバイは{ $count }台で、遅延は{ $seconds }秒です。
database-archiving-fails = ログのアーカイブに失敗しています。
database-lock-waits = ロック待ちの接続は{ $count }件です。
backup-none = まだ一度も取得していません
backup-age = { $hours ->
    [0] 最後の取得は1時間以内です
   *[other] 最後の取得は{ $hours }時間前です
}
queue-backlog = { $waiting ->
    [0] 処理待ち0件
   *[other] 処理待ち{ $waiting }件（最長{ $seconds }秒）
}、再試行待ち{ $deferred }件、断念{ $dead_letters }件
status-cost-source = 月額運用費{ $monthly }から計算しています。金額は、管理者が「設定」で変更できます。
status-cost-unknown = 管理者が「設定」で月額運用費を入力すると、予約1件あたりの費用が表示されます。
process-shares = { $milliseconds }ミリ秒超 { $slow }、失敗 { $failed }
process-worker = メールの送信などのジョブを処理します
process-in-memory = メモリ { $memory }
process-elsewhere = キャッシュ { $cache }、データベース { $database }
process-busy = { $most }本中{ $busy }本が使用中
process-since = { $version }、{ $time }に起動
dead-letters-retried = まもなく{ $count }件のメールを再送します。
dead-letter-gone = そのメールは、すでに再試行または破棄されています。
seller-bad-email = 「tickets@example.com」のように、販売事業者のメールアドレスを入力してください。
seller-bad-invoice-number = 登録番号は「T」と13桁の数字です。登録がない場合は空欄にしてください。
settings-reminders = 公演前日のご案内メール
settings-reminders-on = 送信する
settings-reminders-off = 送信しない
settings-reminders-hint = 前日の10:00（会場の時刻）から、チケット、開場時刻、お知らせ、当日のお支払い金額をお客様にお送りします。
settings-the-reminders = 公演前日のご案内メール

## The audit log

audit-added-channel = 販売経路を追加
audit-added-hosts = ホストを追加
audit-became-first-admin = 最初の管理者を登録
audit-blocked-seats = 席止め
audit-booked = 予約
audit-cancelled-performance = 公演を中止
audit-cancelled-tickets = チケットをキャンセル
audit-cancelled-with-performance = 公演中止によるキャンセル
audit-changed-categories = 席割を変更
audit-changed-details = お客様情報を変更
audit-changed-link = リンクを変更
audit-changed-flags = 機能を切り替え
audit-link-listed-as-harmful = Google Web Riskの判定により、リンクを悪質として停止
audit-changed-link-settings = リンクの設定を変更
audit-changed-performance = 公演を変更
audit-changed-plan = 座席図を変更
audit-changed-role = 権限を変更
audit-changed-settings = 設定を変更
audit-checked-in = 入場
audit-created-hall = ホールを作成
audit-created-show = 演目を作成
audit-disabled-account = アカウントを停止
audit-discarded-dead-letter = 未送信メールを破棄
audit-dismissed-reports = 通報を却下
audit-edited-show = 演目を編集
audit-enabled-account = アカウントを再開
audit-imported-links = リンクを取り込み
audit-invited-staff = スタッフに招待
audit-issued-token = APIトークンを発行
audit-moved-tickets = 座席・公演を変更
audit-opened-account = アカウントを作成
audit-released-block = 席止めを解除
audit-removed-host = ホストを削除
audit-renamed-hall = ホール名を変更
audit-resent-mail = メールを再送
audit-retried-all-dead-letters = 未送信メールをすべて再送
audit-retried-dead-letter = 未送信メールを再送
audit-revoked-token = APIトークンを無効化
audit-scheduled-performance = 公演を登録
audit-set-password = パスワードを変更
audit-undid-check-in = 入場を取り消し
audit-field-acts-as = 代理するユーザー
audit-field-booking = 予約
audit-field-bookings = 予約数
audit-field-cancelling-until = キャンセル期限
audit-field-contact = 連絡先
audit-field-count-clicks = クリックの集計
audit-field-has-password = パスワードあり
audit-field-password-replaced = パスワードの変更
audit-field-most-visits = アクセス回数の上限
audit-field-share = 設定
audit-field-currency = 通貨
audit-field-days-that-details-are-kept = 個人情報の保存日数
audit-field-description = 説明
audit-field-disabled-by-staff = スタッフによる停止
audit-field-email = メールアドレス
audit-field-expiry = 有効期限
audit-field-forwards-the-query = クエリの引き継ぎ
audit-field-host = ホスト
audit-field-hosts = ホスト
audit-field-language = 言語
audit-field-limit = 枚数制限
audit-field-minutes = 上演時間（分）
audit-field-monthly-cost = 月額費用
audit-field-name = 名前
audit-field-needs-a-confirmed-address = メールアドレスの確認が必要
audit-field-note = メモ
audit-field-performance = 公演
audit-field-permanent = 恒久的な転送
audit-field-phone = 電話番号
audit-field-price = 料金
audit-field-qr-codes = QRコード
audit-field-reading = フリガナ
audit-field-reason = 理由
audit-field-reasons = 理由
audit-field-refuses-single-gaps = 1席だけの空きを禁止
audit-field-removed = 削除
audit-field-role = 権限
audit-field-sale-closes = 販売終了
audit-field-sale-opens = 販売開始
audit-field-seats = 座席
audit-field-start = 開演
audit-field-status = 状態
audit-field-tags = タグ
audit-field-target = 転送先
audit-field-title = タイトル
audit-field-to = 宛先
audit-field-total = 合計
audit-field-waiting-room = 仮想待合室
audit-field-who-may-make-links = リンクを作成できる人
audit-field-other = その他
audit-field-of = { $of }の{ $field }
audit-other = 変更
log-search-hint = 名前、予約番号、演目名、「C-12」などの座席、「席止め」などの言葉で検索してください。
log-time-zone = 時刻は { $zone } で表示しています。
log-search = 担当者・操作・対象で検索
log-a-customer = お客様
log-what = 操作
log-who-and-when = 担当者・日時
log-changes = 変更内容
log-field = { $field }：
audit-removed-channel = 販売経路を削除
audit-renamed-channel = 販売経路の名前を変更
audit-removed-hall = ホールを削除
audit-removed-show = 演目を削除
audit-removed-performance = 公演を削除
audit-changed-hall = ホールを変更
audit-changed-address = メールアドレスを変更
audit-field-time-zone = タイムゾーン
audit-expired = 未払いの予約が期限切れ
audit-paid-online = オンラインで入金
audit-refunded = 払い戻し
audit-took-payment = 入金を記録
audit-undid-payment = 入金の記録を取消
audit-field-amount = 金額
audit-changed-discount = 割引コードを変更
audit-created-discount = 割引コードを作成
audit-changed-page = ページを変更
audit-changed-seller = 販売事業者の情報を変更
audit-closed-cash-up = レジ締めを確定
audit-dispute-closed = チャージバックが終了
audit-dispute-opened = チャージバックが発生
audit-issued-receipt = 領収書を発行
audit-refund-failed = 払い戻しに失敗
audit-refunded-by-itself = オンラインで返金
audit-removed-second-factor = 2段階認証を解除
audit-set-second-factor = 2段階認証を設定
audit-resolved-concern = 要確認の項目を対応済みに変更
audit-restored-seats = 期限後の入金により予約を復元
audit-switched-payment = お支払い方法を変更
audit-field-address = 所在地
audit-field-counted = 実際の金額
audit-field-discount = 割引
audit-field-expected = 記録上の金額
audit-field-fee = 手数料
audit-field-invoice-number = 登録番号
audit-field-on-the-day = 当日料金
audit-field-payment-methods = お支払い方法
audit-field-refunds = 払い戻し
audit-field-responsible = 責任者
audit-field-tax-rate = 税率
audit-field-text = 本文
audit-field-ticket-type = 券種
log-automatic = 自動
audit-sent-message = お知らせを送信
log-anyone = 全員
log-person = 操作した人
audit-kept-booking = 予約の継続を選択
audit-postponed-performance = 公演を延期
audit-transferred-performance = 公演を振替
audit-field-check-ins = 入場済みのチケット
audit-field-refunds-until = 全額払い戻しの期限
audit-added-customer = 顧客を追加
audit-changed-customer = 顧客情報を変更
audit-erased-customer = 顧客情報を消去
audit-exported-customer = 顧客のデータを書き出し
audit-exported-mailing-list = 配信リストを書き出し
audit-merged-customer = 別の顧客情報と統合
audit-reassigned-booking = 予約を別の顧客に付け替え
audit-told-customers-apart = 重複候補を別人として記録
audit-undid-merge = 顧客情報の統合を解除
audit-changed-group = 団体予約の条件を変更
audit-changed-guest-list = 招待者リストを変更
audit-confirmed-group = 仮予約を確定
audit-added-tickets = チケットを追加
audit-entered-reply = 招待者の出欠を入力
audit-invited-guests = 招待状を送信
audit-issued-invoice = 請求書を発行
audit-issued-quote = 見積書を発行
audit-field-bank-account = 振込先
audit-field-deadline = 期限
audit-field-guests = 招待者
audit-added-webhook = 通知先を追加
audit-removed-webhook = 通知先を削除
audit-field-events = 通知する内容
audit-handed-on = チケットを分配
audit-took-ticket-back = チケットの分配を取り消し
audit-admitted-in-error = オフラインで誤って入場
audit-credited-booking = 予約の扱いを変更
audit-imported-bookings = 予約を取り込み
audit-renewed-cast-page = 出演者の専用ページを再発行
audit-field-takes-guests = アカウントなしでの予約
audit-field-allows-handing-on = チケットの分配

## Reading files

on-line = { $line }行目：{ $fault }
quoted = 「{ $text }」
unknown-encoding = 文字コードは utf-8 か shift_jis で指定してください。
file-is-a-workbook = このファイルはテキストではなく、Excel のブックです。CSV 形式で保存してください。
set-the-encoding = 保存したときの文字コードを指定してください。日本語版の Excel は Shift_JIS（shift_jis）、ほかの多くのソフトは UTF-8（utf-8）で保存します。
line-in-another-encoding = { $line }行目を { $encoding } として読み取れません。{ set-the-encoding }
file-in-another-encoding = ファイルを { $encoding } として読み取れません。{ set-the-encoding }
file-empty = ファイルが空です。
line-too-long = { $line }行目が{ $max }KBを超えています。改行や閉じる引用符が抜けていないかご確認ください。
file-not-csv = CSV ファイルとして読み取れません（詳細：{ $cause }）。
workbook-old-or-locked = 古い xls 形式か、パスワード付きのファイルです。パスワードなしの xlsx 形式で保存してください。
two-sheets-hold-a-list = シート「{ $first }」と「{ $second }」の両方に一覧があります。1枚のシートにまとめてください。
sheet-too-much-text = シート内の文字が{ $max }MBを超えています。
file-not-xlsx = Excel のブック（xlsx）として読み取れません（詳細：{ $cause }）。
workbook-too-intricate = 文字列、書式、シートのいずれかが多すぎて、ブックを開けません。一覧だけを別のブックか CSV に保存してください。
workbook-too-large = ブックを展開すると{ $max }MBを超えます。
further-columns = { $last }列目より右のすべて
column-twice = 「{ $first }」と「{ $second }」のどちらが「{ field-noun }」の欄か判断できません。片方の見出しを変えてください。
column-names = 「{ $other }」（または「{ $name }」）
both-columns = { $first }と{ $second }
no-header = 見出し行が見つかりません。先頭から{ $lines }行以内に、{ $columns }を含む見出し行が必要です。
cell-runs-on = セルが次の行まで続いています。閉じる引用符が抜けていないかご確認ください。
cell-beyond-headings = 「{ $cell }」が最後の見出しより右にあります。「{ $separator }」を含むセルは引用符で囲んでください。
plan-file-kind = 拡張子が .json、.csv、.xlsx のいずれかのファイルを選んでください。
unnamed-zone = 客席
unnamed-category = 指定席
numbered-zone = エリア{ $number }
pretix-labels-unread = ラベル{ $labels }は読み込んでいません。チケットにはエリア・列・番号が記載されますので、必要な文言はそちらに含めてください。
file-not-pretix = pretix の座席図として読み取れません（詳細：{ $cause }）。
cell-became-a-date = 「{ field-noun }」の値が Excel で日付に変換されています。セルの書式を「文字列」にして、入力し直してください。
cell-became-a-number = 「{ field-noun }」の値が Excel で数値「{ $cell }」に変換されています。セルの書式を「文字列」にして、入力し直してください。
cell-has-no-value = 「{ field-noun }」の値が、エラーや空欄を表す「{ $cell }」になっています。
cell-is-a-sum = 「{ $cell }」は座席ではなく集計です。この行を削除してください。
label-runs-on = 「{ field-noun }」の値が次の行まで続いています。閉じる引用符が抜けていないかご確認ください。
column-partly-filled = 「{ $heading }」が入力されている座席と、空欄の座席があります。すべての行に入力してください。
seat-list-mark = { $mark ->
    [wheelchair] 車いす席
    [companion] 同伴者席
   *[restricted_view] 見切れ席
}
seat-list-heading = { $column ->
    [zone] エリア
    [row] 列
    [seat] 番号
    [category] 席種
    [x] X座標
    [y] Y座標
    [mark] 属性
   *[color] 色
}
columns-unread = 次の項目は読み込んでいません：{ $columns }。
seat-repeated = { $place }は{ $first }行目と重複しています。
seat-repeated-columns-unread = { seat-repeated }{ columns-unread }座席を区別する項目があれば、見出しを「階」「ゾーン」「エリア」「区画」「ブロック」のいずれかにしてください。
no-zone-column = エリアの項目がないため、すべての座席のエリアを「{ $zone }」としました。
no-category-column = 席種の項目がないため、すべての座席を「{ $category }」としました。
marks-perhaps-unread = { columns-unread }車いす席を示す項目があれば、見出しを「属性」にしてください。
coordinate-missing = { $axis }座標がありません。座標はすべての座席に入力するか、すべて空欄にしてください。
coordinate-ambiguous = { $axis }座標「{ $cell }」のカンマが、小数点か桁区切りか判断できません。カンマなしで入力してください。
coordinate-not-a-number = { $axis }座標「{ $cell }」を数値として読み取れません。
mark-unknown = 属性「{ $cell }」は使えません。車いす席、同伴者席、見切れ席のいずれかにしてください。

## Short links

link-expiry-past = 有効期限に過去の日時は指定できません。
alias-taken = URLの末尾「{ $alias }」はすでに使われています。
own-host-denied = 「{ $host }」は拒否できません。このサイト（{ $own }）へのリンクが、ポスターのものも含めてすべて止まってしまいます。
host-draft-replaced = その後に別のホストが入力されたため、先のホストは拒否していません。もう一度入力してください。
link-stale = このリンクは、読み込んだ後に変更されています。先に読み込み直してください。
link-time-in-utc = { $time }（UTC）
no-host-given = ホストが1件もありません。
not-a-host = { $line }行目：「{ $word }」はホスト名ではありません。example.com のように入力してください。
too-many-hosts = 一度に追加できるホストは{ $most }件までです。
alias-too-short = 英字1〜2文字だけの末尾は、取り込んだリンク専用です。
alias-invisible = 単独では表示されない文字（{ $letter }）は、URLの末尾に使えません。
alias-bad-letter = URLの末尾に「{ $letter }」は使えません。使えるのは文字、数字、「-」、「_」です。
alias-length = URLの末尾は1〜{ $most }文字で入力してください。
alias-reserved = 「{ $alias }」はこのサイトのページ用のため、使えません。
alias-underscore = URLの末尾を「_」で始めることはできません。
link-active = 有効
link-disabled = 無効
link-malicious = 悪質
unknown-link-status = リンクの状態には active（有効）、disabled（無効）、malicious（悪質）のいずれかを指定してください。
link-expiry-years = 有効期限は1970年から9999年までの間で指定してください。
link-too-many-tags = 1つのリンクに付けられるタグは{ $most }個までです。
target-no-scheme = https:// から始まる完全なURLを入力してください。
target-no-host = URLが正しくありません。ホスト名がありません。
target-bad-port = URLが正しくありません。ポート番号をご確認ください。
target-bad-host = URLが正しくありません。ホスト名をご確認ください。
target-scheme = 短縮できるのは http と https のURLだけです。「{ $scheme }:」は短縮できません。
target-has-password = ユーザー名やパスワードを含むURLは短縮できません。
target-too-long = URLの長さは{ $most }バイトまでです。
target-host-too-long = URLが正しくありません。ホスト名が長すぎます。
target-is-short = このURLは、すでにこのサイトの短縮リンクです。
target-scheme-twice = URLが正しくありません。「http://」または「https://」が重複しています。
target-host-sign = URLが正しくありません。ホスト名に「{ $sign }」は使えません。
target-host-dot = URLが正しくありません。ホスト名に余分なドットがあります。
allow-list = 許可リスト
deny-list = 拒否リスト
host-not-allowed = このサイトでは、{ $host } へのリンクは作成できません。
link-makers-staff = スタッフのみ
link-makers-confirmed = スタッフと、メールアドレス確認済みのアカウント
link-makers-anyone = 誰でも（ログイン不要）
link-settings-stale = ほかの方が同時に設定を変更したため、保存されませんでした。もう一度保存してください。
cell-time-clocks-change = 「{ $cell }」は、夏時間の切り替えで存在しないか、2回ある時刻です。UTCとの時差を付けてください。
cell-not-a-time = 「{ $cell }」は日時として読み取れません。2027-04-01T19:00:00+09:00 のように入力してください。
cell-day-or-month = 「{ $cell }」は月と日の区別がつきません。年から書いてください。
import-host-not-allowed = 許可されていないホスト
import-too-many-links = 1つのファイルで取り込めるリンクは{ $most }件までです。ファイルを分割してください。
import-too-much-text = 1つのファイルで取り込めるURL、タイトル、タグは、合計{ $most }MBまでです。ファイルを分割してください。
import-code-on-line = コード「{ $code }」は{ $line }行目にもあります。
import-code-twice = ファイル内で重複しているコード
import-code-taken = 使用済みのコード
import-this-code-taken = コード「{ $code }」はすでに使われています。
import-exact-spelling = 「{ $code }」は、大文字・小文字までこのとおりに入力した場合にだけ開けます。
import-twin = 大文字・小文字だけが違うコードのリンクあり
import-bad-code = 使用できないコード
import-name-and-fault = 「{ $name }」：{ $fault }
import-no-code = コードも短縮リンクもありません。
import-bad-address = 使用できないURL
import-bad-expiry = 読み取れない有効期限
import-bad-option = 読み取れない状態またはオプション
import-expiry-fault = 有効期限：{ $fault }
cell-in-the-future = 「{ $cell }」は未来の日時です。
cell-not-a-count = 「{ $cell }」は整数ではありません。
cell-bad-tags = 「{ $cell }」はタグが多すぎるか、長すぎるタグを含んでいます。
cell-title-too-long = 「{ $cell }」は{ $most }文字を超えています。
import-without-date = 作成日時を省略
import-without-clicks = クリック数を省略
import-without-tags = タグを省略
import-title-cut = タイトルの末尾を省略
cell-bad-link-status = 状態「{ $cell }」は読み取れません。active（有効）か disabled（無効）を指定してください。
cell-not-a-flag = 「{ $column }」列の「{ $cell }」は読み取れません。true（はい）か false（いいえ）を指定してください。
link-column-code = コード
link-column-short-url = 短縮URL
link-column-url = リンク先URL
link-column-title = タイトル
link-column-tags = タグ
link-column-status = 状態
link-column-permanent = 恒久リダイレクト
link-column-forward-query = クエリの引き継ぎ
link-column-expires-at = 有効期限
link-column-created-at = 作成日時
link-column-clicks = クリック数
link-column-password-hash = パスワードのハッシュ
link-column-max-visits = アクセス回数の上限
link-column-visits-used = 使用済みの回数
cell-not-a-password-hash = パスワードのハッシュが、Zasekiで書き出したものではありません。セルを空にして、取り込み後にパスワードを設定してください。
link-password = パスワード
link-password-hint = リンクを開く人に入力してもらいます。8文字以上。あとから表示することはできません。
link-new-password = 新しいパスワード
link-new-password-hint = このリンクにはパスワードがあります。変更しない場合は空欄のままにしてください。
link-password-again = ログインの間、パスワードは保存されていません。もう一度入力してください。
link-password-is-blank = パスワードが空です。パスワードなしにする場合は省略し、解除する場合は null を送信してください。
link-password-changed-meanwhile = このページを開いたあとにパスワードが変更されたため、保存していません。上書きする場合は、もう一度保存してください。
link-remove-password = パスワードを解除する
link-password-set-and-removed = 新しいパスワードの入力と、パスワードの解除は、どちらか一方だけにしてください。
link-max-visits = アクセス回数の上限
link-max-visits-hint = この回数に達するとリンクは停止します。空欄なら無制限です。
link-visits-used = { $most }回のうち{ $used }回を使用済みです。
link-cap-out-of-range = アクセス回数の上限は、1から{ $most }の範囲で指定してください。
link-used-up = 上限に到達
link-is-used-up = このリンクは、開ける回数の上限に達しました。
link-wrong-password = パスワードが違います。
link-gate = リンクを開く
link-gate-needs-password = リンクと一緒に案内されたパスワードを入力してください。
link-gate-is-capped = このリンクは開ける回数が限られています。開くと1回分を使います。
link-open = 開く
link-target-is-listed = このURLはGoogle Web Riskで有害な可能性があると判定されているため、リンク先にできません。
only-staff-make-links = このサイトでリンクを作成できるのは、スタッフのみです。
link-resend-confirmation = 確認メールを再送する
link-target = リンク先URL
link-options = URLの末尾・パスワードなど
link-alias = URLの末尾
link-alias-hint = { $host }/ に続く部分です。空欄の場合はランダムなコードになります。
shorten = 短縮する
denial-stops-nothing = 現在有効なリンクへの影響はありません。
denial-stops = { $count }件のリンクが停止します：{ $codes }
denial-may-stop-more = すべてのリンクは数えきれなかったため、ほかにも停止するリンクがあるかもしれません。
deny-these-hosts = これらのホストを拒否しますか？
link-settings = リンクの設定
denial-hint = これらのホストとそのサブドメインへは、リンクできなくなります。リストからホストを削除すると、リンクは元に戻ります。
deny-hosts = 拒否する
denial-leave = リストを変更しない
all-links = すべてのリンク
no-links-yet = リンクはまだありません
import-from-another-shortener = ほかの短縮サービスから取り込む
no-link-found = リンクが見つかりません
no-link-found-hint = コード、URL、タイトル、タグの一部で検索してみてください。
no-link-found-yet = ここまでに該当するリンクはありません
no-link-found-yet-hint = リンクが多いため、一度にすべては検索できません。次のページで、より古いリンクを検索できます。
link-heading = リンク
link-tags = タグ
link-clicks = クリック数
link-search = コード、URL、タイトル、タグ
links-tagged = タグ「{ $tag }」で絞り込み中です。
links-show-all = すべて表示
links-export = CSVで書き出す
my-links = 自分のリンク
links-import-tab = 取り込み
abuse-reports = 不正リンクの報告
link-title = タイトル
link-tags-hint = カンマで区切ってください。
link-expires = 有効期限
link-expires-hint = { $zone } の時刻です。空欄の場合は無期限になります。
link-forward-query = 訪問者のクエリをリンク先に引き継ぐ
link-permanent = 恒久的にリダイレクトする（301）
link-host-denied = ホスト拒否
link-disabled-by-staff = スタッフが無効化
link-expired = 期限切れ
clicks-direct = 直接アクセス・不明
clicks-none = 過去90日間に、このサイトで集計されたクリックはありません。クリックは数秒後に反映されます。
clicks-referrers = 参照元サイト
clicks-devices = 端末
clicks-by-people = 訪問者
clicks-by-bots = ボット・プレビュー
device-desktop = パソコン
device-phone = スマートフォン
device-tablet = タブレット
device-bot = ボット
link-locked-by-denial = リンク先のホストをスタッフが拒否しています。変更できるのはスタッフのみです。
link-locked-as-malicious = スタッフが悪質なリンクに指定しています。変更できるのはスタッフのみです。
link-details = 詳細
link-leads-to = リンク先：{ $target }
link-permanent-short = 恒久リダイレクト
link-forward-query-short = クエリの引き継ぎ
link-enable = 有効にする
link-disable = 無効にする
link-mark-malicious = 悪質なリンクに指定
report-a-link = リンクを報告する
report-reason = どのような問題がありますか？
report-reason-hint = フィッシング、マルウェア、スパムなど、お気づきの点をお知らせください。
report-send = 報告を送信する
no-abuse-reports = 報告はありません
no-abuse-reports-hint = リンクは、プレビュー画面から誰でも報告できます。プレビューは、短縮リンクの末尾に「+」を付けると開きます。
reported-link-moved = その後変更されています。現在のリンク先：{ $target }
reported-target = 報告時のリンク先：
reports-waiting = これらを却下すると、残り{ $more }件の報告が表示されます。
link-no-owner = 所有者なし
link-owner = 所有者：{ $owner }
reports-dismiss = { $count }件の報告を却下
import-links = リンクの取り込み
import-links-file = CSVまたはExcelのファイル
import-links-hint = Zaseki、Shlink、Dub、YOURLS、Bitly から書き出したファイルに対応しています。リンクのコードはそのまま引き継がれます。
import-links-submit = 取り込む
import-summary = { $count }件のリンクを取り込みました。登録済みは{ $already_here }件、取り込めなかったものは{ $refused }件です。
import-columns-not-read = 次の列は読み込んでいません：{ $columns }
import-not-taken = 取り込めなかったもの
import-taken-with-notes = 注意点付きで取り込んだもの
import-cause = { $cause }（{ $count }件）
import-lines = 該当する行：{ $lines }
import-line = 行
import-why = 理由
no-such-link = お探しのリンクまたはページは見つかりませんでした。URLに誤りがないかご確認ください。
link-has-expired = このリンクは有効期限が切れています。
link-is-disabled = このリンクは現在ご利用いただけません。
link-is-malicious = このリンクは、有害なページにつながっていたため停止しました。
link-exactly = 正確な表記：
link-preview = リンク先の確認
link-go = リンク先へ進む
report-this-link = このリンクを報告する
link-makers = リンクを作成できる人
link-makers-hint = 劇場のドメインのリンク（例：/払い戻し）は、劇場からの公式な案内と受け取られます。
link-other-switches = リンクの作成、クリックの集計、検査を切り替える
find-a-host = ホストを検索
deny-list-hint = これらのホストとそのサブドメインへは、リンクできません。
allow-list-hint = 1件でも登録すると、新しいリンクのリンク先は、これらのホストとそのサブドメイン、およびこのサイトに限られます。
add-hosts = ホストの追加
add-hosts-to = 追加先
add-hosts-hint = ホストを拒否する前に、停止するリンクの件数を確認できます。
hosts = ホスト
hosts-hint = 1行に1件ずつ入力してください。ページのURLを貼り付けると、そのホストが対象になります。
hosts-file = またはブロックリストのファイル
hosts-file-hint = 1行に1件ずつホストを書いたファイルです。行頭にアドレスが付いた形式も読み込めます。
add-hosts-submit = 追加する
hosts-all-shown = { $total ->
    [0] 登録はありません。
   *[other] 全{ $total }件です。
}
hosts-first-shown = 全{ $total }件のうち、最初の{ $shown }件を表示しています。
remove-host = 削除
choose-link-makers = リンクを作成できる人を選択してください。
your-short-link = 作成した短縮リンク
link-manage = 編集・クリック数の確認
shorten-another = 別のURLを短縮する
link-qr = { $text } のQRコード
link-qr-svg = QRコード（SVG）
link-qr-png = QRコード（PNG）
host-lists = ホストのリスト
link-made = リンクを作成しました。
reported-before = このご報告はすでに受け付けています。スタッフがリンクを確認します。
reports-answered-before = その報告はすでに対応済みです。
reports-dismissed = { $count }件の報告を却下しました。
clicks-partly-counted = 現在、訪問者の{ $share }%のクリックだけを集計しています。
clicks-not-counted = クリック数の集計がオフのため、新しいクリックは反映されません。管理者が「機能の切り替え」でオンにできます。
clicks-imported = 合計には、取り込み前のクリック{ $count }件が含まれます。その日付、参照元、端末は記録されていません。
link-now-active = { $link } を有効にしました。
link-now-active-but-expired = { $link } を有効にしましたが、有効期限が過ぎています。再び使うには、有効期限を変更してください。
link-now-disabled = { $link } を無効にしました。
link-now-malicious = { $link } を悪質なリンクに指定しました。
link-changed-before-enabling = 表示中にリンクが変更されたため、有効にしていません。内容をご確認のうえ、もう一度有効にしてください。
hosts-denied = { $count }件のホストを拒否リストに追加しました。
hosts-allowed = { $count }件のホストを許可リストに追加しました。
hosts-listed-before = すでにリストにあるため、追加していません。
host-removed = { $host } をリストから削除しました。
host-removed-with-links = { $host } をリストから削除し、{ $count }件のリンクを元に戻しました。
host-removed-links-follow = { $host } をリストから削除しました。リンクは順次、元に戻ります。
host-not-listed = そのホストは、すでにリストにありません。
no-hosts-to-deny = 拒否の確認を待っているホストはありません。

## Accounts

people-invite-door = 受付：入場の受付
people-invite-operator = 票券担当：票券業務の全般
people-invite-admin = 管理者：ユーザーと設定の管理も
people-none = 該当するユーザーがいません
people-none-hint = 氏名、フリガナ、メールアドレスの一部でお試しください。
people-person = ユーザー
people-role = 権限
people-lead = スタッフの一覧です。検索すると、お客様のアカウントも表示されます。
people-search = 氏名またはメールアドレス
people-invite = スタッフを招待
people-send-invitation = 招待メールを送る
people-enable = 利用を再開
people-disable = 利用を停止
people-you = ご自身のアカウント
people-role-of = { $name }さんの権限
people-change-role = 変更
people-disabled = 利用停止中
people-unconfirmed = メール未確認
token-account = { $name }（{ $role }）
token-stopped = 停止中
token-acts-as = 使用するアカウント
token-issued = 発行日時
token-revoke = 無効にする
tokens-none = トークンはまだありません
tokens-none-hint = APIを使うプログラムごとに、1つずつ発行してください。
tokens-lead = プログラム用です。「Authorization: Bearer」に続けてトークンを送信してください。
tokens-openapi = OpenAPI 仕様書
token-copy-now = このトークンは二度と表示されません。今すぐコピーしてください：
token-new = トークンを発行
token-purpose = 用途
token-acts-as-hint = そのアカウントと同じ操作ができます。ほかの方のアカウントで発行したトークンは、発行した方が管理者でなくなると停止します。
token-issue = 発行する
token-issued-already = 「{ $name }」は発行済みのため、もう一度表示することはできません。コピーしていない場合は、無効にしてから発行し直してください。
confirmation-sent-enough = 確認メールはすでに何度かお送りしています。リンクはどれも1週間有効です。迷惑メールフォルダーをご確認ください。
email-invalid = メールアドレスは name@example.com のような形式で入力してください。
email-not-ascii = このアドレスにはメールをお届けできません。@ の前には半角の英数字と記号だけをお使いください。
email-stray-dot = ドットが連続するアドレスや、先頭または @ の直前にドットがあるアドレスには、メールをお届けできません。
email-without-ending = メールアドレスの末尾が抜けています。.jp や .com などまで入力してください。
site-has-admin = このサイトにはすでに管理者がいます。
mailed-link-spent = このリンクは有効期限が切れているか、すでに使用されています。
password-length = パスワードは{ $min }文字以上{ $max }文字以内で入力してください。
wrong-current-password = 現在のパスワードが違います。
email-taken = このメールアドレスはすでに登録されています。
choose-staff-role = スタッフの権限を選んでください。
already-on-staff = このメールアドレスはすでにスタッフとして登録されているか、無効になっています。一覧から変更してください。
disabled-cannot-be-invited = 無効なアカウントはスタッフに招待できません。先に有効にしてください。
ask-another-admin = ご自身のアカウントの変更は、ほかの管理者に依頼してください。
closing-is-staff = スタッフのアカウントは削除できません。先に、権限を「お客様」に変更するよう管理者に依頼してください。
closing-has-bookings = 開演前の公演のご予約が{ count-bookings }あります。先にキャンセルするか、公演の終了後にお手続きください。
deleted-account = 削除されたアカウント
your-account = アカウント
address-is-confirmed = 確認済み
address-is-unconfirmed = 未確認
send-link-again = 確認メールを再送する
sign-out = ログアウト
change-your-password = パスワードの変更
current-password = 現在のパスワード
new-password = 新しいパスワード
change-password = パスワードを変更する
your-data = お客様のデータ
download-your-data = ダウンロード
delete-your-account = アカウントの削除
closing-keeps-links = 作成された短縮リンク{ $count }件は、窓口の管理のもとで引き続き有効です。
closing-erases = お名前、メールアドレス、パスワードなどのご登録情報を消去し、過去のご予約とキャンセル待ちからもお客様の情報を削除します。仮押さえ中の座席は解放されます。この操作は取り消せません。
password = パスワード
delete-my-account = アカウントを削除する
reset-your-password = パスワードの再設定
reset-lead = パスワードを再設定するためのリンクをメールでお送りします。
send-reset-link = リンクを送信する
password-hint = { $min }文字以上で入力してください。
own-reading-hint = 任意。受付でお名前をお探しする際に使います。ひらがなでも入力できます。
own-phone-hint = 任意。公演の変更など、急ぎのご連絡に使います。
save-and-sign-in = 保存してログイン
set-up-title = サイトの初期設定
set-up-lead = このアカウントが、サイトの最初の管理者になります。
set-up-submit = 管理者を作成する
sign-in-to-hold = 座席を仮押さえするには、ログインしてください。お選びの内容はそのまま引き継がれます。
sign-in-to-queue = 順番待ちに並ぶには、ログインしてください。
sign-in-for-tickets = チケットを表示するには、ログインしてください。
sign-in-welcome = ご登録のメールアドレスとパスワードを入力してください。
forgot-your-password = パスワードをお忘れの方
new-here = はじめてご利用の方：
create-an-account = 新規登録
sign-up-lead = チケットはこのアカウントに保存され、ご登録のメールアドレスにもお送りします。
sign-up-submit = 登録する
been-here-before = ご登録済みの方：
address-changed-too-often = メールアドレスの変更は1週間に{ $count }回までです。ご予約のメールアドレスは、窓口でも訂正できます。
address-mailed-too-often = このメールアドレスには、確認メールをすでに何度もお送りしています。別のアドレスを入力するか、1週間後にもう一度お試しください。
address-on-too-many-lists = 未確認のメールアドレスで登録できるキャンセル待ちの数には上限があります。先にキャンセル待ちを{ $count }件取り消してください。
address-now = ご登録のメールアドレスは { $email } です。
change-your-address = メールアドレスの変更
new-address = 新しいメールアドレス
change-address = メールアドレスを変更する
address-change-touches = 今後は新しいメールアドレスでログインしてください。確認用のリンクをお送りします。チケットのQRコードは再発行され、送信済み・印刷済みのコードでは入場できなくなります。
address-changed = メールアドレスを { $email } に変更しました。確認用のリンクをお送りします。
address-changed-codes = チケット{ $count }枚のQRコードを再発行しました。今後の公演のチケットは、確認後にあらためてお送りします。
address-is-that-already = すでにこのメールアドレスで登録されています。
confirmation-sent = { $email } に新しいリンクをお送りしました。
address-confirmed-already = メールアドレスはすでに確認済みです。
confirmation-title = メールアドレスの確認
confirmation-question = { $email } をご自身でアカウントに登録された場合は、下のボタンを押してください。
confirmation-not-you = お心当たりのない場合は、このページを閉じてください。確認すると、このメールアドレスでのご予約がそのアカウントに表示されます。
confirmation-dead = このリンクはご利用いただけません
confirmation-dead-why = 1週間の有効期限を過ぎたか、途中で切れているか、変更前のメールアドレスに送られたリンクです。
confirmation-dead-sign-in = ログインしていただくと、新しいリンクをお送りできます。
confirmation-go-on = 続ける
password-saved-already = このパスワードはすでに保存されています。
profile-the-name = お名前
profile-the-reading = フリガナ
profile-the-phone = 電話番号
back-to-sign-in = ログインに戻る
account-opened = アカウントを作成しました。{ $email } に確認用のリンクをお送りします。
account-open-already = このアカウントは作成済みのため、ログインしました。
token-revoked-already = そのトークンは、すでに無効になっています。
invited-just-now = 同じ招待メールを先ほど送信済みのため、再送はしていません。
account-disabled = アカウントの利用を停止し、すべての端末からログアウトさせました。
account-enabled = アカウントの利用を再開しました。
profile-the-language = 言語
second-factor = 2段階認証
second-factor-lead = ログインの際に、パスワードに加えて、スマートフォンの認証アプリに表示されるコードが必要になります。
second-factor-required = このサイトではオンライン決済を扱うため、払い戻しと設定の変更には2段階認証が必要です。先にアカウントで設定してください。
second-factor-scan = 認証アプリでこのQRコードを読み取り、表示されたコードを入力してください。
second-factor-qr = 認証アプリ用のQRコード
second-factor-or-type = 読み取れない場合は、次のキーをアプリに入力します。
second-factor-code = 確認コード
second-factor-set-up = 2段階認証を設定する
second-factor-is-set-up = 2段階認証を設定しました。ほかの端末ではログアウトされます。
second-factor-is-on = 2段階認証は有効です
second-factor-codes-left = リカバリーコードは残り{ $count }個です。
second-factor-keep-codes = 表示されるのは10分間だけです。今のうちに安全な場所に保管してください。認証アプリがなくても、それぞれ1回ずつログインに使えます。
second-factor-go-on = 続ける
second-factor-replace = 別の端末に移す、またはリカバリーコードを作り直す
second-factor-enter = 確認コードの入力
second-factor-enter-lead = 認証アプリに表示されているコードを入力してください。
second-factor-lost-hint = アプリが使えない場合は、リカバリーコードを入力するか、管理者にご連絡ください。
second-factor-wrong-code = コードが正しくありません。端末の時刻が合っているかご確認ください。
second-factor-code-used = このコードは使用済みです。アプリに次のコードが表示されるまでお待ちください。
second-factor-remove = 2段階認証を解除
second-factor-removed = 2段階認証を解除しました。パスワードでログインして、設定し直すことができます。
closing-is-paying = お支払い手続き中のご予約があります。お支払いまたはキャンセルの後に、もう一度お試しください。
closing-is-owed = 払い戻しが完了していないご予約があります。完了後にもう一度お試しいただくか、窓口にお問い合わせください。
legal-translation-alone = 本文も入力してください。翻訳のない言語では本文が表示されます。
receipt-title = 領収書
receipt-refund-title = 払い戻し明細書
receipt-has-no-money = 発行の対象となる金額がなくなりました。
receipt-booking-erased = このご予約は個人情報を消去済みのため、新たに発行することはできません。
receipt-issued-meanwhile = このページを開いた後に発行されています。内容をご確認のうえ、必要な場合は再発行してください。
receipt-total-changed = 金額が{ $total }に変わったため、発行していません。
receipt-too-many-copies = 発行は{ $most }回までです。さらに必要な場合は窓口にお問い合わせください。
receipt-item-fees = 手数料
receipt-item-ticket = { $place }（{ $kind }）
receipt-item-discounted-ticket = { $place }（{ $kind }・割引後）
receipt-item-not-paid = 未入金分
receipt-item-other-payment = その他のご入金
receipt-item-not-refunded = 今回の払い戻しに含まれない分
receipt-item-other-refund = ご入金の払い戻し
receipt-done-issued = 発行しました。印刷するか、PDFとして保存してください。
receipt-was-issued = すでに発行済みです。再発行はしていません。
receipt-refund-failed = この払い戻しは完了しなかったため、明細書はありません。
receipt-nothing-paid = このご予約はご入金がないため、領収書を発行できません。
receipt-about = お支払い済みの{ $total }の領収書を発行します。
receipt-about-refund = 払い戻し{ $total }の明細書を発行します。
receipt-about-again = 宛名の変更や最新の内容が必要な場合は、再発行できます。金額は{ $total }で、「再発行」と表示されます。
receipt-about-part = 未払いの{ $due }は含まれません。
receipt-issue = 領収書を発行する
receipt-issue-refund = 明細書を発行する
receipt-issue-again = 再発行する
receipt-name = 宛名
receipt-name-hint = お名前または会社名を100文字以内で入力してください。「様」は自動で付きます。
receipt-date = 日時
receipt-amount = 金額
receipt-method = 方法
receipt-document = 書類
receipt-refunds = 払い戻し
receipt-refunds-hint = 払い戻しは領収書の金額から差し引かず、1件ごとに明細書を発行します。
receipt-is-invoice = 適格請求書
receipt-is-return-invoice = 適格返還請求書
receipt-reissue = 再発行
receipt-to = { $name } 様
receipt-paid-by = お支払い
receipt-refunded-by = 払い戻し
receipt-handover = { $date }・{ $method }・{ $amount }
receipt-number = 番号
receipt-issued-on = 発行日
receipt-for = 但し書き
receipt-for-tickets = チケット代として（{ $performance }）
receipt-sold-on = 販売日
receipt-repeats = 発行済みの { $numbers } と同じ金額を含みます。二重に計上しないようご注意ください。
receipt-is-outdated = 発行後に、この入金の一部または全部が取り消されたか、別のご予約に振り替えられています。
receipt-invoice-number = 登録番号 { $number }
receipt-we-received = 上記の金額を正に領収いたしました。
receipt-we-refund = 上記の金額を払い戻しいたします。
receipt-item = 内容
receipt-rate = 税率
receipt-total = 合計
receipt-taxed-at = { $rate }対象
receipt-with-tax = 税込金額
receipt-tax = うち消費税
seller-lead = この内容は公開され、領収書にも記載されます。入力するまで、オンライン決済は利用できません。
seller-name = 販売事業者
seller-name-hint = チケットを販売する法人または個人の正式な名称です。
seller-responsible = 運営責任者
seller-address = 所在地
seller-invoice-number = 適格請求書発行事業者の登録番号
seller-invoice-number-optional = 適格請求書発行事業者の登録番号（任意）
seller-invoice-number-hint = Tと13桁の数字です。入力すると、領収書が適格請求書になります。
seller-pages = 公開ページ
legal-edit = 「{ $page }」を編集
legal-not-public-yet = このページは、販売者情報を入力すると公開されます。
legal-text-is-added = 販売者情報と、価格・支払い・引き渡し・キャンセルについての説明の後に、この本文が表示されます。
legal-text-replaces = 本文がない間は、このサイトの仕組みの説明だけが表示されます。
legal-look = ページを見る
legal-text = 本文
legal-the-text = 本文
legal-text-hint = 書式のないテキストで、各言語{ $most }文字までです。空行で段落を分けます。
legal-translations-hint = 翻訳のない言語では、上の本文が表示されます。
legal-no-terms = 販売者による規約は掲載されていません。このサイトでのご購入の仕組みは次のとおりです。
legal-no-policy = 販売者によるポリシーは掲載されていません。このサイトでの個人情報の扱いは次のとおりです。
legal-enquiries = お問い合わせ先
legal-prices = 販売価格
legal-prices-are = 各公演のページに税込で表示しています。
legal-fees = 商品代金以外の必要料金
legal-fees-are = チケットごと、またはご注文ごとの手数料がある公演では、料金とともに表示し、ご注文前の合計金額に含めています。
legal-paying = お支払い方法・時期
legal-paying-is = 各公演でご利用いただけるお支払い方法は、ご注文前に表示します。
legal-pay-by-card = カード：ご注文から{ $minutes }分以内にお支払いください。
legal-pay-at-konbini = コンビニ払い：ご注文から{ $minutes }分以内にお支払い番号を発行し、表示される期限（最長{ $days }日後）までにお支払いください。
legal-pay-at-door = 当日精算：公演当日に受付でお支払いください。
legal-pay-or-expire = オンライン決済のご注文は、期限までにお支払いがない場合は無効になります。
legal-delivery = 引き渡しの方法・時期
legal-delivery-is = 電子チケットです。ご予約の確定後（オンライン決済はご入金の確認後）、すぐにご予約のページに表示されます。
legal-cancelling = キャンセル・払い戻し
legal-cancelling-is = キャンセルの期限と払い戻しの条件（手数料がかかる場合や、払い戻しのない場合があります）は公演ごとに異なり、ご注文前に表示します。期限までは、ご予約のページからキャンセルできます。公演が中止になった場合は、お支払い済みの代金を払い戻します。
legal-data = お預かりする情報
legal-data-is = お名前、メールアドレス、ご入力いただいたフリガナと電話番号、ご予約・お支払い・領収書・抽選のお申し込みの記録、チケットの分配先のお名前とメールアドレスです。ログイン状態、言語、先行コード、アカウントなしでのご予約の保持にCookieを使用します。
legal-keeping = 保存期間
legal-keeping-is = ご予約の個人情報は、公演の{ $days }日後に消去します。座席と金額の記録は帳簿に残ります。アカウントは、削除されるまで保存します。
legal-your-data = 確認と削除
legal-your-data-is = アカウントのページから、データのダウンロード、登録内容の変更、アカウントの削除ができます。
legal-provider = オンライン決済
legal-provider-is = オンライン決済はStripeが行い、メールアドレスとお支払いの内容をStripeに送信します。カード番号がこのサイトに届くことはありません。
door-sold-outside = 委託販売分
news-title = 公演のご案内
news-wanted = 今後の公演のご案内をメールで受け取る
news-hint = いつでも変更できます。ご予約に関するメールは、この設定にかかわらずお送りします。
news-after-confirmation = ご案内は、メールアドレスの確認が済んでからお送りします。
news-save = 受け取りの設定を保存
closing-erases-record = 窓口が記録したお客様のメモ、ご案内の配信への同意、窓口で承ったご予約のお客様の情報も消去します。

## Halls and plans

seat-mark = { $mark ->
    [wheelchair] 車いす席
    [companion] 同伴者席
   *[restricted_view] 見切れ席
}
plan-lacks-category = 「{ $name }」という席種はありません。指定できる席種：{ $known }
plan-has-no-seats = 座席図に座席がありません。
plan-seat-twice = { $place }が座席図の中で重複しています。
plan-over-limit = 1つのホールに登録できる{ $things ->
    [categories] 席種は{ $limit }種類
    [shapes] 図形は{ $limit }個
    [zones] エリアは{ $limit }か所
   *[seats] 座席は{ $limit }席
}までです。
plan-fault-at-seat = { $place }：{ $fault }
plan-position-too-far = 座標が大きすぎて描画できません。
plan-seats-overlap = 次の座席がほかの座席と重なっています：{ $hidden }
plan-same-colour = 席種「{ $other }」と「{ $name }」が同じ色です。
plan-twins-in-zone = { $zone }の{ $pair }
plan-twins-in-row = { $zone } { $row }列の{ $pair }
plan-twins = 「{ $other }」と「{ $name }」
plan-spelt-apart = { $pair }は別々の{ $kind ->
    [zones] エリア
    [categories] 席種
    [rows] 列
   *[seats] 座席
}になります。同じものであれば、表記をそろえてください。
plan-more-spelt-apart = 同じように表記の異なる{ $kind ->
    [zones] エリア
    [categories] 席種
    [rows] 列
   *[seats] 座席
}が、ほかに{ $more }組あります。
plan-stage = 舞台
plan-shape-too-large = 大きすぎるか複雑すぎて描画できない図形があります。
blueprint-too-many-zones = この画面で作成できるエリアは{ $max }か所までです。それより多い場合は、ファイルから取り込んでください。
blueprint-too-many-aisles = { $zone }：通路は1つのエリアに{ $max }本までです。
blueprint-empty-zone = { $zone }：列数と席数は1以上にしてください。
blueprint-aisle-outside = { $zone }：通路は最前列の座席と座席の間に指定してください。
blueprint-too-curved = { $zone }：カーブは120度までです。
blueprint-past-iroha = { $zone }：いろは順で付けられる列名は47列までです。
plan-row-exists = { $zone }にはすでに「{ $label }」という列があります。
plan-lacks-zone = このホールにそのエリアはありません。
category-and-mark = { $category }（{ $mark }）
plan-media-type = 座席図は application/json、text/csv、{ $xlsx } のいずれかで送信してください。
hall-name = ホール名
hall-time-zone = タイムゾーン
how-to-select-seats = 座席をクリックするか、ドラッグして選びます。列名をクリックすると、その列をまとめて選べます。
plan-category = 席種
hall-summary = { count-seats } · { $time_zone }
no-mark = 属性なし
hall-removes-seats = このホールと今後のすべての公演から、{ count-seats }を削除します。
hall-categories-are-a-start = ここでの席種は、今後このホールで初めて公演を登録する演目の初期値です。登録済みの演目は、演目ページの「席割」で変更してください。
hall-yes-remove = 削除する
hall-yes-change = 変更する
hall-export-json = JSON で書き出す
hall-export-csv = CSV で書き出す
hall-replace = ファイルから差し替える
set-category = 席種を設定
plan-mark = 属性
set-mark = 属性を設定
hall-remove-seats = 座席を削除
hall-add-row-behind = 後方に列を追加するエリア
hall-row-label = 列名
hall-add-row = 列を追加
replan-touches = お客様が確保している{ count-seats }が変更されます。該当のお客様には、メールを1通ずつお送りします。
replan-unreached = うち{ count-seats }はメールアドレスの登録がないため、直接ご連絡ください。
replan-repaints = { count-seats }の席種の変更は、今後このホールで初めて公演を登録する演目にのみ適用されます。登録済みの演目の席割は変わりません。
replan-seats-of-customers = お客様が確保している座席
replan-column-customer = お客様
replan-column-seat = 座席
replan-column-change = 変更内容
replan-held-and-removed = 仮押さえ中の座席を削除
replan-no-address = メールアドレスなし
build-a-hall = 列数と席数からホールを作成
hall-preview = ホールのプレビュー
build-a-hall-lead = エリアは舞台側から順に並びます。席種や車いす席などの属性は、保存したあとに座席図で設定できます。
hall-add-zone = エリアを追加
hall-update-preview = プレビューを更新
hall-save = ホールを保存
plan-not-saved-yet = 全{ count-seats }です。まだ保存されていません。
plan-replacement = { $hall }と今後の公演に反映されます。追加{ $added }、変更{ $changed }、削除{ $removed }です。
plan-check = 座席図の確認
plan-replace = 座席図を差し替える
plan-choose-another-file = 別のファイルを選ぶ
plan-formats = pretix の座席図（JSON）か、座席一覧（CSV、Excel）を取り込めます。座席一覧の見出しは「エリア」「列」「番号」「席種」とし、必要に応じて「X座標」「Y座標」「属性」（車いす席など）を加えてください。英語の見出しも使えます。
import-a-plan = 座席図を取り込む
import-a-plan-lead = 保存する前に、座席図を画面で確認できます。
plan-file = 座席図のファイル
plan-preview = プレビュー
hall-seat-count = 座席数
no-halls-yet = ホールはまだありません
no-halls-yet-hint = 列数と席数から作成するか、pretix の座席図や座席一覧を取り込んでください。
halls-column-hall = ホール
rows-by-letter = アルファベット（A、B、C）
rows-by-number = 数字（1、2、3）
rows-by-iroha = いろは（い、ろ、は）
numbered-from-left = 左（下手）から順に
numbered-from-right = 右（上手）から順に
numbered-odd-left = 中央から左へ奇数、右へ偶数
numbered-odd-right = 中央から左へ偶数、右へ奇数
zone-usual-first = 1階
zone-usual-second = 2階
plan-zone = エリア
zone-name = エリア名
zone-rows = 列数
zone-front-seats = 最前列の席数
zone-widening = 後方への広がり
zone-widening-hint = 最後列の左右それぞれに増やす席数です。
zone-aisles = 通路の位置
zone-aisles-hint = 左から何席目の隣かを入力します（例：5、15）。
zone-curve = カーブ
zone-curve-hint = 0で直線、最大は120です。
zone-numbering = 座席番号の付け方
zone-row-labels = 列名の付け方
zone-skip = 飛ばす列名の数
zone-skip-hint = 2にすると、C列から始まります。
zone-remove = このエリアを削除
zone-not-a-number = { $zone }：「{ $text }」は使えません。0から65,535までの整数を入力してください。
rename = 名前を変更
the-name = 名前
the-time-zone = タイムゾーン
remove-hall = ホールを削除
remove-show = 演目を削除
remove-performance = 公演を削除
removal-removes = 「{ $name }」を削除します。
removal-prices-and-blocks = 料金と席止めもあわせて削除します。
removal-disables-links = 短縮リンク{ $count }件が無効になり、印刷済みのものも使えなくなります。
removal-customers = { $count }名の仮押さえまたはキャンセル待ちが取り消されます。メールでのお知らせは行いません。
removal-dates = 次の{ $count }公演を、料金や席止めとあわせて削除します。
removal-keep = 削除しない
removed = 「{ $name }」を削除しました。
removed-already = すでに存在しないため、削除は行っていません。
channel-removal = 削除すると { $address } は無効になり、印刷済みのものも使えなくなります。同じURLの末尾をほかのリンクに使うことはできません。
channel-remove = リンクを削除
channel-removed = 「{ $name }」のリンクを削除し、そのURLを無効にしました。
channel-added = 「{ $name }」のリンクを追加しました。
channel-manage-link = 短縮リンクを管理
channel-edit = 編集
channel-edit-of = 編集：{ $name }
channels-of-a-draft = この公演は下書きです。公開するまで、お客様がリンクを開いてもページは表示されません。
channels-of-a-cancelled-date = この公演は中止になりました。リンク先には中止のお知らせが表示され、予約はできません。
poster-link-is-dead = { $address } は現在ご利用いただけません（状態：{ $status }）。
status-changed = { $status ->
    [published] 公演を公開しました。
    [paused] 販売を停止しました。
   *[draft] 公演を下書きに戻しました。
}
dates-scheduled = { $verb ->
    [draft] { $count }公演を下書きとして登録しました。
   *[publish] { $count }公演を登録し、公開しました。
}
show-created = 演目を作成しました。
seats-repainted = { $count }席の席種を変更しました。
hall-saved = ホールを保存しました。
hall-time-zone-changed = 保存しました。{ $count }公演の日時は、新しいタイムゾーンでも同じ時刻のままです。
hall-time-zone-hint = タイムゾーンは、このホールの公演に予約が入るまで修正できます。各公演の時刻は変わりません（19:00は19:00のままです）。
hall-save-details = ホール名とタイムゾーンを保存
people-being-mailed = { $count }名に順次メールでお知らせします。
plan-saved-as = この座席図は「{ $hall }」として保存済みです。もう一度保存すると、そのホールの名前とタイムゾーンを修正します。

## Booking

checkout-release = 仮押さえを解除する
checkout-confirm = 予約を確定する
checkout-confirming = ご予約を確定しています…
checkout-retrying-no-answer = 応答がないため、再試行しています。二重に予約されることはありません。
checkout-retrying-busy = ただいま混み合っているため、再試行しています。二重に予約されることはありません。
seat-is-suggested = おすすめの空席
seat-has-no-price = 料金未定
checkout-hold = この座席を仮押さえする
turn-lasts = お客様の順番です。あと { $left } のうちに座席を仮押さえしてください。
turn-is-over = お手続きの時間が終了しました。ページを再読み込みして、もう一度お並びください。
show-all-dates = 公演日程一覧
checkout-limit = お一人様{ $count }席までご予約いただけます。
checkout-leave-no-gap = 1席だけ空席が残らないようにお選びください。
checkout-pay-at-the-door = 料金は当日、受付でお支払いください。
checkout-wheelchair-places-left = 車いす席に空きがある場合は、座席図からお選びいただけます。
checkout-sold-out = 完売しました。仮押さえの期限切れやキャンセルにより、空席が出ることがあります。
checkout-needs-confirmed-address = この公演のご予約には、メールアドレスの確認が必要です。お送りしたメールのリンクを開いてから、このページにお戻りください。
checkout-send-link-again = 確認メールを再送する
checkout-not-together = { $count }席の連席はご用意できません。なるべく近い座席を座席図で選択していますので、よろしければそのままお進みください。
checkout-not-together-in = { $category }では{ $count }席の連席をご用意できません。なるべく近い座席を座席図で選択していますので、よろしければそのままお進みください。
list-join = キャンセル待ちに登録する
checkout-seats-lost = 申し訳ございません。{ $places }は、ほかのお客様が先にお取りになりました。
checkout-others-kept = ほかの座席は選択されたままです。
checkout-take-instead = 代わりに{ $places }を選ぶ
checkout-cannot-be-cancelled = これからのご予約はキャンセルできません。
checkout-cancel-until = キャンセルは{ $deadline }まで承ります。
review-no-hold-title = 仮押さえ中の座席はありません
review-no-hold = 現在、仮押さえしている座席はありません
review-just-confirmed = ご予約を確定された場合、チケットは「{ my-bookings }」でご確認いただけます。
show-choose-seats = 座席を選ぶ
review-sale-paused = ただいま販売を停止しています。座席は確保したままですので、販売再開後にご予約を確定いただけます。
hold-lasts = 仮押さえの残り時間は { $left } です。
hold-is-over = 仮押さえの期限が過ぎました。座席が空いていれば、このままご予約を確定いただけます。
review-tickets-go-to = チケットは { $email } にお送りします。
review-tickets-go-to-account = チケットはお客様のアカウントに発行します。
review-title = ご予約内容の確認
review-change-seats = 座席を選び直す
review-total = 合計（当日精算）
review-total-changed = 合計金額が{ $was }から{ $total }に変わりました。
review-start-changed = 開演日時が{ $was }から{ $time }に変わりました。
review-deadline-changed = キャンセルの期限が{ $was }から{ $time }に変わりました。
review-mark-changed = 座席の案内が変わりました。各座席の下の表示をご確認ください。
review-nothing-booked = ご予約はまだ確定していません。
review-terms-changed = ご確認いただいている間に、次の内容が変更されました。よろしければ、もう一度確定してください。
cancel-tickets-question = チケット{ $count }枚をキャンセルしますか？
cancel-tickets-button = { $count }枚をキャンセルする
my-booking-back = ご予約の詳細
cancel-no-longer-to-pay = お支払いが不要になる金額
cancel-is-final = 座席はすぐに販売に戻ります。この操作は取り消せません。
cancel-keep-seats = キャンセルせずに戻る
my-bookings-none = ご予約はまだありません
my-bookings-waiting = キャンセル待ち
my-bookings-past = 終了・キャンセル済みのご予約
my-bookings-offered = お席をご用意しました
my-bookings-place-on-list = キャンセル待ち{ $place }番目
list-title = キャンセル待ち
my-booking-cancelled = キャンセル済み
my-booking-details = 詳細
my-booking-tickets = チケット
my-booking-in-a-label = 予約番号 { $reference }
my-booking-few-letters = メールアドレスの確認が済むまで、お送りするメールは週に数通までとなります。チケットはいつでもこのページでご覧いただけます。
my-booking-past-cancelling = オンラインでのキャンセル受付は終了しました。
my-booking-cancel-until = チケットは{ $deadline }までキャンセルできます。
my-booking-cancel = 予約をキャンセルする
my-ticket-cancel-at = このチケットをキャンセルする: { $place }
my-ticket-cancel = このチケットをキャンセルする
my-booking-called-off = この公演は中止になりました。
my-booking-add-to-calendar = カレンダーに追加
my-booking-is-cancelled = このご予約はキャンセル済みです。お支払いは不要です。
my-booking-checked-in = { $count }席 · 入場済み
my-booking-to-pay = { $count }席 · 当日精算 { $total }
standing-wheelchair-only = 車いす席のみ
standing-sold-out = 完売
standing-on-sale = 販売中
standing-seats-left = 残り{ $count }席
standing-opens = { $time } 発売
standing-paused = 販売停止中
standing-presale = 先行販売中（{ $time } 一般発売）
standing-closed = 販売終了
standing-cancelled = 公演中止
show-price-from = { $lowest }から
show-weekday-and-clock = { $weekday } { $clock } 開演
whats-on-nothing = 現在、予定されている公演はありません
whats-on-come-back = 新しい公演は、決まり次第こちらでご案内します。
whats-on-lead = 演目とお好きな座席をお選びください。お支払いは当日、受付で承ります。
show-run = { $year }年{ $from }〜{ $to }
show-no-dates = 今後の公演予定はありません
show-dates = 公演日程
room-title = 仮想待合室
room-code-needs-no-turn = 先行コードをお持ちの方は、列に並ばずにご予約いただけます。
show-see-the-hall = 座席図を見る
codes-replaced = 再発行
booking-name-erased = 消去済み
booking-titled = 予約番号 { $reference }
seat-in-block = { $place }（{ $block }）
desk-seats-blocked = 席止めの座席が含まれています：{ $blocked }
would-strand-seats = このお選び方では{ $places }が1席だけ空いてしまいます。お席をずらすか、その席もあわせてお選びください。
hold-exhausted = 座席の仮押さえが{ $minutes }分続いています。{ $clock }以降に、あらためて仮押さえできます。
sale-needs-confirmed-address = この公演のご予約には、メールアドレスの確認が必要です。お送りしたメールのリンクを開いてください。
over-the-limit = この公演はお一人様{ $count }席までです。仮押さえ中とご予約済みの座席を合わせると{ $total }席になります。
start-changed-not-booked = 開演日時が{ $time }に変わったため、ご予約は成立していません。
deadline-changed-not-booked = キャンセル期限が{ $time }に変わったため、ご予約は成立していません。
seat-changed-not-booked = 座席のご案内内容が変わったため、ご予約は成立していません。
none-side-by-side = { $wanted }を並びでご用意できません。ご希望に最も近い座席：{ $places }
too-few-left = 残席が足りないため、{ $wanted }をご用意できません。
wanted-in-category = 「{ $category }」{ $count }席
wanted-with-wheelchair = 車いす席を含む{ $count }席
wanted-in-category-with-wheelchair = 車いす席を含む「{ $category }」{ $count }席
ticket-has-been-used = { $place }のチケットは入場済みです。
cancelling-deadline-passed = キャンセルの受付は{ $deadline }に終了しました。
order-needs-a-seat = 座席を1席以上お選びください。
order-too-large = 1回にご予約いただけるのは{ $max }席までです。
not-your-turn = この公演は仮想待合室から順番にご案内しています。まだお客様の順番ではありません。
desk-terms-changed = このページを開いた後に公演の内容が変更されました。日時と合計金額を確認して、もう一度お試しください。
desk-is-draft = { $performance }は下書きです。先に公開してください。一般発売がまだの場合は、販売開始を後の日時にして公開します。
desk-is-cancelled = { $performance }は公演中止になりました。
desk-is-over = { $performance }は終演しています。
seat-awaits-price = { $place }は、「{ $category }」の料金が決まるまで販売していません。
api-seats-or-count = seat_ids、tickets、count のいずれか1つを指定してください。
api-booking-needs-key = 再送で二重に予約されないよう、Idempotency-Key ヘッダーを付けてください。
see-whats-on = 公演を探す
show-run-into-another-year = { $from }〜{ $to }
checkout-nothing-to-release = 仮押さえはすでに解除されています。
checkout-sign-in-first = 先にログインしてください。お選びの内容はそのまま残りますので、ログイン後に仮押さえへお進みください。
checkout-too-few-left = 残席が人数に足りない場合は、キャンセル待ちをご利用ください。
checkout-seats-booked = お客様は次の{ $count }席をご予約済みです: { $places }
review-seats-lost = 仮押さえの期限が過ぎたため、{ $places }はほかのお客様がお取りになりました。
cancel-was-done-before = すでにキャンセル済みです。
cancel-is-done = チケット{ $count }枚（{ $places }）をキャンセルしました。
my-bookings-held = 仮押さえ中（予約未確定）
refunds-changed-not-booked = 払い戻しの条件が変更されたため、予約は行われていません。
unknown-ticket-type = この公演に「{ $name }」という券種はありません。
ticket-type-not-in-category = 「{ $name }」は{ $category }では販売していません。
ticket-type-desk-only = 「{ $name }」は窓口でのみ取り扱っています。
ticket-type-sold-out = { $count ->
    [0] 「{ $name }」は予定枚数を終了しました。
   *[other] 「{ $name }」は残り{ $count }枚です。
}
code-not-valid = この割引コードは、この公演ではご利用いただけません。
code-used-up = この割引コードは、ご利用回数の上限に達しました。
code-used-by-you = この割引コードは、お一人様のご利用回数の上限に達しています。
cannot-pay-that-way = このご注文（{ $total }）には「{ $method }」をご利用いただけません。{ $ways }からお選びください。
payment-is-under-way = このご予約はお支払いの手続き中です。しばらくしてからもう一度お試しください。
unpaid-cannot-move = この予約はお支払い待ちです。入金後に変更できます。
booking-status = { $status ->
    [awaiting_payment] お支払い待ち
    [cancelled] キャンセル済み
    [expired] 期限切れ
   *[confirmed] 予約確定
}
standard-ticket = 一般
ledger-kind = { $kind ->
    [sale] 売上
    [cancellation] 取消
    [fee] 手数料
    [payment] 入金
   *[refund] 払い戻し
}
ledger-cause = { $cause ->
    [order] ご注文
    [cancelled] キャンセル
    [cancel_fee] キャンセル料
    [performance_cancelled] 公演中止
    [expired] 支払期限切れ
    [exchange] 座席・日時・料金の変更
    [goodwill] 値引き
    [dispute] チャージバック
   *[correction] 訂正
}
tender = { $tender ->
    [cash] 現金
    [terminal] カード端末
    [transfer] 銀行振込
    [card] オンライン決済
    [elsewhere] 移行前のお支払い
   *[konbini] コンビニ払い
}
unknown-tender = 窓口で記録できるのは、現金（cash）、カード端末（terminal）、銀行振込（transfer）のみです。
refund-status = { $status ->
    [requested] 手続き中
    [pending] 返金処理中
    [requires_action] 返金先口座の登録待ち
    [succeeded] 払い戻し済み
   *[failed] 失敗
}
due-has-changed = 未収額が{ $due }に変わったため、記録していません。
more-than-is-due = 未収額（{ $due }）を超えています。
paid-has-changed = 入金済みの金額が{ $paid }に変わったため、払い戻していません。
more-than-was-paid = 入金済みの金額（{ $paid }）を超えています。
amount-not-positive = 金額は0より大きくしてください。
dispute-outcome-won = 反証が認められました
dispute-outcome-lost = チャージバックが確定しました
bill-discount = 割引
bill-fees = 手数料
bill-cancel-fee = キャンセル料
bill-reduction = 値引き
legend-ticket-fee = 料金は1枚につき{ $fee }の手数料込み
legend-order-fee = 別途、ご注文1件につき手数料{ $fee }
show-price-from-with-fees = { $lowest }から（手数料込み）
whats-on-lead-online = 演目を選んで、お好きな座席をご予約いただけます。
prices-all = 券種と料金の一覧
prices-in-advance-and-on-the-day = 前売 { $price }／当日 { $later }
prices-types-come-next = 券種は、次の画面で座席ごとにお選びいただけます。
checkout-ways-to-pay = お支払い方法は、{ $ways }です。
review-types = 券種
review-code = 割引コード（任意）
review-apply-code = コードを適用する
review-update = 合計を更新する
review-way-to-pay = お支払い方法
review-too-many-codes = 割引コードの入力回数が上限に達しました。しばらくしてから、もう一度適用してください。
review-too-late-for-konbini = 公演日が近いため、コンビニ払いはご利用いただけません。
review-total-out-of-range = { $method ->
    [konbini] コンビニ払いは120円から300,000円までのため、合計{ $total }ではご利用いただけません。
   *[card] 合計{ $total }はカードで決済できる金額の範囲外のため、クレジットカードはご利用いただけません。
}
review-total-of = 合計（{ $count }枚・税込）
review-total-includes = 合計はチケット{ $count }枚分で、税と手数料を含みます。
review-pay-by-card = 次の画面で、{ $minutes }分以内にクレジットカードでお支払いください。
review-pay-by-konbini = 次の画面でお支払い番号を発行し、{ $due }までにコンビニでお支払いください。
review-tickets-follow-payment = チケットは、ご入金の確認後すぐに発行します。
review-about-seller = 特定商取引法に基づく表記
review-terms-of-sale = ご利用規約
review-order-by-card = 注文を確定してカードで{ $total }を支払う
review-order-by-konbini = 注文を確定してコンビニで{ $total }を支払う
review-order-for-the-door = 予約を確定する（当日精算 { $total }）
review-picks-changed = ご予約はまだ確定していません。お選びの内容を反映しましたので、ご確認のうえ、もう一度確定してください。
review-ordered-before = この座席はすでにご注文済みのため、新たなご予約は行っていません。
review-refunds-changed = 払い戻しの条件が変わりました。{ $terms }
pay-page-did-not-open = お支払い画面を開けませんでした。請求は発生していません。しばらくしてから、もう一度お試しください。
checkout-order-is-unpaid = この公演には、お支払いがお済みでないご注文があります。お席の確保はお支払い期限までです。
checkout-go-to-pay = お支払いに進む
mail-doors = 開場
mail-labels = この回について
mail-many-tickets = チケットは下のリンクからご覧いただけます。受付でご提示いただくか、予約番号をお伝えください。
mail-to-pay-by-invoice = ご請求額
door-check-in-next = 未入場{ $outside }名のうち{ $count }名を入場
question-and-answer = { $question }：{ $answer }
question-is-required = { $question }（必須）
review-needs-wheelchair-place = 車いすを利用します（車いす席をお選びの方）
too-many-questions = 1つの演目で表示できる質問は{ $most }件までです。
questions = 質問項目
questions-lead = ご予約の確認画面でお客様にお尋ねします。回答は受付の画面に表示されます。
question = 質問
question-lead = 変更や削除をしても、これまでの回答は当時の質問文とともに残ります。
question-hint = 例：お手伝いが必要なことがあればご記入ください
question-kind = 回答の形式
question-kind-text = 自由記入
question-kind-tick = チェック
question-show = 対象の演目
question-every-show = すべての演目
question-required = 回答を必須にする
question-add = 質問を追加
question-added = 質問を追加しました。
question-remove = この質問を削除
question-removed = 質問を削除しました。
advances = 前受金
advances-lead = { $day }の終了時点で、まだ上演していない公演の入金です。
advances-day = 基準日
advances-held = 前受金残高
advances-earned = 上演済み分・キャンセル料
advances-taken = 入金累計（払い戻し後）
advances-received = 入金
advances-refunded = 払い戻し
advances-kept = キャンセル料
advances-none = 前受金はありません
advances-none-hint = 入金は、入金日から公演の前日までここに表示されます。
advances-removed-date = 削除された公演
advances-column = { $column ->
    [performance] 公演
    [starts_at] 開演日時
    [currency] 通貨
    [received] 入金
    [refunded] 払い戻し
    [kept] キャンセル料
   *[held] 前受金残高
}
settlement = 公演精算
settlement-of = 公演精算：{ $title }
settlement-empty = 公演を公開すると、ここに集計が表示されます。
settlement-seller = 販売元
settlement-type = 券種
settlement-seats-by-seller = 販売元別の枚数
settlement-money-by-seller = 販売元別の金額
settlement-seats-by-type = 券種別の枚数
settlement-money-by-type = 券種別の金額
settlement-seats-by-date = 公演別の枚数
settlement-money-by-date = 公演別の金額
settlement-allocations-open = 未精算の配券があります。その販売分は、返券を受けて精算すると集計に入ります。
settlement-figure = { $figure ->
    [paid] 有料
    [invited] 招待
    [pending] 未確定
    [allocated] 配券中
    [unsold] 残席
    [attended] 入場
    [sales] 売上
    [discounts] 割引
    [commission] 委託手数料
    [other] 手数料・その他
    [total] 合計
    [received] 入金
   *[due] 未収
}
settlement-column = { $column ->
    [starts_at] 開演日時
    [seller] 販売元
    [type] 券種
    [currency] 通貨
    [paid] 有料
    [invited] 招待
    [pending] 未確定
    [allocated] 配券中
    [unsold] 残席
    [attended] 入場
    [sales] 売上
    [discounts] 割引
    [commission] 委託手数料
    [other] 手数料・その他
    [total] 合計
    [received] 入金
   *[due] 未収
}
my-booking-provisional = { count-seats }・仮予約（{ $until } まで）・お支払い額 { $due }
my-booking-by-invoice = { count-seats }・請求書でのお支払い { $due }
my-booking-answers = ご回答内容
refund-in-full-button = キャンセルして全額を払い戻す
change-title = 日程の変更
change-has-kept = ご予約の継続を承っております。
change-is-kept = ご予約の継続を承りました。ありがとうございます。
change-keep = 予約を継続する
change-take-refund = 全額の払い戻しを受ける
change-refund-title = 全額の払い戻しを受けますか？
change-cancel = 無料でキャンセルする
change-cancel-title = ご予約をキャンセルしますか？
change-refund-cancels = ご予約のチケット（{ count-tickets }）をすべてキャンセルします。
change-nothing-was-paid = ご入金はなく、お支払いも発生しません。
group-usual-prices = 通常料金
group-awaits-date = この予約は仮予約です。日程が決まるまでは期限切れになりません。
my-booking-provisional-undated = { count-seats }・仮予約・お支払い額 { $due }
checkout-order-is-unfinished = この公演のご予約手続きが、まだ完了していません。
checkout-go-to-finish = 手続きを続ける

## Waiting room and waiting list

room-page-title = 仮想待合室: { $performance }
room-sold-out = すべての座席が予約済みまたは仮押さえ中ですが、空席が出ることもあります。順番になりましたら、キャンセル待ちにご登録いただけます。
room-sign-in = ログインして列に並ぶ
room-ready = ログイン済みです。発売の時刻には、このページを開いたままお待ちください。ページは自動で更新されます。
room-keep-open = このページは自動で更新されますので、開いたままお待ちください。再読み込みをしても、タブを増やしても、順番は変わりません。ページを閉じたり画面がスリープしたりしたまま{ $seconds }秒たつと、順番は無効になります。
room-paused = ただいま販売を停止しています。順番はそのままです。
room-about-a-minute = あと1分ほどでご案内します。
room-estimate = あと{ $count }分ほどでご案内します。
room-your-place = お客様の順番
room-opens-in = 発売まで、あと { $left } です。
room-opening = まもなく販売を開始します…
room-by-lot = { $time }の時点でお待ちのお客様の順番は抽選で決まりますので、早くお越しいただく必要はありません。それ以降にお越しのお客様は、その後ろにお並びいただきます。
room-why = 混雑しているため、少人数ずつ順番にご案内しています。お並びいただけるのは、1アカウントにつき1枠です。
room-leave = 順番待ちをやめる
list-page-title = キャンセル待ち: { $performance }
list-back-to-map = 座席図
list-terms = 空席が出ましたら、席数の合うお客様へ登録順にご案内します。できるだけ連席でご用意しますが、席種はお選びいただけません。ご案内はメールでお送りし、座席を{ $minutes }分間お取り置きします。
list-change-party = 登録内容を変更する
list-count = 席数
list-wheelchair = うち1席は車いす席を希望する
list-leave = キャンセル待ちを取り消す
list-decline = この座席を辞退して、キャンセル待ちを取り消す
list-your-place = { $count }席のキャンセル待ちを承っています。お客様は{ $place }番目です。
list-your-turn = お待たせいたしました。{ $count }席をお取り置きしています。
list-closed = 販売が終了したため、今後の空席のご案内はありません。
list-lapsed = お取り置きしていた座席は、次のお客様へご案内しました。キャンセル待ちには、あらためてご登録いただけます。
list-review = 内容を確認して予約する
no-need-to-wait = ただいまご希望の人数分の空席がありますので、キャンセル待ちなしでご予約いただけます。
offer-still-open = お客様のために座席を仮押さえしています。先にご予約を確定するか、仮押さえを解除してください。
hall-lacks-wheelchair-places = このホールには車いす席がありません。窓口へお問い合わせください。
party-larger-than-hall = ご希望の人数がこのホールの座席数を超えています。
parties-title = キャンセル待ち：{ $performance }
parties-number = { $number }番目
parties-offered = ご案内中（{ $clock }まで）
parties-closed = 販売終了
parties-lapsed = ご案内の期限切れ
parties-wheelchair = 車いす席を含む
parties-none-hint = 完売になると、お客様がキャンセル待ちに登録できます。空いた座席は、登録したお客様にご案内します。
parties-joined = 登録日時
parties-none = キャンセル待ちのお客様はいません
parties-standing = 状況
parties-size = 希望席数
room-be-here = 発売の時刻には、このページを開いたままお待ちください。ページは自動で更新されます。
room-still-holding = 仮押さえ中の座席があります。こちらは順番を待たずにご予約いただけます。
room-not-queued = ご予約やキャンセル待ちのご登録がお済みか、順番待ちを取りやめたため、現在は列に並んでいません。
room-queue-again = もう一度列に並ぶ
room-give-up-turn = 順番を次の方に譲る
room-turn-given-up = 順番を次の方にお譲りしました。
room-had-no-place = 順番待ちは、すでに終了しています。
room-crowd = 仮想待合室：順番待ち{ $queued }人、座席を選択中{ $shopping }人（同時に{ $most }人まで）。
room-crowd-unknown = 仮想待合室の状況は、ただいま確認できません。
waiting-needs-confirmed-address = この公演のご予約には、メールアドレスの確認が必要です。{ $email } はまだ確認が済んでいません。順番が来る前に、お送りしたメールのリンクを開いてください。
waiting-wrong-address = メールアドレスに誤りがある場合
list-seats-apart = ご案内するお席は連席ではなく、離れたお席を含みます。
list-offered-meanwhile = お席をご用意できたため、キャンセル待ちはまだ取り消していません。
list-joined = キャンセル待ちに登録しました。
list-declined = 座席を辞退し、キャンセル待ちを取り消しました。
list-was-not-on-it = キャンセル待ちは、すでに終了しています。

## The box office

over-so-not-cancelled = { $performance }は終演しているため、公演中止にできません。
erased-takes-no-details = この予約の個人情報は消去済みのため、新しく登録することはできません。
booking-has-no-address = この予約にはメールアドレスが登録されていません。
move-tickets-gone = これらのチケットは、すでにキャンセルまたは変更されています。
move-wrong-count = 座席図で{ $count }席を選んでください（現在は{ $chosen }席です）。
move-other-currency = 変更先の公演は、料金の通貨が異なります。
move-checked-in = { $place }は入場済みです。先に受付で入場を取り消してください。
desk-cancel-title = チケット{ $count }枚をキャンセルしますか？
desk-cancel-button = { $count }枚をキャンセルする
desk-mail-goes-to = { $email } にメールでお知らせします。
desk-no-address = メールアドレスの登録がないため、メールは送信されません。
desk-seats-go-back = 座席はすぐに販売に戻ります。席止めから販売した座席は、元の席止めに戻ります。
desk-back-to-booking = 予約の詳細
desk-no-longer-to-pay = お支払いが不要になる金額
desk-keep-seats = キャンセルしない
desk-site-language = サイトの言語（{ $language }）
desk-reading = フリガナ（任意）
desk-phone = 電話番号（任意）
desk-email = メールアドレス（任意）
desk-language = メールの言語
desk-note = スタッフ用メモ（任意）
desk-cancelled = キャンセル済み
desk-customer = お客様
desk-performance = 公演
move-date-option = { $time }（空席{ $free }）
move-title = チケット{ $count }枚の座席・日時変更
move-lead = { $name } 様の現在の座席は、{ $performance } の { $now_in } です。
move-date = 公演日時
move-show-date = この公演を表示
move-hint = { $time } の公演で、変更後の座席を選んでください。現在の座席を含めてもかまいません。
move-reprice = 変更後の座席の料金を適用する
move-button = この座席に変更する
desk-no-bookings = 予約はまだありません
desk-no-bookings-hint = オンラインと窓口で受け付けた予約が、ここに表示されます。
desk-choose-performance = 販売する公演を選ぶ
desk-none-found = 該当する予約はありません
desk-none-found-hint = 氏名・フリガナ・番号の一部や、C-12 のような座席番号でお試しください。
desk-search-label = 氏名・フリガナ・電話・メール・予約番号・座席・メモ
desk-back-to-map = 座席図
desk-print-tickets = チケットを印刷
desk-resend = メールを再送
desk-history = 履歴
desk-tickets = チケット
desk-seat = 座席
desk-category = 席種
desk-price = 料金
desk-move-tickets = 座席・日時を変更
desk-cancel-tickets = チケットをキャンセル
desk-ticked-hint = どちらも、チェックを入れたチケットが対象です。
desk-checked-in = 入場済み
desk-confirmed = 予約確定
desk-the-name = 氏名
desk-the-reading = フリガナ
desk-the-phone = 電話番号
desk-the-address = メールアドレス
desk-the-language = メールの言語
desk-the-note = メモ
staff-map-no-price = 料金未設定
staff-map-own = この予約の座席
staff-map-off-sale = 販売対象外
staff-map-use-blocked = 席止め中の座席をそのまま使う
plan-touches-bookings = お客様の座席に影響する変更です。先に内容をご確認ください。
plan-changed-meanwhile = その間に座席図または予約が変更されました。変更の内容をもう一度ご確認ください。
sold-seat-in-the-way = { $reference }（{ $name }）{ $time } { $place }
sold-seats-stay = 販売済みの座席は削除できません。先に次の予約を変更またはキャンセルしてください：{ $in_the_way }
span-runs-backwards = 終了が開始より前になっています。
span-too-long = 一度に指定できる期間は{ $most }日までです。
not-a-day = 日付は 2027-04-01 のように入力してください。
not-a-day-or-time = 2027-04-01 のような日付か、2027-04-01T10:00:00Z のような日時を指定してください。
day-has-not-begun = 明日以降の日付は指定できません。
books-figure = { $figure ->
    [tickets] 枚数
    [sales] 販売額
    [discounts] 割引
    [fees] 手数料
    [cancellations] 取消
    [total] 売上合計
    [received] 入金
    [refunds] 払い戻し
    [paid] 差引入金
    [due] 未収
    [tax] 内税額
   *[unconfirmed] 支払い待ち・期限切れ
}
books-by = { $by ->
    [performance] 公演別
    [ticket_type] 券種別
    [channel] 販売経路別
    [method] 支払方法別
    [tender] 入金方法別
    [tax_rate] 税率別
   *[day] 日別
}
books-line = { $by ->
    [performance] 公演
    [ticket_type] 券種
    [channel] 販売経路
    [method] 注文時の支払方法
    [tender] 入金方法
    [tax_rate] 税率
   *[day] 日付
}
books-whole-orders = 注文ごとの手数料・キャンセル料・値引き
books-by-link = リンク：{ $name }
books-at-the-desk = 窓口
books-online = オンライン（リンク経由以外）
sales-table = { $table ->
    [performance] 公演別
    [ticket_type] 券種別
    [channel] 販売経路別
    [method] 支払方法別
    [tender] 入金方法別
    [tax_rate] 税率別
    [day] 日別
   *[total] 合計
}
sales-column = { $column ->
    [table] 集計
    [name] 項目
    [currency] 通貨
    [tickets] 枚数
    [sales] 販売額
    [discounts] 割引
    [fees] 手数料
    [cancellations] 取消
    [total] 売上合計
    [received] 入金
    [refunds] 払い戻し
    [paid] 差引入金
    [due] 未収
    [tax] 内税額
    [unconfirmed] 支払い待ち・期限切れ
   *[other] { $column }
}
ledger-column = { $column ->
    [id] 番号
    [time] 日時
    [reference] 予約番号
    [kind] 種別
    [cause] 事由
    [amount] 金額
    [due_change] 未収の増減
    [currency] 通貨
    [method] 入金方法
    [performance_id] 公演ID
    [performance] 公演
    [seat] 座席
    [type] 券種
    [tax_rate] 税率
    [staff] 担当者
    [payment_intent] 決済ID
   *[other] { $column }
}
cash-up-undone = 入金の取り消し
cash-up-undone-later = 入金の取り消し（{ $day }）
cash-up-former-staff = 元スタッフ
cash-up-has-changed = 集計中に入金または払い戻しがあったため、レジ締めは確定していません。新しい金額を確認して、もう一度確定してください。
cash-up-float-negative = 釣銭準備金にマイナスの金額は入力できません。
cash-up-count-missing = 実際の金額を入力してください。ない場合は0と入力します。
desk-awaits-payment = お客様はオンライン決済（{ $method }）を選択しています。{ $time }までに入金がないと予約は無効になり、入金までは入場できません。ここで入金を記録すると、お客様の決済ページは閉じられます。
desk-cancel-closes-payment = 先にお客様の決済ページを閉じます。
desk-nothing-goes-back = 払い戻しはありません。
desk-refund-in-full = 全額を払い戻します。{ $ways }
desk-refund-by-terms = お客様が同意した条件に従い、{ $kept }を差し引きます。{ $ways }
desk-cancel-just-paid = お客様のお支払いがたった今完了したため、キャンセルしていません。払い戻しの内容を確認して、もう一度お試しください。
desk-cancel-paid-changed = 入金額が{ $paid }に変わったため、キャンセルしていません。払い戻しの内容を確認して、もう一度お試しください。
move-difference-is-settled = 新しい料金を適用すると、差額は未収になるか、払い戻されます。
move-costs-more = 差額は{ $amount }の増額です。
move-costs-less = 差額は{ $amount }の減額です。
move-old-is-owed = { $amount }をお返しして、予約{ $reference }に記録してください。
till-take = 入金を記録
till-take-by = { $tender ->
    [cash] 現金で入金
    [terminal] カード端末で入金
   *[other] 振込で入金
}
till-amount = 入金額
till-amount-hint = 一部のみの入金もできます。
till-handed = お預かり金額（任意）
till-handed-hint = お釣りを計算します。
till-nothing-due = この予約に未収はありません。
till-took = { $amount }の入金（{ $tender }）を記録しました。
till-give-change = お釣りは{ $change }です。
till-still-due = 未収額は{ $due }です。
till-was-recorded = すでに記録されているため、何も変更していません。
till-undone = 入金を取り消しました。現在の入金額は{ $paid }です。
till-undone-still-confirmed = 入金を取り消しました。現在の入金額は{ $paid }です。予約は確定のままで、キャンセルしないかぎり座席も確保されます。
till-undone-with-fee = この入金から差し引いていたキャンセル料{ $amount }も取り消しました。
till-undone-in-part = このうち{ $amount }はチケットとともに予約{ $reference }へ移っており、入金済みのままです。そちらの予約でも取り消してください。
till-nothing-to-undo = この入金はすでに取り消し、または払い戻し済みです。
till-to-pay = 未収 { $due }
till-to-pay-back = 要払い戻し { $owed }
till-settled = 入金済み
till-nothing-to-pay = お支払いなし
till-way-back = { $tender ->
    [card] { $amount }はカードに自動で払い戻されます。
    [konbini] { $amount }は、Stripeがお客様に口座を確認して振り込みます。
    [cash] { $amount }を現金でお返しください。
    [terminal] { $amount }をカード端末で払い戻してください。
    [elsewhere] { $amount }を、移行前にお支払いを受けた方法で払い戻してください。
   *[other] { $amount }を振込でお返しください。
}
till-being-refunded = { $amount }はオンライン決済のお支払い元へ払い戻し中です。
till-hand-back-now = { $amount }をお客様にお返しして、その方法を記録してください。
till-paid-back-by = { $tender ->
    [cash] 現金で払い戻した
    [terminal] カード端末で払い戻した
   *[other] 振込で払い戻した
}
till-payment = お支払い
till-total = 合計
till-paid = 入金済み額
till-due = 未収額
till-owed = 要払い戻し
till-refund = 払い戻し
till-receipt = 領収書
till-ledger = 入出金の明細
till-refunds = 払い戻しの状況
till-entry = 内容
till-recorded = 記録
till-sum = 金額
till-method = 方法
till-undo = この入金を取り消す
till-nothing-to-refund = この予約には払い戻せる入金がありません。
till-by-hand = スタッフが払い戻す（{ $tender }）
till-the-way-it-came = お支払いと同じ方法
till-refund-amount = 払い戻す金額
till-refund-amount-hint = 入金済みの{ $paid }まで払い戻せます。座席も戻す場合は、チケットをキャンセルしてください。
till-reason = 理由
till-reason-hint = スタッフにのみ表示されます。
till-reason-is = 理由：{ $reason }
till-refund-method = 払い戻しの方法
till-review-refund = 払い戻しの内容を確認
till-refund-reduces = 未収にならないよう、予約の合計から{ $amount }を値引きします。チケットはキャンセルされません。
till-refund-is-final = 払い戻しは取り消せません。
till-refund-button = { $amount }を払い戻す
till-change-refund = 修正する
till-refunded = { $amount }の払い戻しを記録しました。
unpaid-tab = 未収
unpaid-title = 未収：{ $performance }
unpaid-none = 入金済みにする予約はありません
unpaid-none-hint = 確定済みで未収のある予約がここに表示されます。委託販売分と、カード決済に異議申し立てのある予約は除きます。
unpaid-lead = { $count }件の予約に合計{ $total }の未収があります。入金済みの予約を選択するか、すべてを入金済みにしてください。委託販売分と、異議申し立てのあるカード決済は含みません。
unpaid-method-hint = あなたが今受け取った入金として記録され、本日のレジ締めに含まれます。
unpaid-mark-ticked = 選択した予約を入金済みにする
unpaid-mark-all = 全{ $count }件（{ $total }）を入金済みにする
unpaid-marked = { $count }件（{ $total }）を入金済みにしました。
books-from = 開始日
books-to = 終了日
books-show = 表示
books-sales = 売上
books-span = { $from }〜{ $to }の計上分（{ $clock }）
books-all-performances = すべての公演を見る
books-nothing-sold = この期間の売上・入金はありません
books-choose-other-days = 上で別の期間を選んでください。売上は公演日ではなく、販売した日に計上されます。
books-as-xlsx = Excel形式でダウンロード
books-as-csv = CSVでダウンロード
books-ledger = この期間の全明細（CSV）
books-in-currency = { $title }（{ $currency }）
books-summary = 概要
books-left-out = 支払い待ちと期限切れの注文（この期間で{ $amount }）は含みません。
books-most-tickets = { $by ->
    [performance] 公演
    [ticket_type] 券種
    [channel] 販売経路
   *[method] 支払方法
}別の枚数
books-tax-hint = 税額は税率ごとの合計から計算しています。領収書は1枚ごとに端数を切り捨てるため、その合計とは少し異なることがあります。
cash-up-title = レジ締め
cash-up-list = レジ締め一覧
cash-up-mine = 本日の自分のレジ締め
cash-up-none = この期間に窓口での入金はありません
cash-up-none-hint = 入金や払い戻しを記録すると、日付と担当者ごとにここに表示されます。
cash-up-is-open = 未確定
cash-up-agrees = 確定・過不足なし
cash-up-differs = 確定・過不足 { $differences }
cash-up-day = 日付
cash-up-staff = 担当者
cash-up-state = 状態
cash-up-takings = 差引入金
cash-up-of = { $day }　担当：{ $name }
cash-up-first = この日の集計
cash-up-further = { $number }回目の集計（締め後の分）
cash-up-after-closing = レジ締めの確定後に入金または払い戻しがありました。確定済みの内容は変わりません。以下の明細の分だけを数えてください。
cash-up-note = メモ（任意）
cash-up-close = レジ締めを確定する
cash-up-close-hint = 確定後は変更できません。
cash-up-float-optional = 釣銭準備金（任意）
cash-up-float-hint = 開始時に用意した釣銭です。あるべき金額に加算されます。
cash-up-taken-in = { $tender ->
    [cash] { $name }：記録上の金額 { $takings }（釣銭準備金を除く）
   *[other] { $name }：記録上の金額 { $takings }
}
cash-up-counted = 実際の金額
cash-up-counted-hint = { $tender ->
    [cash] 釣銭準備金を含む、手元の現金の合計です。
    [terminal] カード端末の集計額（取消分を除く）です。
   *[transfer] 口座で確認できた、これらの予約の振込額です。
}
cash-up-closed-agreeing = レジ締めを確定しました。過不足はありません。
cash-up-closed-differing = レジ締めを確定しました。過不足は{ $differences }です。
cash-up-closed-before = このレジ締めはすでに確定しています。内容は以下のまま変わりません。
cash-up-not-an-amount = 金額は 12,000 のように数字で入力してください。
cash-up-float = 釣銭準備金
cash-up-expected = あるべき金額
cash-up-difference = 過不足
cash-up-method = 入金方法
cash-up-closed-by = { $time }に{ $name }が確定しました。
cash-up-no-entries = 入金・払い戻しの記録はありません。
cash-up-time = 時刻
cash-up-entry = 内容
cash-up-amount = 金額
cash-up-entries-of = { $title }の明細
announcements-title = お知らせと電話連絡
announcements-what = 内容
announcements-none = お知らせはまだありません
announcements-none-hint = お知らせの送信、開演時刻の変更、延期、振替、公演中止を行うと、電話連絡リストとともにここに表示されます。
announcement-made = { $time }（担当：{ $name }）
announcement-sellers = 配券先（{ $sellers }）で購入されたお客様にはメールが届きません。配券先にご案内を依頼してください。
calls-title = 電話連絡リスト
calls-none = 電話連絡は不要
calls-done = 全員に連絡済み
calls-left = 未連絡{ $left }件（全{ $all }件）
calls-nobody = 電話連絡が必要なお客様はいません。メールが届かなかった場合は、ここに表示されます。
calls-anonymous = お名前も電話番号もない予約が{ $count }件あります（一覧の最後に表示し、未連絡には数えません）。掲示や受付でご案内ください。
calls-phone = 電話番号
calls-booking = 座席・公演
calls-tell = お伝えすること
calls-told = 連絡
calls-no-phone = 電話番号なし
calls-mail-refused = メールが届きませんでした。
calls-tick = 連絡済みにする
calls-tick-of = 連絡済みにする：{ $name }、{ $reference }
calls-untick = 未連絡に戻す
calls-untick-of = 未連絡に戻す：{ $name }、{ $reference }
calls-told-by = 連絡済み（{ $name }、{ $time }）
calls-ticked = 連絡済みにしました。
calls-ticked-already = このお客様はすでに連絡済みです。担当者は一覧でご確認ください。
calls-unticked = 未連絡に戻しました。
calls-unticked-already = その記録はすでに取り消されています。変更は行っていません。
tell-message = 上記のお知らせの内容をお伝えください。
tell-cancelled = 公演は中止となり、ご予約はキャンセルされました。
tell-booking-ended = この予約はその後キャンセルされました。
tell-postponed = 公演は延期となり、新しい日時は決まり次第お知らせします。ご予約は有効です。
tell-new-time = 開演は{ $time }に変更になりました。
tell-owed = { $amount }の払い戻しがあります。
tell-seller = 委託販売分です。購入されたお客様へのご案内を依頼してください。
message-title = 予約者にお知らせを送る
message-dates = 対象の公演
message-every-date = 今後のすべての公演
message-played = { $date }（開演済み）
message-no-dates = お知らせを送れる公演がありません
message-no-dates-hint = 予約のある今後の公演と最近の公演が、ここに表示されます。
message-subject = 件名
message-text = 本文
message-text-hint = { $most }文字まで。宛名とご予約の情報は自動で入ります。予約者全員に届くため、ご来場に関するご連絡にお使いください。
message-translated-subject = 件名の翻訳
message-translated-text = 本文の翻訳
message-preview-button = メールを確認する
message-preview = 送信前の確認
message-reach = 対象の予約は{ $count }件です。{ $people }に1通ずつメールを送ります。
message-without-address = メールアドレスのない予約{ $count }件は、電話連絡リストに載ります。
message-example = 予約者お一人に届くメールの例です。それぞれのお客様の言語で届きます。
message-send = この内容で送信する
message-not-previewed = 確認後に公演または内容が変更されたため、送信していません。下の内容をもう一度ご確認ください。
message-sent-already = このお知らせはすでに送信済みです。再送は行っていません。
provisional-moves-whole = 仮予約を別の公演に移せるのは、全席まとめて、その公演の開演前に限ります。
sold-seats-have-gone = この公演で販売した座席が、その後会場から削除されています：{ $places }。座席表に戻すか、先にチケットをキャンセルしてください。
allocated-seats-stay = 配券中の座席は削除できません。先に返券してください：{ $places }。
sell-unpaid-needs-a-name = 後でお支払いいただく予約は、氏名がないとお客様を確認できません。氏名を入力するか、この場で入金してください。
sell-as-group = この座席で団体予約をする
till-more-than-is-owed = お客様にお返しする金額は{ $owed }のため、記録していません。
ticket-invitation = ご招待
print-paper = { $paper ->
    [stock] チケット用紙（150×65ミリ）
    [roll] ロール紙（80ミリ）
    [narrow-roll] ロール紙（58ミリ）
   *[a4] A4
}
print-papers = 用紙
print-next-customer = 次のお客様へ
print-handed-for = { $paid }に対するお預かり金額（任意）
print-handed-too-little = お預かり金額{ $handed }が{ $paid }に足りません。
print-work-out-change = お釣りを計算
print-date-titled = チケット：{ $performance }
print-whole-date = この公演のチケットをまとめて印刷
print-order = 並び順
print-by-name = フリガナ順
print-by-seat = 座席順
print-desk-only = 窓口で販売した分のみ
print-show-tickets = チケットを表示
print-by-browser = ブラウザーのメニューから印刷してください。
print-none = 印刷できるチケットはありません
print-none-hint = 印刷できるのは入場に使えるチケットのみです。キャンセル済み、仮予約、オンライン決済待ちのものは含まれません。
print-first-part = 最初に戻る
print-next-part = 続きを表示
desk-tickets-range = 全{ $total }枚中 { $first }～{ $last }枚目
desk-previous-page = 前のページ
desk-cancel-all = すべてのチケット（{ $count }枚）をキャンセル
desk-open-group = 団体予約の管理
desk-open-customer = 顧客情報を見る
desk-open-allocation = 配券の詳細を見る
desk-kind = 種別
desk-sold-at = 受付日時
desk-the-record = 顧客情報
desk-earlier-events = これより前の{ $count }件は操作履歴に記録されています。
list-filters = 絞り込み
list-any = すべて
list-apply = この条件で絞り込む
list-clear = 絞り込みを解除
list-seller = 販売元
list-channel = 販売経路
list-played-from = 公演日（から）
list-played-to = 公演日（まで）
list-sold-from = 受付日（から）
list-sold-to = 受付日（まで）
list-online = オンライン
list-any-staff = 窓口（スタッフ全員）
list-outside-seller = { $name }（委託販売）
list-money-is = { $money ->
    [due] 未収あり
    [owed] 要払い戻し
   *[settled] 精算済み
}
list-unknown-money = due（未収あり）、settled（精算済み）、owed（要払い戻し）のいずれかを指定してください。
list-unknown-seller = 指定された販売元はありません。
list-none-found-hint = 絞り込みの条件を減らしてお試しください。
list-stopped-at = このページには{ $time }以降に受け付けた予約を表示しています。続きは次のページでご確認ください。演目や日付で絞り込むと、早く見つかります。
list-column = { $column ->
    [id] 予約ID
    [reference] 予約番号
    [status] 状態
    [kind] 種別
    [sold_at] 受付日時
    [performance_id] 公演ID
    [show] 演目
    [starts_at] 開演日時
    [name] 氏名
    [reading] フリガナ
    [phone] 電話番号
    [email] メールアドレス
    [note] メモ
    [tickets] 枚数
    [seats] 座席
    [currency] 通貨
    [total] 合計
    [paid] 入金済み額
    [due] 未収額
    [seller] 販売元
    [channel] 販売経路
   *[answers] 回答
}
audit-exported-bookings = 予約一覧をダウンロード
audit-field-filter = 絞り込み
settlement-online = オンライン
customers-title = 顧客
customers-none = 顧客はまだいません
customers-none-hint = アカウントを作成した方と窓口で予約した方が、ここに登録されます。
customers-too-many = 該当する顧客が{ $most }件を超えたため、一部のみ表示しています。検索語を追加して絞り込んでください。
customer-search-label = 氏名、フリガナ、電話番号、メールアドレス、タグ
customer-search-hint = 氏名やフリガナの一部、メールアドレス、タグ、電話番号の下4桁で検索できます。
customer-nameless = 氏名なし
customer-attendance = 予約{ count-bookings }・来場{ $visits }回
customer-has-account = アカウントあり
customer-account-unconfirmed = アカウントあり（アドレス未確認）
customer-add = 顧客を追加
customer-added = 顧客を追加しました。
customer-edit = 顧客情報を編集
customer-follows-account = 氏名、フリガナ、電話番号、メールアドレスはアカウントの登録内容です。変更できるのはご本人のみです。
customer-notes = メモ
customer-notes-hint = 窓口での販売時に表示されます。お客様がご自身のデータをダウンロードすると、このメモも含まれます。
customer-tags = タグ
customer-tags-hint = 「友の会、報道」のように、読点かカンマで区切ってください。
customer-too-many-tags = タグは{ $most }個まで付けられます。
customer-the-notes = メモ
customer-the-tags = タグ
customer-the-address = メールアドレス
customer-history = 予約履歴と購入額
customer-charged = 購入額
customer-paid = 入金額（払い戻し差引後）
customer-export = データを書き出す
customer-erase = 消去…
finder-label = 顧客を検索
finder-look-up = 照会
finder-matches = 候補を{ $count }件表示しています。
finder-nobody = 該当する顧客はいません。初めてのお客様は、下に入力した内容で登録されます。
finder-no-answer = 検索の応答がありませんでした。もう一度照会するか、下に直接入力してください。
finder-pick = この方を選ぶ
finder-unpick = 選択を解除
finder-record-gone = 選択した顧客情報は消去されました。下の内容を確認して、もう一度送信してください。
finder-news = 今後の公演のご案内を希望されている
consent-source = { $source ->
    [sign_up] アカウントの作成時
    [checkout] ご予約のお申し込み時
    [account] アカウントのページ
   *[desk] 窓口で受付
}
consent-given = { $time }に、{ $email }への配信に同意されています。
consent-not-given = 配信の同意はいただいていません。
consent-awaits-confirmation = メールアドレスの確認が済むと、配信リストに入ります。
consent-needs-address = ご案内の配信には、メールアドレスが必要です。
consent-address-changed = メールアドレスが変更されたため、記録していません。新しいアドレスについて、あらためてご確認ください。
consent-record = 同意を記録
consent-recorded = 配信への同意を記録しました。
consent-withdraw = 同意を取り消す
consent-withdrawn = 配信への同意を取り消しました。
duplicates-title = 重複の候補
duplicates-lead = メールアドレス、電話番号、または氏名とフリガナが同じ顧客です。
duplicates-none = 重複の候補はありません
duplicates-none-hint = 共通する項目のない2件を統合するには、一方の顧客を開いて、もう一方を検索してください。
merge-search = 同じ方の別の顧客情報を検索
merge-compare = 比較する
merge-title = 同じ方ですか？
merge-keep = { $number ->
    [1] 1件目（{ $name }）の連絡先を優先する
   *[other] 2件目（{ $name }）の連絡先を優先する
}
merge-explained = 統合すると、予約履歴、メモ、タグを1人の顧客としてまとめて表示します。データは削除されず、後から解除できます。
merge-shows-account = アカウントのない顧客情報を統合すると、その予約とメモは、アカウントのご本人がダウンロードできるようになります。
merge-unconfirmed = メールアドレスが未確認のアカウントがあります。他人のアドレスでも登録できるため、確認が済むまで統合できません。
merge-submit = 統合する
merge-not-the-same = 別の方として記録
merge-done = 顧客情報を統合しました。
merge-told-apart = 別の方として記録しました。今後は候補に表示されません。
merge-overtaken = 一方が別の顧客情報と統合されたため、変更していません。もう一度比較してください。
merge-keeps-the-account = アカウントのある顧客情報を優先してください。
merge-undo = 統合を解除
merge-undone = 統合を解除しました。
merged-already = これらの顧客情報は、すでに統合されています。
merged-records = 統合した顧客情報
merged-edit = 編集
mailing-list = 配信リスト
mailing-explained = ご案内の配信に同意し、取り消していない方だけを、同意の日時とともに書き出します。配信のたびに最新のものをダウンロードしてください。書き出しは操作履歴に記録されます。
mailing-tag = タグで絞り込む（任意）
mailing-show = 予約した演目で絞り込む
mailing-any-show = 絞り込まない
mailing-download = CSVをダウンロード
mailing-column = { $column ->
    [email] メールアドレス
    [name] 氏名
    [reading] フリガナ
    [consented_at] 同意日時
    [source] 受付経路
   *[other] { $column }
}
erased-customer = 消去された顧客
erased-already = この顧客情報は、すでに消去されています。
erasure-title = 顧客情報の消去
erasure-extent = 「{ $name }」の顧客情報{ $records }件を削除し、予約{ count-bookings }からお客様の情報を消去します。この操作は取り消せません。
erasure-explained = メモ、タグ、質問への回答、配信への同意、招待リストの登録も消去します。座席と金額は、氏名のない記録として帳簿に残ります。統合していない重複の候補は消去されません。
erasure-submit = この顧客情報を消去
erasure-keep = 消去しない
erasure-done = 顧客情報を消去しました。
erasure-has-account = アカウントをお持ちのお客様です。ご本人がアカウントのページから削除すると、この顧客情報も消去されます。
erasure-has-bookings = これから上演される公演の予約が{ count-bookings }あります。先にキャンセルするか、公演の終了後に消去してください。
erasure-is-unsettled = 未収、払い戻し待ち、または要確認の予約があります。先に精算してください。
erasure-has-grown = この顧客の予約または統合の内容が変わったため、消去していません。もう一度確認してください。
group-has-ended = この予約は期限切れまたはキャンセル済みのため、変更できません。新しく予約を作成してください。
group-proposal-changed = 確認後に座席または料金が変わったため、予約していません。もう一度内容を確認してください。
group-bad-price = 料金は、通貨の最小単位で0から{ $most }までの範囲で入力してください。
group-too-many-free = 無料席は、団体の席数（{ $count }席）以内にしてください。
group-deadline-is-past = { $time }はすでに過ぎています。
group-deadline-after-start = 期限は、開演（{ $time }）より後にはできません。
group-needs-deadline = 仮予約には期限が必要です。期限をなくすには、予約を確定してください。
group-count-is-none = 人数は1以上で入力してください。全員が来られない場合は、予約の詳細からキャンセルしてください。
group-wrong-count = { $count }席を選んでください。現在は{ $chosen }席が選ばれています。
group-total-differs = この座席では合計が{ $total }になるため、まだ変更していません。金額を確認して、もう一度実行してください。
guests-bad-line = { $number }行目「{ $line }」：{ $fault }
guests-none-added = どなたも追加していません。{ $faults }
guests-none-given = 招待者を1名以上入力してください。
guests-more-bad-lines = ほかにも{ $count }行に誤りがあります。
guests-faults = { $first }{ $then }
guests-two-addresses = メールアドレスが2つあります。1行に1名ずつ入力してください。
guests-number-before-name = お名前の前に数字があります。通し番号は除き、席数はお名前の後に入力してください。
guests-bad-seats = 席数は、1から{ $most }までの数を1つだけ入力してください。
guests-too-many = 招待者が{ $count }名になるため、どなたも追加していません。上限は{ $most }名です。
guest-is-seated = この方は配席済みです。先に配席を取り消してください。
guests-date-is-postponed = 延期中の公演は、新しい日時が決まるまで招待状を送れません。
guests-recipients-changed = リストが変更されたため、送信していません。現在の送信先は{ $count }名です。
guests-none-fit = 「{ $block }」で招待に使える座席は残り{ $count }席で、どの組にも足りないため、配席していません。
reply-is-seated = すでにお席をご用意しております。変更やキャンセルは、お手数ですが窓口までご連絡ください。
reply-too-many = このご招待でお申し込みいただけるのは{ $count }席までです。
desk-move-all = すべてのチケット（{ $count }枚）の座席・日時を変更

## The door

scan-cancelled = このチケットは{ $time }にキャンセルされています。
scan-wrong-performance = このチケットは別の公演（{ $performance }）のものです。
scan-not-today = このチケットと受付は{ $time }の公演のもので、本日の公演ではありません。
scan-already-used = このチケットは{ $date } { $clock }に入場済みです。
door-list-column = { $column ->
    [name] 氏名
    [zone] エリア
    [row] 列
    [seat] 座席番号
    [category] 席種
    [price] 料金
    [reference] 予約番号
    [phone] 電話番号
    [email] メールアドレス
    [note] メモ
    [checked_in] 入場日時
    [reading] フリガナ
    [paid] 入金額
    [due] 未収額
    [type] 券種
    [type_note] 券種の注意事項
    [answers] 回答
   *[other] { $column }
}
door-none-coming = 予定されている公演はありません
door-none-coming-hint = 公開中の公演が、ここに表示されます。
door-when-and-where = { $weekday } { $clock }開演 · { $hall }
door-open-for = 受付を開始：{ $performance }
door-open = 受付を開始
door-list-title = 来場者リスト：{ $performance }
door-list-empty = 来場予定のお客様はまだいません
door-list-empty-hint = 予約された座席が、1席につき1行で表示されます。
door-list-in = 入場
door-list-due = 精算額
door-list-notes = 備考
door-list-by-name = 五十音順
door-list-by-seat = 座席順
door-scan-tickets = チケットの読み取り
door-list-export = CSVを書き出す
door-list-order = 並び順
door-title = 受付：{ $performance }
door-not-today = 本日の公演ではありません
door-field = チケットを読み取るか、氏名を入力
door-go = 確認
door-attendance = { $expected }名中{ $inside }名が入場済み
verdict-ready = 読み取り待ち
verdict-not-found = ✕ 該当なし
verdict-not-found-hint = この公演には、該当するチケットも予約もありません。
verdict-already-in = ! 入場済み
verdict-not-today = ✕ 公演日が違います
verdict-cancelled = ✕ キャンセル済み
verdict-wrong-performance = ✕ 別の公演です
door-note = メモ：{ $note }
verdict-due = 精算額 { $due }
verdict-admit = ✓ { $count }名 入場
door-open-today = 本日の受付を開く
door-admit-anyway = このまま入場させる
door-in-at = { $clock } 入場
door-undo = 取り消す
door-check-in = 入場
door-check-in-all = { $count }名まとめて入場 · { $balance }
scan-checking = 確認中…
scan-no-answer = 応答がありません
scan-no-answer-advice = この端末で、もう一度お試しください。応答がないままの場合は、来場者リストをご利用ください。
camera = カメラ
camera-start = カメラで読み取る
camera-stop = カメラを止める
camera-unavailable = カメラを使用できません。カメラへのアクセスの許可と、暗号化された接続が必要です。
scan-expired = この予約はお支払い期限を過ぎたため無効になり、座席は解放されています。
scan-not-paid = この予約は{ $due }のお支払い待ちです。入金後に入場できます。
door-type-and-note = { $name }：{ $note }
door-cash-up = レジ締め
door-take = { $tender } { $due }
door-took-with-change = { $took } · お釣り { $change }
door-change-or-part = お釣りの計算・一部入金
door-undo-payment = 入金を取り消す（{ $tender } { $amount }）
verdict-paid = 入金済み
verdict-part-paid = 一部入金
verdict-not-in-yet = 未入場 { $count }名
verdict-payment-undone = 入金を取り消しました
verdict-not-recorded = ! 記録していません
verdict-not-paid = ✕ 未入金
verdict-expired = ✕ 期限切れ
scan-code-replaced = このチケットは分配または分配の取り消しにより、QRコードが変わっています。最新のQRコードでのみ入場できます。
verdict-old-code = ✕ 無効なコード
kept-list-is-closed = この公演は終了、延期または中止のため、受付端末にリストを保存できません。
offline-is-ready = 通信が切れても、この端末で受付を続けられます（{ $clock }時点のリストを保存済み）。
offline-goes-by-list = オフラインです。{ $clock }時点（{ $minutes }分前）のリストで受付しています。入金は、通信の回復後に氏名で検索して記録してください。
offline-has-no-list = オフラインです。この端末にはリストがありません。印刷した来場者リストをご利用ください。
offline-scans-waiting = 未送信の入場記録：{ $count }件
offline-unsent-scans = この端末に、未送信の入場記録が{ $count }件あります。記録は端末に残り、受付スタッフがログインして通信できる状態になると送信されます。
offline-forget = この端末からリストを削除
offline-forget-question = リストを削除しますか？通信が回復するまで、この端末では受付できなくなります。未送信の入場記録は残ります。
offline-not-listed = ✕ リストにありません
offline-not-listed-hint = 別の公演のものか、リストの保存後に発行されたものかもしれません。購入者の氏名か予約番号でお探しください。
offline-undo-needs-network = ! オフラインでは取り消せません
offline-attendance = この端末で確認できる入場済み：{ $inside }名（全{ $expected }名）
late-scans = オフラインの入場記録
late-scans-title = オフラインの入場記録：{ $performance }
late-scans-hint = 通信が切れている間に受付した方です。確認が必要な入場、未精算の予約の順に表示しています。
late-scans-none = オフラインでの入場はありません
late-scans-none-hint = 受付端末の通信が回復すると、その間の入場記録がここに表示されます。
late-scans-clashes = 確認が必要なオフラインの入場：{ $count }件
late-scans-too-many = 一度に送信できる入場記録は{ $most }件までです。
late-scans-unreadable = IDはUUIDで、日時は 2027-04-01T18:45:00+09:00 のように時差を付けて指定してください。
late-scan-by = { $clock }（{ $name }）
late-scan-other = ほかに{ $clock }にも入場（{ $name }）
late-scan-outcome = { $outcome ->
    [admitted_twice] 二重入場
    [cancelled] キャンセル済みで入場
    [code_replaced] 無効なコードで入場
    [other_date] 別の日程のチケット
    [not_paid] 未入金で入場
   *[admitted] 入場済み
}

## Shows and performances

block-title = 席止め：{ $performance }
block-select = 選択
block-size = ：{ $count }席
block-how = 座席をクリックまたはドラッグして選びます。列名をクリックすると、列ごと選べます。
block-name = 席止めの名前
block-name-hint = 関係者席、プレス、カメラなど。「解除」で外れるのは、この名前の席止めだけです。
block-whole-run = このホールでの今後の全公演に適用する（あとから追加する公演を含む）
block-button = 席止めする
block-release = 解除
call-off-reach = 予約{ $count }件をキャンセルし、{ $people }にメールでお知らせします。
call-off-without-address = メールアドレスのない予約が{ $count }件あります（一覧の先頭に表示しています）。中止後に電話連絡リストに載ります。
call-off-is-final = この操作は取り消せません。
call-off-title = 公演を中止しますか？
back-to-performance = 公演の概要
call-off-reason = 中止の理由
call-off-reason-hint = お知らせのメールと公演ページに、そのまま掲載されます。
call-off-button = 公演を中止する
call-off-keep = 中止しない
poster-of = ポスター：{ $what }
channels-link = リンク
channels-clicks = クリック数
channels-bookings = 予約数
channels-seats = 席数
channels-print = 印刷
channels-poster = ポスター
channels-none = 公演を公開すると、短縮リンクとポスターが作成されます。
channels-title = 販売経路別の予約
channels-name = 販売経路の名前
channels-name-hint = チラシ、メールマガジンなど。
channels-alias = URLの末尾（任意）
channels-add = リンクを追加
poster-from = { $price }から
poster-qr = { $text } のQRコード
poster-choose = 座席の選択・ご予約はこちらから
poster-when = { $year }年{ $month }月{ $day }日({ weekday }) { $clock }開演
tally-free = 空席
tally-held = 仮押さえ
tally-booked = 予約済み
tally-blocked = 席止め
tally-hall = 総席数
dashboard-nothing-booked = 予約された座席はまだありません。
dashboard-in-all = 合計
dashboard-sales = 販売の推移
dashboard-takings = 席種別の売上
dashboard-pause = 販売を停止する
dashboard-resume = 販売を再開する
dashboard-publish = 公開する
dashboard-withdraw = 下書きに戻す
dashboard-copy = ほかの日程にコピー
terms-start-mails = { $count ->
    [0] 変更しても、メールは送信されません。
   *[other] 変更すると{ $count }名にメールでお知らせし、そのお客様は開演までキャンセルできるようになります。
}
terms-start-without-address = メールアドレスのない予約{ $count }件は、電話でご連絡するリストに載ります。
terms-title = 編集：{ $performance }
terms-starts = 開演日時
terms-bookings-keep = 受付済みの予約の料金とキャンセル期限は変わりません。
terms-give-start = 日時を入力してください。
terms-the-start = 開演日時
overview-nothing-played = 終了した公演はまだありません
overview-see-coming = 今後の公演を見る
overview-start-with-hall = まずホールを登録しましょう
overview-build-hall = ホールを作成・取り込み
overview-next-show = 次に演目を登録しましょう
overview-create-show = 演目を作成
overview-nothing-scheduled = 予定されている公演はありません
overview-schedule-show = 演目の公演日程を登録
overview-past-title = 過去の公演
schedule-title = 公演日程を登録
overview-find-booking = 予約を検索
overview-period = 期間
overview-coming = 今後
overview-past = 過去
overlap-span = { $performance }〜{ $end }
overlap-and = と
overlap-warning = 同じホールで時間の重なる公演があります。同じ座席が両方で販売されるおそれがあります。
overlap-remedy = 上演時間か開演日時を修正するか、どちらかを中止してください。
tab-overview = 概要
tab-sell = 窓口販売
tab-block = 席止め
tab-waiting-list = キャンセル待ち
tab-terms = 日時・料金
unpriced-notice = 次の席種は料金が未設定のため、販売されていません：{ $categories }
unpriced-set-prices = 料金を設定する
back-to-all-dates = すべての公演日程
tabs-of-performance = この公演のメニュー
tab-categories = 席割
door-list = 来場者リスト
tab-public-page = 公開ページ
standing-draft = 下書き
standing-needs-price = 料金未設定
sell-title = 窓口販売：{ $performance }
sales-booked-of = { $booked } / { $total }席
sales-standing = 販売状況
sales-desk = 窓口
run-when = 日程
run-first-day = 初日
run-last-day = 最終日
run-last-day-hint = 1日のみの場合は空欄にします。
run-times = 開演時刻
run-times-hint = ホールの現地時刻で、14:00、19:00 のように入力します。
run-not-a-date = 日付は 2027-04-01 のように入力してください。
run-not-a-time = 「{ $time }」は時刻として読み取れません。19:00 のように入力してください。
run-dates = 公演日程
run-choose-first-day = 初日を選ぶと、ここに日程が表示されます。
schedule-where = 会場は{ $hall }（{ $zone }）です。
schedule-copies-blocks = 席止めもコピーされます。
schedule-show-title = 「{ $title }」の公演日程を登録
schedule-back-to-show = 演目
schedule-update = 日程を更新
schedule-publish = 登録して公開する
schedule-draft = 下書きとして保存
schedule-first-hall = 先にホールを登録してください
schedule-first-show = 先に演目を登録してください
schedule-show = 演目
schedule-hall = ホール
schedule-continue = 次へ
sell-button = この座席を販売する
terms-prices = 料金（{ $currency }）
terms-online-sale = オンライン販売
terms-sale-opens = 発売日時
terms-sale-opens-hint = ホールの現地時刻です。空欄の場合は、公開と同時に発売します。
terms-sale-closes = 販売終了（開演の何分前）
terms-until-start-hint = 空欄の場合は、開演までです。
terms-limit = お一人様の上限枚数
terms-limit-hint = 空欄の場合は、上限なしです。
terms-cancel-until = キャンセル期限（開演の何時間前）
terms-confirmed-only = メールアドレスを確認済みのお客様にのみ販売する
terms-no-gaps = 1席だけ空席が残る選び方を受け付けない
terms-waiting-room = 仮想待合室
terms-shoppers = 同時に購入できる人数
terms-shoppers-hint = 空欄の場合は、仮想待合室を使いません。
terms-turn = 1人あたりの持ち時間（分）
terms-turn-hint = 空欄の場合は、{ $minutes }分です。
terms-length-hint = 休憩を含みます。この間、同じホールにほかの公演は登録できません。
terms-length = 上演時間（分）
terms-the-length = 上演時間
terms-the-opening = 発売日時
terms-the-closing = 販売終了（開演の何分前）
terms-the-cancelling = キャンセル期限（開演の何時間前）
terms-the-limit = 上限枚数
terms-the-gaps-box = 1席残しの制限
terms-the-shoppers = 同時に購入できる人数
terms-the-turn = 1人あたりの持ち時間
terms-the-confirmed-box = メールアドレス確認の要否
terms-the-price = { $name }の料金
terms-not-a-lead = 0から100,000までの数を入力するか、空欄にしてください。
terms-not-a-price = 「{ $name }」の料金を { $example } のように入力してください。無料の場合は 0 と入力します。
unknown-status = その状態はありません。
performance-status = { $status ->
    [draft] 下書き
    [paused] 販売停止中
    [postponed] 延期
    [cancelled] 中止
   *[published] 公開中
}
sale-unpublished = この公演は販売していません。
sale-opens-on = { $time }に発売します。
sale-is-paused = ただいまご予約の受付を停止しています。
sale-has-closed = この公演のご予約は締め切りました。
sale-is-cancelled = この公演は中止になりました。
bad-length = 上演時間は1〜1,440分で入力してください。
sale-closes-too-late = 販売終了は、開演（{ $starts_at }）までの日時にしてください。
sale-opens-too-late = 販売開始は、販売終了（{ $closes_at }）より前の日時にしてください。
cancelling-ends-too-late = キャンセル期限は、開演（{ $starts_at }）までの日時にしてください。
bad-limit = 枚数制限は1以上にするか、空欄にしてください。
bad-room-size = 仮想待合室で同時に購入できる人数は1〜100,000人です。
bad-turn-length = 1人あたりの持ち時間は1〜120分です。
bad-price = 「{ $name }」の料金は0〜{ $most }の範囲で入力してください。
category-unpriced = 席種「{ $unpriced }」の料金がありません。
hall-busy = { $hall }は{ $time }には使えません。{ $from }から{ $to }まで「{ $title }」の公演があります。
last-day-first = 最終日が初日より前になっています。
no-times = 開演時刻を1つ以上入力してください。
run-too-long = 一度に登録できるのは{ $most }公演までです。
start-is-past = { $starts_at }は過去の日時です。
currency-changed = サイトの通貨が{ $currency }に変わりました。その通貨で料金を入力してください。
cancel-by-own-request = 公演の中止は、専用の操作で行ってください。
no-draft-after-sales = 予約済みまたは配券中の座席があるため、下書きには戻せません。代わりに販売を停止してください。
performance-was-cancelled = { $performance }の公演は中止になりました。
seat-not-in-hall = 座席{ $id }は、この公演のホールにありません。
already-taken = 次の座席はすでに埋まっています：{ $places }
on-that-date = { $time }の公演：{ $message }
too-many-blocks = 1つの座席に設定できる席止めは{ $most }件までです。
not-in-that-block = 「{ $name }」で席止めした座席は含まれていません。解除する席止めの名前を入力してください：{ $others }
in-no-block = 販売中
select-seats-first = 先に座席図で座席を選んでください。
poster-channel = ポスター
usual-block-name = 関係者席
channel-exists = この公演には「{ $name }」のリンクがすでにあります。
channel-link-title = { $performance }（{ $channel }）
has-started-already = この公演はすでに開演しているため、変更できません。
limit-too-low = すでに{ $count }席をお持ちのお客様がいるため、枚数制限をそれより少なくできません。
room-terms = 同時に{ $shoppers }人、各{ $minutes }分
bad-cursor = 前のページの `next` を指定してください。
show-the-title = タイトル
show-the-description = 説明
show-text-in-language = { $text }（{ $language }）
show-title = タイトル
show-description = 説明
show-description-hint = **太字**、[リンクの文字](https://example.com)、行頭の「# 」で見出し、「- 」で箇条書きが使えます。改行はそのまま表示されます。5,000文字まで。
show-translations = 翻訳
show-translations-hint = 入力は任意です。空欄の項目には、上に入力した内容がそのまま表示されます。
show-translated-title = タイトルの翻訳
show-translated-description = 説明の翻訳
production-categories = 席割
production-categories-in = 席割（{ $hall }）
production-categories-lead = { $hall }で行う「{ $title }」の全公演に適用されます。ほかの演目の席割は変わりません。
production-categories-hint = 販売済みのチケットの席種と料金は変わりません。有料の公演では、新しい席種の座席は料金を設定してから販売されます。
category-colour = 色
colour-automatic = 自動
colour-name = { $name ->
    [red] 赤
    [gold] 山吹
    [teal] 青緑
    [blue] 青
    [violet] 紫
    [green] 緑
    [orange] 橙
   *[brown] 茶
}
create-a-show = 演目を作成
create-a-show-lead = 公演を公開すると、お客様に表示されます。
create-the-show = 作成する
show-has-no-dates = 公演はまだありません
show-has-no-dates-hint = 1公演ずつでも、全日程をまとめてでも登録できます。
show-public-page = 公開ページ
show-schedule-dates = 公演日程を登録
no-shows-yet = 演目はまだありません
no-shows-yet-hint = まず演目を作成し、そのあと公演を登録してください。
shows-column-show = 演目
shows-column-dates = 公演
time-zone-stays = 「{ $performance }」に予約の記録があるため、タイムゾーンは変更できません。変更すると開演の時点がずれてしまいます。
time-zone-lacks-time = 「{ $performance }」に設定されている{ $time }は、{ $zone } では夏時間の切り替えに重なります。先にこの日時を変更してください。
removal-has-bookings = 「{ $performance }」に予約の記録があるため、削除できません。上演しない公演は、中止にしてください。
removal-changed-meanwhile = 影響する範囲が変わったため、削除していません。もう一度ご確認ください。
poster-channel-stays = ポスター用のリンクは公開中のすべての公演に必要なため、名前の変更や削除はできません。
channel-has-bookings = このリンク経由の予約が{ $count }件あるため、削除できません。リンクを無効にすることはできます。
called-off = { $count ->
    [0] 公演を中止しました。
   *[other] 公演を中止し、予約{ $count }件をキャンセルしました。
}
called-off-without-address = メールアドレスのない予約が{ $count }件あります。個別にご連絡ください。
called-off-already = この公演はすでに中止されています。変更やメールの送信は行っていません。
no-provider = このサイトにはStripeのキーが設定されていないため、オンライン決済は使えません。
cancel-fee-without-refund = 払い戻しをしない場合、キャンセル料は設定できません。
call-off-online = 予約{ $count }件分の{ $amount }をStripeから払い戻します。
call-off-by-hand = 予約{ $count }件分の{ $amount }は、窓口での払い戻しが必要です。
attention-title = 要確認
attention-lead = 対応が必要な入金と払い戻しを、古い順に表示しています。
attention-none = 確認が必要なものはありません
attention-none-hint = 失敗した払い戻し、異議申し立て、予約と一致しない入金、窓口での払い戻しがあると、ここに表示されます。
attention-compared = 台帳とStripeの最終照合は{ $time }です。
attention-not-compared = 台帳とStripeの照合はまだ行われていません。照合は1日1回、自動で行われます。
attention-what = 内容
attention-amount = 金額
attention-advice = 対応
attention-booking = 予約 { $reference }
attention-resolve = 対応済みにする
attention-resolved = 対応済みにしました。
attention-resolved-already = すでに対応済みです。
refund-by-hand = 払い戻す
refund-booking = 予約 { $reference } を払い戻す
concern-advice = { $kind ->
    [pay_by_hand] お客様に返金し、その方法を記録してください。
    [refund_failed] 返金が残っている場合は、お客様にご希望を伺い、別の方法で払い戻してください。
    [dispute] Stripeのダッシュボードで状況を確認し、期限までに回答してください。キャンセルしない限り、チケットは有効です。
    [stray_money] Stripeのダッシュボードで確認し、ほかの用途の入金でなければ、そちらで払い戻してください。
    [late_money] 全額を払い戻し、お客様にはメールでお知らせしています。別の座席をご希望の場合があります。
    [outside_refund] 台帳には記録済みです。キャンセルしない限り、チケットは有効です。
   *[difference] Stripeのダッシュボードで調べ、どちらが正しいか確認してください。
}
refunds-title = 払い戻しの状況
refunds-sending = オンラインの払い戻し{ $all }件のうち{ $sent }件をStripeに送信しました。このページを閉じても処理は続きます。
refunds-all-sent = オンラインの払い戻しは、すべてStripeに送信しました。
refunds-none-online = オンラインでの払い戻しはありません。
refunds-unsent = 送信待ち
refunds-under-way = 金融機関・お客様の手続き待ち
refunds-done = 払い戻し済み
refunds-failed = 失敗
refunds-owed = 窓口での払い戻し
refunds-figure = { $name }（{ $count }件）
refunds-nobody-owed = 窓口での払い戻しを待っているお客様はいません。
sell-choose-types = 券種の選択へ進む
sell-code = 割引コード（任意）
sell-review-title = 券種と合計金額
sell-update-total = 合計を再計算
sell-change-seats = 座席を選び直す
sell-for = { $total }で販売する
sell-discount = 割引
sell-fees = 手数料
channels-takings = 売上
channels-awaiting = ほかに支払い待ち{ $count }件
overview-awaiting = 予約済みの座席のうち{ $count }席は支払い待ちです。
dashboard-other = その他
dashboard-paid = 入金済み
dashboard-due = 未収
dashboard-owed = 未払い戻し
dashboard-awaited = ほかに{ $amount }分の注文が支払い待ちです。座席は予約済みに数えますが、売上には含みません。
dashboard-mark-paid = まとめて入金登録
dashboard-sales-report = 売上レポート
ticket-type-has-tickets = 「{ $name }」は販売済みのチケットがあるため、名前の変更や削除はできません。オンライン販売をやめるには、「窓口でのみ販売する」を選んでください。
grid-too-large = 一度に表示できるのは{ $most }回分までです。期間を短くしてください。
no-dates-ticked = 上演する回にチェックを入れてください。
no-dates-chosen = 公演を1つ以上選んでください。
too-many-dates-changed = 一度に変更できるのは{ $most }公演までです。
not-a-date-of-the-show = この演目に、IDが { $id } の公演はありません。
doors-before-start = 開演の{ $minutes }分前
run-differs-from-preview = 確認の後に公演または入力内容が変わったため、何も変更していません。新しい内容を確認して、もう一度確定してください。
date-is-refused = { $time }（{ $hall }）を変更できないため、どの公演も変更していません。{ $reason }
hall-is-taken = { $time }は、{ $hall }にほかの公演があります。
postpone-by-own-page = 延期は、お客様へのお知らせを伴うため、公演の延期のページから行ってください。
postponed-needs-a-date = この公演は延期中です。延期のページで新しい日時を決めると、変更できるようになります。
channel-exists-for-show = この演目には「{ $name }」のリンクがすでにあります。
terms-billing = 開場・ラベル・お知らせ
terms-doors = 開場（開演の何分前）
terms-doors-hint = 空欄の場合は、開場時刻を表示しません。
terms-labels = ラベル
terms-other-labels = その他のラベル
terms-other-labels-hint = 「Aキャスト」のように、1行に1つずつ入力します。
terms-notice = お客様へのお知らせ
terms-notice-hint = 公演日程、ご予約の確認画面、チケット、メールに表示されます。
terms-notice-translations = お知らせの翻訳
terms-give-new-date = 新しい日時を決める
grid-has-changed = チェックを入れた後に、期間または開演時刻が変更されました。チェックを確認して、もう一度お試しください。
grid-all = すべて
grid-none = すべて解除
grid-day = 日付
grid-hint = 上演する回にチェックを入れてください。曜日や時刻のボタンでまとめて選べます。もう一度押すと解除します。
grid-past = 過去の日時
grid-clock-change = 夏時間の切り替え
grid-taken = ホール使用中
grid-taken-by = ホール使用中：{ $title }
no-shows-of-yours = 日程を登録できる担当の演目がありません。管理者にお問い合わせください。
run-pages = この演目のページ
run-change = 全公演をまとめて変更
run-write = 全公演のお客様へお知らせ
run-bookings = この演目の予約
run-links = リンクとポスター
run-change-ticked = 選んだ公演をまとめて変更
run-write-to-ticked = 選んだ公演のお客様へお知らせ
run-totals = 全公演の合計
run-seats = 総席数
run-takings = 売上
run-totals-hint = 中止した公演の座席と、延期中の公演の売れていない座席は含みません。
run-change-title = 「{ $title }」の公演をまとめて変更
run-change-lead = 変更する項目だけを入力してください。ほかの項目は、公演ごとの設定のまま変わりません。
run-nothing-to-change = 変更できる公演がありません
run-only-coming-dates = 開演済み、延期中、中止の公演は、ここでは変更できません。
run-dates-left-out = 選んだうちの{ $count }公演は対象外です。{ run-only-coming-dates }
run-preview = 変更内容を確認する
run-changed = { $count }公演を変更しました。
run-apply = { $count }公演を変更する
run-clear = 「{ $label }」を未設定に戻す
run-as-it-is = 変更しない
run-has-now = 現在の設定：{ $values }
run-standing-and-time = 公開と時刻
run-status = 公開・販売停止
run-status-hint = 公開は下書きの公演に、停止は公開中の公演に、再開は停止中の公演に適用します。それ以外の公演はそのままです。
run-clock = 開演時刻（日付はそのまま）
run-add-labels = 付けるラベル
run-drop-labels = 外すラベル
run-drop-label = 「{ $label }」を外す
run-types-hint = 券種の変更は、その券種がある公演に適用します。ほかの公演にも設けるには、同じ名前で追加してください。
run-remove-type = 券種「{ $name }」を削除する
date-has-another-currency = この公演の通貨は { $currency } のため、金額は公演ごとのページで変更してください。
run-would-change-nothing = 選んだ公演はすでにこの内容のため、変更はありません。
run-not-changed-yet = 変更内容をご確認ください
run-dates-unchanged = ほかの{ $count }公演には変更がありません。
run-new-times-mail = 開演時刻の変更をお知らせするメールを{ $count }通送ります。そのお客様は開演までキャンセルできるようになります。
run-default-spelt-out = 既定で適用されていた値を、この公演の設定として保存します。
only-is-for-a-show = この項目は、演目の公演をまとめて変更する場合にのみ指定できます。
dashboard-new-date = 新しい日時を設定
dashboard-postpone = 延期する
dashboard-transfer = 別の公演に振り替える
dashboard-print-tickets = チケットを一括印刷
channels-of-a-postponed-date = この公演は延期されています。新しい日時が決まるまで、リンク先には延期のお知らせが表示されます。
channels-of-a-secret-show = この演目には公開済みの公演がありません。公開するまで、お客様がリンクを開いてもページは表示されません。
show-links-title = 演目全体のリンクとポスター
show-links-explained = これらのリンクは演目のページにつながり、どの公演の予約も実績に数えます。公演ごとのリンクは、各公演の概要にあります。
show-links-none = チラシやメールマガジン用のリンクを追加してください。リンクごとに、全日程を載せたポスターを印刷できます。
show-links-by-date = 公演別の内訳
show-links-other-shows = ほかの演目
poster-no-dates = この演目には、今後の公演がありません。
poster-of-drafts = 掲載している公演は下書きです。公開するまで、お客様には表示されず、予約もできません。
poster-run = { $from }〜{ $to }
poster-labelled-start = { $clock }（{ $labels }）
draft-is-not-postponed = 下書きの公演は未発表のため延期できません。開演日時を変更してください。
erased-so-not-postponed = { $performance } は、お客様の情報が保存期間を過ぎて消去されているため延期できません。
transfer-needs-another-date = 同じ演目の別の公演を選んでください。
refunds-stay-open = 日程が未定の間は、期限なく払い戻しを受け付けます。空欄にしてください。
refunds-end-too-late = 払い戻しの期限は、新しい開演日時の{ $most }日後までです。
change-news = 誠に申し訳ございませんが、{ $was } に予定しておりました「{ $title }」は、日程を変更させていただきます。
    { $reason }
change-new-date = ご予約（{ $reference }）は、{ $time }（{ $hall }）の公演に変更となりました。チケットとQRコードはそのままご利用いただけます。
change-to-be-announced = 延期後の日程は、決まり次第お知らせいたします。ご予約（{ $reference }）は、延期後の公演にそのまま有効です。
change-to-be-announced-unconfirmed = 延期後の日程は、決まり次第お知らせいたします。
change-unseated-unconfirmed = 振替公演では、ご予約（{ $reference }）と同じお席をご用意できませんでした。お手続きを完了いただいた場合は、窓口で別のお席をご用意いたします。
change-moving = ご予約（{ $reference }）は、振替公演への変更手続き中です。数分後にもう一度ご確認ください。
change-unseated = 振替公演では、ご予約（{ $reference }）と同じお席をご用意できませんでした。ご予約は引き続き有効です。窓口で別のお席をご用意いたしますので、ご希望がございましたらご連絡ください。
change-refund-until = ご都合がつかない場合は、キャンセル条件にかかわらず、{ $until } まで手数料を含む全額を払い戻しいたします。{ $otherwise }
change-refund-is-open = 日程が決まるまでの間は、キャンセル条件にかかわらず、いつでも手数料を含む全額を払い戻しいたします。{ $otherwise }
change-cancel-until = ご都合がつかない場合は、キャンセル条件にかかわらず、{ $until } まで無料でキャンセルいただけます。{ $otherwise }
change-cancel-is-open = 日程が決まるまでの間は、キャンセル条件にかかわらず、いつでも無料でキャンセルいただけます。{ $otherwise }
change-else-kept = お手続きがない場合、ご予約はそのまま継続されます。
change-else-lapses = ご予約はまだ確定していないため、お手続きがない場合は { $time } に無効となります。
change-keep-unconfirmed = このご予約はまだ確定していません。継続するには、{ $time } までにお手続きを完了してください。
change-refund-ended = 全額払い戻しの受付は { $until } に終了しました。
change-cancel-ended = 日程の変更によるキャンセルの受付は { $until } に終了しました。
change-nothing-to-choose = このご予約には、お選びいただく日程変更はありません。
removal-has-allocations = 「{ $performance }」には配券中の座席があるため、削除できません。先に返券の処理を行ってください。
removal-guests = 招待リストの{ $count }名も削除します。メールでのお知らせは行いません。
reschedule-look-again = プレビューの後に入力内容または公演が変更されたため、まだ実行していません。新しいプレビューを確認して、もう一度確定してください。
reschedule-reason-hint = 入力したとおりに、メールと各予約のページに掲載されます。
reschedule-refund-until = 全額払い戻しの期限（任意）
reschedule-refund-until-hint = 空欄の場合は新しい開演日時までです。日程が未定の間は期限がありません。
reschedule-preview = メールと件数を確認する
reschedule-ring-them = メールアドレスのない{ count-bookings }には、お電話でご連絡ください。
reschedule-reach = 対象は{ count-bookings }で、{ $people }にメールを送ります。
reschedule-to-ring = メールアドレスのない{ count-bookings }は、電話連絡の一覧に載ります。
reschedule-unseated = 現時点で同じ座席を用意できないのは{ count-bookings }です。
reschedule-checked-in = 入場済みのチケット（{ count-tickets }）は未入場に戻ります。
reschedule-example = 各言語のお客様お一人に届くメールです。リンクは見本で、開けません。
reschedule-what-happens = 実行する内容
postpone-needs-a-time = 新しい開演日時を入力するか、日程未定を選んでください。
postpone-time-or-none = 日程が未定の場合は、空欄にしてください。
postpone-title = 公演の延期
postpone-button = 延期してメールを送る
postpone-set-title = 延期後の日程の設定
postpone-set-button = 日程を決定してメールを送る
postpone-unannounced = 延期後の日程は未定
postpone-about = 予約の座席とQRコードはそのまま有効です。お客様は、全額の払い戻しを選ぶこともできます。
postpone-new-start = 新しい開演日時
postponed-already = この公演は、すでにそのように設定されています。
postponed-to = 開演日時を { $time } に変更しました。
postponed-for-now = 公演を延期しました（日程未定）。
transfer-date-option = { $time }・{ $hall }・空席{ $free }
transfer-title = 公演の振替
transfer-no-dates = 振替先にできる公演がありません
transfer-date-hint = 振替先は公開済みの公演に限ります。振替が終わるまで一般に販売しない場合は、販売を一時停止するか、発売日時を後にしてください。
transfer-about = 同じ座席が空いている予約は、料金とQRコードはそのままで振替先に移ります。移せない予約はこの公演に残り、一覧に表示されます。お客様は、全額の払い戻しを選ぶこともできます。
transfer-date = 振替先の公演
transfer-button = 振替してメールを送る
transferred-already = この公演は、すでにその公演へ振替済みです。
transfer-has-begun = この公演を { $time } の公演に振り替えます。
transfer-under-way = 予約を振替中です（{ $all }件中{ $done }件）。このページを閉じても続きます。
transfer-is-done = 振替が完了しました。この公演に残っている予約はありません。
transfer-left-some = 振替が完了しました。座席の手配または払い戻しが必要なのは{ count-bookings }です。
transfer-moved = 振替済み
transfer-unseated = 座席未手配
transfer-left = 処理待ち
transfer-allocations-stayed = 次の配券先の座席は移せませんでした。その購入者にはメールが届きません：{ $sellers }。
transfer-unseated-hint = これらの予約は有効なままです。別の座席に移すか払い戻すと、一覧から外れます。
transfer-try-again = 同じ座席でもう一度試す
transfer-elsewhere = 残りを別の公演に振り替える
transfer-open-target = 振替先の公演
transfer-open-calls = 電話連絡の一覧
transfer-summary = 振替先は { $time }（{ $hall }）です。振替済みの予約は、{ $until } まで全額を払い戻せます。
transfer-find-seats = 座席を選ぶ
transfer-none-more = 同じ座席に移せる予約はありませんでした。
transfer-trying-again = 残りの予約をもう一度処理しています。
transfer-some-more = さらに{ count-bookings }を振り替えました。
caller-has-new-date = この予約は、{ $was } の公演から日程が変更されています。
caller-awaits-date = この予約の公演（{ $was }）は延期され、日程は未定です。
caller-is-moving = この予約の公演（{ $was }）は、振替の処理中です。
caller-is-unseated = この予約の公演（{ $was }）は振替になりましたが、同じ座席を用意できませんでした。座席を変更するか、払い戻してください。
caller-refund-until = { $until } まで、全額を払い戻せます。
caller-refund-is-open = 日程が決まるまでの間は、いつでも全額を払い戻せます。
caller-refund-is-closed = 現在は通常のキャンセル条件が適用されます。
caller-has-kept = お客様は予約の継続を選択済みです。
caller-keep = 継続を記録する
caller-refund = 全額を払い戻す
caller-refund-title = この予約を全額払い戻しますか？
caller-cancel-title = この予約をキャンセルしますか？
caller-cancel-until = { $until } まで、無料でキャンセルできます。
caller-cancel-is-open = 日程が決まるまでの間は、いつでも無料でキャンセルできます。
caller-cancels-unpaid = チケット（{ count-tickets }）をキャンセルします。入金がないため、払い戻しはありません。
caller-cancels-and-refunds = チケット（{ count-tickets }）をキャンセルし、{ $refund }を払い戻します。オンライン決済分は自動で返金され、それ以外は窓口で返金します。
transfer-needs-new-deadline = 全額払い戻しの受付は{ $until }に終了しています。残りの予約には新しい期限が必要ですので、あらためて振替を行ってください。
release-changed-meanwhile = この画面を開いた後に、「{ $name }」の解除日時が{ $time }に変更されました。下に表示している日時は、まだ保存されていません。
release-removed-meanwhile = この画面を開いた後に、「{ $name }」の解除日時が取り消されたか、その日時を過ぎました。下に表示している日時は、まだ保存されていません。
reschedule-reason = 理由
standing-lottery = 抽選販売
terms-guests = アカウントなしでのご予約を受け付ける（仮想待合室を使う公演を除く）
terms-handing-on = お連れ様へのチケットの分配を認める
terms-the-guests-box = アカウントなしでのご予約
terms-the-handing-on-box = チケットの分配

## The seat map

map-all-zones = エリア一覧
map-skip-seats = 座席図を読み飛ばす
map-label = 座席図
map-seats-to-choose = { count-seats }から選べます
map-zoom-in = 拡大
map-zoom-out = 縮小
map-fit = 全体
map-pinch = 2本指で拡大できます
map-row = { $zone } { $row }列
map-rows = { $zone } { $front }〜{ $back }列
map-part-of-rows = { $rows } { $first }〜{ $last }番
map-seat-in-row = { $row } { $number }番
live-seats-lost = { $seats }は、たった今ほかの方が確保されました。
live-performance-changed = この公演の内容が変更されました。ページを再読み込みして、最新の状態をご確認ください。
live-find-nearest = 近くの空席を探す
dismiss = 閉じる
bar-choose-seats = 座席図からお選びください
bar-choose-places = 枚数をお選びください
bar-chosen-seats = 選択中の座席
bar-remove-seat = { $seat }の選択を解除
legend-unpriced = 発売前
legend-categories = 席種
legend-key = 凡例

## Mail

mail-greeting = { $name } 様
mail-calendar-file = ご予約.ics
mail-ticket-file = チケット-{ $number }.png
mail-fact = { $label }：{ $value }
mail-link = ▼{ $label }
mail-ticket = チケット（{ $seat }）
mail-qr-code = QRコード
mail-confirm-subject = メールアドレスご確認のお願い
mail-confirm-welcome = 下記のリンクから、メールアドレスの確認をお願いいたします。リンクの有効期間は1週間です。
mail-confirm-link = メールアドレスを確認する
mail-confirm-not-you = お心当たりのない場合は、お手数ですがこのメールを破棄してください。
mail-reset-subject = パスワード再設定のご案内
mail-reset-news = 下記のリンクから、新しいパスワードを設定できます。リンクは1時間以内に1回だけご利用いただけます。
mail-reset-link = 新しいパスワードを設定する
mail-reset-not-you = お心当たりのない場合は、このメールを破棄してください。パスワードは変更されません。
mail-invitation-subject = { $site } スタッフ登録のご案内
mail-invitation-news = { $site } のスタッフ（{ $role }）として招待されました。
choose-password = パスワードの設定
mail-invitation-terms = リンクは1週間以内に1回だけご利用いただけます。以前のパスワードをお持ちの場合、そのパスワードは使えなくなっています。
mail-offer-subject = 【お席をご用意しました】{ $performance }
mail-offer-news = キャンセル待ちの順番がまいりました。下記のお席を { $until } までお取り置きしております。
mail-offer-paused = キャンセル待ちの順番がまいりました。ただいま販売を停止しているため、下記のお席は販売再開の{ $minutes }分後までお取り置きいたします。
mail-offer-link = 内容を確認して予約する
mail-offer-lapses = 期限までにご予約いただけない場合は、次にお待ちのお客様へご案内いたします。
mail-waiting-subject = 【キャンセル待ち終了】{ $performance }
mail-waiting-cancelled = 誠に申し訳ございませんが、{ $performance } の公演は中止となりました。
    { $reason }
mail-waiting-closed = 誠に申し訳ございませんが、{ $performance } のご予約受付は終了いたしました。
mail-waiting-over = お席をご用意できないため、キャンセル待ちを終了とさせていただきます。
mail-waiting-resumes = 現在はお席をご用意できません。この公演の新しい日程が決まりましたら、同じ順番でキャンセル待ちを再開いたします。
mail-whats-on = ほかの公演を見る
mail-new-time-subject = 【開演日時の変更】{ $performance }
mail-new-time-news = 「{ $title }」の開演日時が変更になりました。お席とチケットはそのままご利用いただけます。
mail-time-was = 変更前
mail-time-is = 変更後
mail-called-off-subject = 【公演中止のお知らせ】{ $performance }
mail-called-off-news = 誠に申し訳ございませんが、{ $time } の「{ $title }」は公演中止となりました。
    { $reason }
mail-cancelled = キャンセル済み
mail-called-off-nothing-to-do = お支払いやお手続きの必要はございません。
mail-seat-removed = 座席がなくなったため、仮押さえを解除いたしました
mail-plan-subject = お席の変更についてのお知らせ
mail-plan-news = ホールの座席図の変更に伴い、お客様のお席に下記の変更がございます。ご都合に合わない場合は、お手数ですが窓口までご連絡ください。
mail-ordinary-seat = 通常の座席
mail-seat-change = { $from } → { $to }
mail-seat-of = { $performance } { $place }
mail-booked-subject = 【ご予約完了】{ $performance }
mail-booked-news = ご予約ありがとうございます。下記の内容で承りました。料金は当日、受付にてお支払いください。
mail-moved-subject = 【ご予約内容の変更】{ $performance }
mail-moved-news = 窓口にてチケットを変更いたしました。QRコードはそのままお使いいただけます。変更後のご予約内容は下記のとおりです。
mail-since-cancelled = 下記のご予約を承りましたが、その後キャンセルされています。
mail-booking-cancelled-subject = 【ご予約のキャンセル】{ $performance }
mail-tickets-cancelled-subject = 【チケットの一部キャンセル】{ $performance }
mail-nothing-left = このご予約はすべてキャンセルとなりました。お支払いの必要はございません。
mail-seats-left = 残りの{ count-seats }は、引き続きご予約を承っております。
mail-tickets-cancelled-news = 下記のチケットをキャンセルいたしました。これらのチケットではご入場いただけません。
mail-show = 演目
mail-when = 日時
mail-where = 会場
mail-cancelling-over = オンラインでのキャンセル受付は終了しております。
mail-cancel-until = キャンセルは { $time } まで承ります。
mail-cancel-at-desk = 変更・キャンセルをご希望の場合は、窓口までご連絡ください。
mail-marked-seat = { $place }（{ $mark }）
mail-to-pay = 当日のお支払い金額
mail-show-at-door = ご来場の際は、受付でこのメールをご提示ください。QRコード1つにつき1名様がご入場いただけます。
mail-tickets-link = チケットを表示する
mail-address-changed-subject = メールアドレス変更のお知らせ
mail-address-changed-news = ご登録のメールアドレスが変更されました。このアドレスにお送りしたリンクとQRコードは、ご利用いただけなくなりました。
mail-address-changed-not-you = お心当たりのない場合は、第三者にパスワードを知られているおそれがあります。お手数ですが窓口までご連絡ください。
mail-message-about = このメールは、次のご予約をお持ちのお客様にお送りしています。
mail-waiting-postponed = 誠に申し訳ございませんが、{ $time } の「{ $title }」は延期となりました。
mail-new-date-subject = 【延期後の日程】{ $performance }
mail-transferred-subject = 【振替公演のご案内】{ $performance }
mail-postponed-subject = 【公演延期】{ $title } { $was }
mail-choice-link = ご予約の継続・払い戻しを選ぶ
mail-choice-link-unpaid = ご予約の継続・キャンセルを選ぶ
mail-provisional-subject = 【仮予約のご案内】{ $performance }
mail-provisional-news = お申し込みありがとうございます。下記の内容で、団体の仮予約を承りました。
mail-provisional-until = 仮予約の期限は{ $until }です。期限までに窓口へ確定のご連絡、または全額のご入金がない場合は、お席のお取り置きを終了いたします。チケットは、ご予約の確定後にお送りいたします。
mail-provisional-reminder-subject = 【仮予約の期限が近づいています】{ $performance }
mail-provisional-reminder-news = 下記の団体のご予約は、仮予約のままとなっております。ご予約を確定されるかどうか、窓口までご連絡ください。
mail-provisional-lapsed-subject = 【仮予約の期限切れ】{ $performance }
mail-provisional-lapsed-news = 期限までに確定のご連絡がなかったため、下記の仮予約のお取り置きを終了いたしました。引き続きご来場をご希望の場合は、窓口までご連絡ください。
mail-group-changed-subject = 【団体予約の内容変更】{ $performance }
mail-group-changed-news = 窓口にて団体のご予約を変更いたしました。変更後の内容は下記のとおりです。
mail-guest-subject = 【ご招待】{ $performance }
mail-guest-how = { $count ->
    [1] 1名様
   *[other] { $count }名様まで
}ご招待いたします。下記のリンクから、ご出欠をお知らせください。チケットは、お席が決まり次第メールでお送りいたします。
mail-guest-link = ご出欠を回答する
mail-invitation-seated-news = ご招待のお席をご用意しました。ご来場を心よりお待ちしております。
mail-group-confirmed-news = ご予約ありがとうございます。下記の内容で、団体のご予約が確定いたしました。
mail-greeting-nameless = お客様
mail-provisional-awaits-date = この仮予約は、日程が決まるまでは期限切れになりません。チケットはご予約の確定後にお送りします。
mail-handed-subject = チケットが届いています：{ $performance }
mail-handed-news = { $buyer }様からチケットが分配されました。リンクを開き、受付でQRコードをご提示ください。
mail-handed-link = チケットを表示する
mail-ticket-is-handed-on = { $place }のチケットは{ $name }様に分配済みです。QRコードは、お渡ししたリンクに表示されます。
mail-coming-subject = 【ご来場のご案内】{ $performance }
mail-coming-news = ご予約の公演が近づいてまいりましたので、あらためてご案内いたします。ご来場を心よりお待ちしております。

## Unreserved areas

area-capacity-range = { $area }の定員は1〜{ $most }人で入力してください。
area-named-twice = 「{ $area }」という自由席エリアが2つあります。別々の名前を付けてください。
area-is-a-zone-of-seats = 「{ $area }」には指定席があるため、自由席を含めることはできません。自由席エリアには別の名前を付けてください。
area-places-are-alike = 自由席エリア「{ $area }」の席種は1つだけで、属性は付けられません。異なる場合は別のエリアを作成してください。
area-unknown = このホールに「{ $area }」という自由席エリアはありません。
area-is-too-small = { $area }の定員は{ $count }人です。
area-is-in-use = { $area }は、今後のいずれかの公演で{ $count }枚分が販売済み・仮押さえ中・席止め中・配券中のため、定員をこれより少なくできません。先にキャンセルまたは解除してください。
seat-list-unreserved = 自由席
areas-title = 自由席
areas-entry-order = 整理番号は、ご予約の順にお付けします。
area-count = { $area }の枚数
area-left = 残り{ $count }枚
area-none-left = 残席なし
area-capacity = 定員{ $count }名
area-out-of = { $count }枚のうち
area-blocked = （席止め{ $count }枚）
area-choose-fewer = { $area }で選べるのは{ $most }枚までです。
area-select-whole = { $area }の全体（{ $category }・定員{ $count }名）
ticket-entry-number = 整理番号
unreserved-hall = 自由席のホールを作成
unreserved-hall-lead = 座席を指定せず、整理番号付きのチケットを販売します。エリアは後から追加できます。
area-usual-name = 自由席
area-name = エリア名
area-capacity-label = 定員
area-capacity-hint = 1〜{ $most }名で入力してください。
area-category-hint = 新しいエリアで空欄の場合は、エリア名が席種になります。
areas-how = 新しい名前で保存するとエリアを追加し、既存の名前で保存するとそのエリアを変更します。削除するには、ホールのページでエリアを選択してください。
area-save = エリアを保存
api-seat-or-area = チケットごとに seat_id と area のどちらか一方を指定してください。

## Webhooks

webhooks = 外部通知
webhooks-lead = ご注文・お支払い・入場を、外部のシステムにその都度通知します。
webhooks-none = 通知先はまだありません
webhooks-none-hint = 連携するシステムが指定するURLを追加してください。
webhook-new = 新しい通知先
webhook-url = 通知先のURL
webhook-events = 通知する内容
webhook-add = 通知先を追加
webhook-added = 追加しました。署名用のシークレットを、受信側のシステムに設定してください。
webhook-event = { $event ->
    [order-created] 注文の受付
    [order-confirmed] 注文の確定
    [order-changed] チケットや予約内容の変更
    [order-cancelled] 注文のキャンセル
    [order-expired] 注文の期限切れ
    [payment-received] 入金
    [payment-undone] 入金の取り消し
    [payment-refunded] 払い戻し
    [payment-refund_undone] 払い戻しの取り消し
    [ticket-checked_in] 入場
   *[ticket-check_in_undone] 入場の取り消し
}
webhook-all-sent = 未送信なし
webhook-waiting = 送信待ち { $count }件
webhook-given-up = 送信失敗 { $count }件
webhook-deliveries = 送信履歴
webhook-secret = 署名用のシークレットを表示
webhook-retry = 今すぐ再送する
webhook-retrying = { $count }件を再送しています。
webhook-nothing-to-retry = すべて送信済みです。
webhook-remove = この通知先を削除する
webhook-remove-warning = 送信履歴も見られなくなります。未送信の{ $count }件は送信しません。
webhook-remove-now = 削除する
webhook-removed = 通知先を削除しました。
webhook-nothing-yet = まだ送信していません
webhook-nothing-yet-hint = 送信した通知は、30日間ここに表示します。
delivery-time = 日時
delivery-event = 内容
delivery-arrived = 送信済み
delivery-due = { $time }に送信予定
delivery-given-up = 送信失敗
delivery-attempt = { $number }回目：{ $answer }
delivery-answered = 応答コード { $status }
delivery-unanswered = { $cause ->
    [private] 内部ネットワークのアドレスです
    [timeout] 時間内に応答がありません
   *[connection] 接続できません
}
webhook-not-a-url = https:// で始まるURLを入力してください。
webhook-needs-https = 通知にはお客様のお名前とメールアドレスが含まれるため、https:// のURLを入力してください。
webhook-is-private = 内部ネットワークのアドレスには通知できません。許可するには、サーバーの管理者が ZASEKI_WEBHOOKS_ALLOW_PRIVATE を設定してください。
webhook-exists = このURLはすでに追加されています。
too-many-webhooks = 通知先は{ $most }件までです。
webhook-choose-events = 通知する内容を、次の中から1つ以上選んでください：{ $events }

## Handing a ticket on

hand-on = チケットを分配する
hand-on-manage = リンクの確認・分配の取り消し
hand-on-link-for = { $label }：{ $place }
hand-on-name = お渡しする方のお名前
hand-on-name-hint = 受付での確認に使います。100文字まで入力できます。
hand-on-email = お渡しする方のメールアドレス（任意）
hand-on-email-hint = チケットのリンクをメールでお送りします。ご自身でリンクを伝える場合は、空欄にしてください。
hand-on-what-follows = お手元のQRコードは無効になり、お渡しする方に新しいQRコードが発行されます。ご予約者は変わらず、変更のお知らせや払い戻しはお客様にお届けします。入場前であれば、分配を取り消せます。
hand-on-still-due = このご予約は{ $due }が未精算です。お渡しした方が先に来場された場合、受付でお支払いをお願いすることがあります。
hand-on-button = このチケットを分配する
hand-on-is-done = { $name }様に分配しました。これまでのQRコードでは入場できません。
hand-on-was-mailed = { $email } にチケットをお送りします。届かない場合は、分配を取り消してから、もう一度分配してください。
hand-on-pass-the-link = このリンクを、お渡しする方だけにお送りください。最初に受け取りの操作をした方のチケットになります。
hand-on-friends-link = お渡しするリンク
hand-on-take-back = 分配を取り消す
hand-on-take-back-hint = 分配の取り消しやキャンセルをすると、お渡しした方のQRコードは無効になります。取り消しや公演の変更はお渡しした方にはメールされませんので、お客様からお伝えください。
hand-on-is-taken-back = 分配を取り消しました。このページの新しいQRコードをご提示ください。メールなどに記載の以前のQRコードでは入場できません。
hand-on-has-no-friend = このチケットは分配されていません。
hand-on-has-friend = このチケットは、すでに{ $name }様に分配されています。
hand-on-was-taken-back = このチケットの分配は、すでに取り消されています。
hand-on-was-accepted = チケットは受け取り済みです。お渡しした方がチケットを開けない場合は、分配を取り消してから、もう一度分配してください。
hand-on-forbidden = このチケットは、主催者の意向により分配できません。
hand-on-unconfirmed = チケットは、ご予約の確定後に分配できます。
hand-on-is-over = この公演は終了しました。
hand-on-too-often = 1枚のチケットを分配できるのは{ $most }回までです。
hand-on-mail-unconfirmed = メールでお送りするには、お客様のメールアドレスの確認が必要です。空欄にして、ご自身でリンクを伝えることもできます。
hand-on-too-many-mails = メールでお送りできるのは、24時間にお一人様{ $from }枚、同じ宛先に{ $to }枚までです。空欄にして、ご自身でリンクをお伝えください。
handed-title = お受け取りのチケット
handed-taken-back = { $buyer }様からの分配は取り消されました。このリンクでは入場できません。
handed-cancelled = このチケットはキャンセルされました。ご予約者の{ $buyer }様にご確認ください。
handed-postponed = この公演は延期になりました。新しい日程が決まりましたら、このページに表示されます。
handed-look-again = 変更のお知らせは、ご予約者にお送りします。チケットのページには常に最新の日時と座席が表示されますので、ご来場前にもう一度ご確認ください。
handed-no-resale = 分配は、ご家族やご友人にチケットをお渡しするためのものです。主催者が転売に同意するものではありません。
handed-accept = このチケットを受け取る
handed-accept-hint = 当日お持ちになるスマートフォンでお受け取りください。受け取るとQRコードが表示され、ほかの方はこのリンクを使えなくなります。
handed-accepted-elsewhere = このチケットは、別のブラウザーまたはアプリで受け取り済みです。そちらでこのリンクを開くか、{ $buyer }様に分配のやり直しをご依頼ください。
handed-is-accepted = チケットを受け取りました。このページをブックマークし、URLはほかの方に教えないでください。
handed-was-accepted = このチケットは、すでに受け取り済みです。
ticket-handed-to = { $name }様に分配済み
ticket-holder-from = { $name }（{ $buyer }から分配）
ticket-friend-and-buyer = ご来場者：{ $name } · ご購入者：{ $buyer }

## The hall editor

taken-seats-keep-numbers = 販売済み・仮押さえ中・配券中の座席は、エリア・列・番号を変更できず、その番号をほかの座席に付けることもできません：{ $places }。変更を元に戻すか、先に空席にしてください。
editor-too-many-seats = 座席図エディターで扱えるのは{ $max }席までです。それより大きいホールは、ホールのページで変更するか、ファイルから差し替えてください。
draw-a-hall = 座席図を描く
editor-open = エディターで編集
editor-title = 座席図エディター
editor-needs-script = エディターには JavaScript が必要です。使えない場合は、「列数と席数からホールを作成」かファイルの取り込みで登録し、ホールのページで変更してください。
editor-overtaken = 編集を始めたあとに、ほかの方がこの座席図を保存しました。このまま保存すると、その方の変更は取り消されます。
editor-renumbered-meanwhile = 編集を始めたあとに座席番号が変更されたため、この座席図は保存できません。ページを開き直して「破棄する」を押してください。
editor-renumbers = うち{ count-seats }の番号が変わります。席止めと演目ごとの席割は、そのまま引き継がれます。
editor-save-plan = 座席図を保存
editor-save-over = 上書きして保存
editor-undo = 元に戻す
editor-redo = やり直す
editor-check-and-save = 確認して保存
editor-go-on = 編集を続ける
editor-no-answer = 応答がありませんでした。編集内容は残っていますので、もう一度お試しください。
editor-restored = 保存されていない前回の編集内容を表示しています。
editor-restored-but-stale = 保存されていない前回の編集内容を表示しています。その後、ホールの座席図は変更されています。
editor-discard = 破棄する
editor-add = 追加
editor-arrange = 配置
editor-number = 番号
editor-paint = 席種・属性
editor-trace = 下絵
editor-new-zone = 変更後のエリア名
editor-set-zone = エリアを設定
editor-front-label = 先頭の列名
editor-label-rows = 列名を付ける
editor-new-numbering = 番号の向き
editor-first-number = 最初の番号
editor-renumber = 番号を付ける
editor-number-hint = 選択中の座席を変更します。点の付いた座席は販売済みのため、エリア・列・番号を変更できません。
editor-new-category = ほかの席種
editor-colour = 色
editor-picture = 下絵にする画像
editor-picture-hint = { $max }MBまでの JPEG、PNG、WebP が使えます。画像はこの画面に表示するだけで、保存されません。座席の間隔が座席図と合うように、大きさを調整してください。
editor-picture-unreadable = { $max }MBまでの JPEG、PNG、WebP の画像をお選びください。
editor-size = 大きさ
editor-across = 左右の位置
editor-down = 上下の位置
editor-opacity = 濃さ
editor-remove-picture = 下絵を外す
editor-tool = ドラッグの操作
editor-selects = 選択・移動
editor-draws = 列を描く
editor-pans = 表示を動かす
editor-moves-picture = 下絵を動かす
editor-grain = 選択の単位
editor-by-seat = 座席
editor-by-row = 列
editor-by-zone = エリア
editor-select-all = すべて選択
editor-select-none = 選択を解除
editor-keys = 座席図では、矢印キーで座席をたどり、スペースキーで選択します。Shift＋矢印で続けて選択、Alt＋矢印で選択中の座席を移動します。Deleteキーで削除、Escキーで選択解除、Ctrl+A ですべて選択、Ctrl+D で複製、Ctrl+Z で元に戻す、Ctrl+Shift+Z でやり直し、＋と−で拡大・縮小ができます。
editor-total = 全{ $seats }席
editor-selected-count = { $seats }席を選択中
editor-shape = 図形
editor-is-selected = 選択中
editor-first-row = 最前列の列名
editor-add-hint = 列名は「A」「1」「い」などから順に付き、空欄ならエリアの続きになります。通路は左から何席目の隣かを入力します（例：5、15）。カーブは0で直線、最大は120です。ドラッグで描く列にもこの設定が使われます。全体で{ $max }席までです。
editor-add-rows = 列を追加
editor-text = 文字（出入口など）
editor-add-box = 枠付きで追加
editor-add-words = 文字だけ追加
editor-step = 1回に動かす幅
editor-step-seat = 1席分
editor-step-half = 半席分
editor-step-fine = 微調整
editor-left = 左へ
editor-right = 右へ
editor-forward = 上へ
editor-backward = 下へ
editor-turn-left = 左に回す
editor-turn-right = 右に回す
editor-curve-more = カーブを強く
editor-curve-less = カーブを弱く
editor-wider = 左右に広げる
editor-narrower = 左右に詰める
editor-deeper = 前後に広げる
editor-shallower = 前後に詰める
editor-open-aisle = 左隣に通路
editor-copy-behind = 後方に複製
editor-copy-across = 反対側に複製
editor-delete = 削除
editor-unnamed = 先に名前を入力してください。
editor-sold-seat-stays = { $place }は販売済みです。位置は動かせますが、削除や番号の変更はできません。
editor-seat-twice = { $place }が重複します。別の列名か番号を指定してください。
editor-no-series = 複数の列には、「A」「1」「い」のように順に数えられる列名を指定してください。
editor-area-stays = 自由席エリアは、ここでは移動だけができます。変更や削除は、ホールのページで行ってください。
editor-not-a-number = 「{ $text }」は使えません。0から65,535までの整数を入力してください。

## Lotteries

tab-lottery = 抽選
lottery-tab-title = 抽選：{ $performance }
lottery-page-title = 抽選販売：{ $title }
lottery-results-title = 抽選結果：{ $title }
lottery-see = 抽選のページへ
lottery-back = 抽選のページに戻る
lottery-back-to-show = 演目のページに戻る
lottery-stage = { $stage ->
    [open] 受付中
    [closing] 締切処理中
    [closed] 抽選待ち
    [seating] 配席中
    [drawn] 抽選済み
    [called_off] 抽選中止
   *[ended] 終了
}
lottery-stage-news = { $stage ->
    [drawn] 抽選を行いました。お申し込みの方は「ご予約一覧」で結果をご確認いただけます。
    [ended] この抽選は終了しました。残席は各公演のページをご覧ください。
    [called_off] この抽選は中止となりました。
   *[closed] 受付は終了しました。結果は、お申し込みの方全員にメールでお知らせします。
}
lottery-standing = { $standing ->
    [won] 当選
    [accepted] 当選・手続き済み
    [released] 当選・取り消し
    [waiting] 繰り上げ待ち
    [lost] 落選
    [called_off] 抽選中止
   *[entered] 申込済み
}
lottery-news = { $standing ->
    [won] ご当選おめでとうございます。期限までにお手続きをお願いします。
    [accepted] ご当選のお席は、ご予約が確定しています。
    [released] ご当選のお席は、キャンセルまたは期限切れにより取り消しとなりました。
    [waiting] 抽選の結果、誠に残念ながらお席をご用意できませんでした。当選された方のお席に空きが出た場合は抽選順に繰り上げ、メールでお知らせします。
    [lost] 抽選の結果、誠に残念ながらお席をご用意できませんでした。お申し込みありがとうございました。
    [called_off] 誠に申し訳ございません。この抽選は中止となりました。お支払いは不要です。
   *[entered] お申し込みを受け付けています。結果はメールでお知らせします。
}
lottery-closes = 受付締切
lottery-time-to-pay = お手続きの期限
lottery-hours = 当選から{ $hours }時間
lottery-randomness = シードの決め方
lottery-randomness-unstated = 記載なし
lottery-list = 申込一覧
lottery-download-list = 一覧をダウンロード（{ $count }件）
lottery-hash = 一覧のハッシュ値
lottery-seed = シード
lottery-drawn-at = 抽選日時
lottery-dates = 対象公演
lottery-date-in-hall = 公演{ $number }・{ $hall }
lottery-how = 抽選の方法
lottery-how-it-works = 先着順ではありません。締切時に、お名前を含まない受付番号の一覧を公開し、その後、下記の方法でシード（抽選のもとになる値）を決めます。一覧とシードから抽選順が決まり、その順に、連席をご用意できる最も上位のご希望でお席をお取りします。
lottery-check = 抽選を検証する
lottery-check-how = 抽選順はどなたでも再現できます。申込ごとに、一覧のハッシュ値、シード、受付番号を半角スラッシュでつないだ文字列の SHA-256 を求め、小さい順に並べます。
lottery-results = 抽選結果の一覧
lottery-result = 結果
lottery-number = 受付番号
lottery-place = 抽選順
lottery-count = 枚数
lottery-wishes = 枚数とご希望
lottery-rank = 第{ $rank }希望
lottery-choice = { $time }・{ $category }
lottery-choice-of-any = { $time }・席種おまかせ
lottery-choice-at-price = { $choice }・{ $price }
lottery-choice-is-gone = 取り下げられた公演
lottery-no-choice = 希望なし
lottery-entry-terms = ご当選は、ご希望のうちいずれか1つです。お申し込みは無料で、表示は手数料込みの1枚あたりの料金です。{ $time }まで変更・取り消しができます。車いす席をご希望の方は窓口へご相談ください。
lottery-order-fee = このほか、ご予約1件につき手数料{ $fee }がかかります。
lottery-sign-in = ログインして申し込む
lottery-enter = 抽選に申し込む
lottery-entered = お申し込みを受け付けました。受付番号は{ $number }です。
lottery-your-entry = お申し込み内容
lottery-change-entry = 申込内容を変更する
lottery-withdraw = 申し込みを取り消す
lottery-withdrawn = お申し込みを取り消しました。
lottery-had-no-entry = この抽選へのお申し込みはありません。
lottery-see-seats = お席を確認する
my-bookings-lotteries = 抽選のお申し込み
lottery-entry-in-brief = 受付番号 { $number }・{ count-seats }・締切 { $time }
lottery-is-closed = この抽選は、受付と変更を終了しています。
lottery-is-full = この抽選は、お申し込みが上限の{ $most }件に達しました。
lottery-already-entered = この抽選にはお申し込み済みです。締切までは内容を変更できます。
lottery-bad-choices = ご希望は1件から{ $most }件までお選びください。
lottery-category-or-choices = 席種と希望の一覧は、どちらか一方だけを指定してください。
lottery-choice-twice = 「{ $choice }」が重複しています。
lottery-lacks-date = その公演は、この抽選の対象ではありません。
lottery-party-too-large = 「{ $choice }」には、{ count-seats }続きのお席がありません。
lottery-date-is-off = { $performance }は、現在販売していません。
win-pay-by = 料金は{ $due }です。{ $until }までにお手続きください。期限を過ぎると、お席は次の方に繰り上がります。
win-accept-by = { $until }までにご予約を確定してください。期限を過ぎると、お席は次の方に繰り上がります。
win-tickets-follow = チケットは、お手続きの完了後すぐに発行します。
win-awaits-answer = { count-seats }・抽選でご当選
win-accept = このお席で予約を確定する
win-accept-and-pay-later = 予約を確定する（当日精算 { $due }）
win-accepted = ご予約が確定しました。
win-decline = 当選を辞退する
win-has-lapsed = 期限までにお手続きがなかったため、ご当選は取り消しとなりました。お支払いは不要です。
mail-lottery-entered-subject = 【抽選申込受付】{ $title }
mail-lottery-entered-news = 下記の内容で抽選のお申し込みを受け付けました。結果はメールでお知らせします。{ $time }まで変更・取り消しができます。
mail-lottery-won-subject = 【ご当選】{ $performance }
mail-lottery-won-news = 抽選の結果、受付番号{ $number }のお申し込みがご当選となり、下記のお席をご用意しました。
mail-lottery-lost-subject = 【抽選結果のお知らせ】{ $title }
mail-lottery-link = 抽選のページを開く
mail-win-reminder-subject = 【お手続きのお願い】{ $performance }
mail-win-reminder-news = ご当選のお席のお手続きが、まだ確認できておりません。行き違いでお手続き済みの場合は、ご容赦ください。
mail-win-lapsed-subject = 【お手続き期限切れ】{ $performance }
lottery-open = 抽選の受付を始める
lottery-open-hint = 抽選が終わるまで、対象公演のオンライン販売は止まります。空席はすべて抽選の対象になるため、残したい座席は席止めしてください。窓口では引き続き販売できます。
lottery-opened = 抽選の受付を始めました。
lottery-other-dates = 同じ抽選に含める公演
lottery-randomness-hint = シードは、抽選順を決めるもとになる数字です。締切後の宝くじの当せん番号など、締切まで誰にも分からず、あとで公表される数字を指定します。300文字まで。
lottery-hours-to-pay = お手続きの期限（時間）
lottery-hours-hint = 当選した時点から数えます。1から{ $most }まで。
lottery-bad-hours = 1から{ $most }までの時間数を入力してください。
lottery-closing-is-past = { $time }は過去の日時です。
lottery-closing-is-late = 受付締切は、{ $performance }の販売終了（{ $time }）より前にしてください。
lottery-too-many-dates = 1つの抽選に含められるのは{ $most }公演までです。
lottery-date-of-another-show = 抽選に含められるのは、同じ演目の公演だけです。
lottery-has-date = { $performance }は、すでに抽選の対象です。
lottery-bars-removal = { $performance }は、お申し込みのある抽選の対象です。先に抽選を終了するか、公演を中止してください。
lottery-in-brief = 締切 { $time }・申込{ $count }件
lottery-tally = { $entries }件・{ count-seats }
lottery-see-booking = ご予約を開く
lottery-change-terms = 条件を変更する
lottery-next-step = { $stage ->
    [open] 締切になると自動で受付を終了し、申込一覧を公開します。
    [closing] 締切を過ぎました。申込一覧を確定しています。
    [closed] 申込一覧を公開しました。シードが決まったら抽選してください。
    [seating] 当選者に座席を割り当てています。
    [drawn] 期限切れや辞退の座席は、抽選順に繰り上げます。手続き待ちの当選者がいなくなるか、一般発売の日時になると、自動で終了します。
   *[ended] 対象公演は一般販売に戻っています。
}
lottery-close = 受付を締め切る
lottery-close-warning = 予定の締切は{ $time }です。いま{ $count }件の申込一覧を確定し、公開します。受付の再開はできません。
lottery-closed = 受付を締め切り、申込一覧を公開しました。
lottery-draw = 抽選する
lottery-draw-warning = { $count }件を抽選して当選者に座席を割り当て、全員にメールを送ります。やり直しはできません。告知したシードの決め方：{ $source }
lottery-seed-hint = 抽選順を決めるもとになる数字です。公表されたとおりに入力してください。200文字まで。
lottery-seed-again = シード（確認用）
lottery-seeds-differ = 2つのシードが一致しないため、抽選していません。
lottery-drawn = 抽選しました。
lottery-is-open = 先に受付を締め切ってください。申込一覧は抽選の前に公開する必要があります。
lottery-already-drawn = この抽選は実施済みです。
lottery-was-called-off = この抽選は中止されています。
lottery-date-is-paused = { $performance }の販売が一時停止中です。再開するまで、抽選と繰り上げは行われません。
lottery-has-no-date = 販売できる対象公演がないため、抽選できません。
lottery-end = 抽選を終了する
lottery-end-warning = 繰り上げを終了し、対象公演を一般販売に戻します。当選者の座席と期限は変わりません。
lottery-end-while-seating = まだ配席の途中です。順番が来ていない方は全員落選となり、メールでお知らせします。対象公演は一般販売に戻ります。
lottery-call-off = 抽選を中止する
lottery-call-off-warning = 抽選を行わずに終了し、お申し込みの{ count-people }にメールでお知らせします。対象公演は一般販売に戻ります。
lottery-ended = 抽選を終了しました。
lottery-had-ended = この抽選はすでに終了しています。
audit-opened-lottery = 抽選の受付を開始
audit-changed-lottery = 抽選の条件を変更
audit-closed-lottery = 抽選の受付を締切
audit-closed-lottery-by-itself = 抽選の受付を自動で締切
audit-drew-lottery = 抽選を実施
audit-ended-lottery = 抽選を終了
audit-ended-lottery-by-itself = 抽選を自動で終了
audit-field-entries = 申込件数
audit-field-hash = ハッシュ値
audit-field-hours-to-pay = お手続きの期限（時間）
audit-field-randomness = シードの決め方
audit-field-seed = シード

## The storefront

bad-site-colour = 色は「#9e1b32」のように、16進数6桁で指定してください。
settings-colour = サイトのテーマカラー
settings-colour-hint = ボタン、リンク、メールに使います。文字が読みにくくなる色は、明るさを自動で調整します。初期設定は { $usual } です。
settings-the-colour = テーマカラー
site-logo = ロゴ
site-logo-lead = サイト名の横に、明るい背景で表示します。正方形のロゴは、ブラウザーのタブのアイコンにもなります。
show-picture = メイン画像
show-picture-lead = 公演一覧、演目のページ、共有されたリンクに表示します。横長（3:2）の画像は枠いっぱいに、縦長のチラシは切り取らずに表示します。
picture-of = 「{ $title }」のメイン画像
picture-file = 画像ファイル
picture-limits = JPEG、PNG、WebP 形式で、{ $megabytes } MB・{ $megapixels }メガピクセルまで。撮影場所などの情報は取り除きます。
picture-upload = アップロード
picture-in-use = 現在の画像
picture-remove = 画像を削除
picture-removed = 画像を削除しました。
picture-unreadable = 画像として読み込めませんでした。JPEG、PNG、WebP のいずれかの形式で保存し直してください。
picture-too-many-pixels = この画像は{ $width }×{ $height }ピクセルで、上限の{ $most }メガピクセルを超えています。縮小してからアップロードしてください。
picture-needs-memory = この画像は、展開すると上限の{ $most } MB を超えます。縮小するか、各色8ビットで保存し直してください。
audit-picture = { $width }×{ $height }（{ $mark }）
audit-field-cast = 出演・スタッフ
audit-field-colour = テーマカラー
audit-field-logo = ロゴ
audit-field-picture = メイン画像
audit-field-running-time = 上演時間のご案内
cast-too-long = 出演・スタッフは{ $most }文字以内で入力してください。
running-time-too-long = 上演時間のご案内は{ $most }文字以内で入力してください。
show-about = 作品紹介
show-cast = 出演・スタッフ
show-cast-hint = 1行に1件ずつ、お名前だけ、または「役名：お名前」の形で入力します。出演者を先に書き、1行あけて作者やスタッフを続けてください。2,000文字まで。
show-running-time = 上演時間
show-running-time-field = 上演時間のご案内
show-running-time-hint = 例：約2時間（休憩1回を含む）。100文字まで。
show-the-cast = 出演・スタッフ
show-the-running-time = 上演時間のご案内
show-translated-cast = 出演・スタッフの翻訳
show-translated-running-time = 上演時間のご案内の翻訳
show-fact-run = 公演期間
show-fact-hall = 会場
show-fact-price = 料金
show-dates-in-detail = 各公演の詳細
show-see-the-lottery = 抽選のご案内
show-book-with-a-code = 先行コードで予約
calendar-month = { $year }年{ month }
calendar-legend = 記号の説明
calendar-plenty = 空席あり
calendar-few = 残りわずか（{ $plenty }席未満）
calendar-soon = 発売前
calendar-wheelchair = 車いす
calendar-lottery = 抽選
calendar-paused = 停止中
calendar-closed = 終了
calendar-postponed = 延期
calendar-presale = 先行
calendar-cancelled = 中止
embed-title = 公式サイトへの埋め込み
embed-hint = このコードを貼り付けると、最新の空席状況のカレンダーが表示され、そのままご予約に進めます。高さの数値は、ページに合わせて変更できます。
embed-preview = 表示を確認

## Booking without an account

review-needs-no-account = 会員登録なしでご予約いただけます。
review-use-account = アカウントをお持ちの方（お席は確保したままです）
review-code-follows = ご入力のメールアドレスに確認コードをお送りします。次の画面で{ $minutes }分以内にご入力がない場合、お席の確保は解除されます。
review-tickets-go-to-address = チケットは、ご入力のメールアドレスにお送りします。
review-your-details = お客様情報
guests-keep-too-many-seats = 会員登録なしで確定前に確保できるお席は、同じネットワークから{ $most }席までです。席数を減らすか、先のご予約を確定するか、ログインしてお申し込みください。
booking-awaits-code = 確認コード待ち
booking-code = 確認コード
booking-code-title = 確認コードの入力
booking-code-went-to = ご予約はまだ確定していません。{ $email } にお送りした6桁の確認コードをご入力ください。
booking-code-was-not-needed = このご予約はすでに確定しています。
booking-code-and-finish = 予約を完了する
booking-code-and-pay = お支払いへ進む
booking-code-card-instead = カードで{ $due }を支払う（確認コードは不要です）
booking-code-not-come = メールが届かない・アドレスを間違えた場合
booking-code-send-again = 確認コードを再送する
booking-code-look-first = 届くまでに1分ほどかかる場合があります。迷惑メールフォルダもご確認ください。
booking-code-correct-it = 誤りがある場合は、こちらで修正してください。
booking-code-is-coming = 確認コードを再送しました。
booking-code-has-digits = 確認コードは{ $digits }桁の数字です。
booking-code-is-wrong = 確認コードが違います。あと{ $left }回お試しいただけます。
booking-code-is-spent = 誤った入力が続いたため、この確認コードは無効になりました。確認コードを再送してください。
booking-code-sent-enough = 確認コードの送信は、1回のご注文につき{ $most }回までです。このご注文を取り消して、あらためてお申し込みください。
booking-codes-unanswered = このメールアドレスには24時間以内に確認コードを{ $most }通お送りしましたが、ご入力がありません。時間をおくか、別のアドレスをお使いになるか、ログインしてください。
booking-code-lapsed = 期限までに確認コードのご入力がなかったため、お席の確保を解除しました。お支払いは不要です。
my-bookings-code-by = { $until }までに、メールでお送りした確認コードをご入力ください。
my-bookings-of-this-browser = このブラウザで申し込んだ、または開いたご予約を表示しています。同じメールアドレスでアカウントを作成してアドレスを確認すると、ご予約はアカウントに引き継がれます。
my-bookings-forget = このブラウザでの表示をやめる
sign-in-or-open-the-link = 会員登録なしでご予約の方は、メールに記載のリンクを開いてください。
mail-code-subject = ご予約の確認コード：{ $code }
mail-code-news = ご予約はまだ確定していません。{ $until }までに、次の確認コードをご入力ください。
mail-code-not-you = お心当たりのない場合は、確認コードを誰にも伝えず、このメールを破棄してください。お席の確保は自動で解除され、お支払いは発生しません。
api-guest-is-signed-in = ログイン中はそのアカウントでのご予約になります。guest を省くか、ログアウトしてください。

## Cast members' links

cast-title = 出演者扱い
cast-explained = 出演者ごとに、お客様用の予約リンクと、ご自身の扱いの予約を確認できる専用ページを発行します。名前を開くと、両方のURLを確認できます。
cast-member = 出演者
cast-none = この演目には、まだ出演者扱いがありません
cast-none-hint = 出演者の名前を貼り付けると、お一人ずつリンクを発行します。
cast-names = 出演者の名前
cast-names-hint = 1行に1名ずつ入力してください。1演目につき{ $most }名までです。
cast-add = 出演者を追加
cast-added = 出演者を{ $count }名追加しました。
cast-all-known = 全員が登録済みのため、追加は行っていません。
cast-no-names = 名前を1名以上入力してください。
cast-name-too-long = 「{ $name }」で始まる名前が{ $most }文字を超えています。1行に1名ずつ入力してください。
cast-too-many = 出演者は1演目につき{ $most }名までです。
cast-not-in-show = この演目の出演者ではありません。
cast-rename-or-remove = 名前の変更・削除
cast-booking-link = 予約リンク
cast-booking-link-hint = お客様にご案内するリンクです。ここから入ったこの演目の予約が、この出演者の扱いになります。抽選の申込は扱いになりません。
cast-private-page = 専用ページ
cast-private-page-hint = 出演者ご本人だけにお送りください。このURLを知っていれば、誰でもお客様のお名前を見られます。
cast-renew = 専用ページを再発行
cast-renew-hint = URLがほかの方に伝わったときは再発行してください。以前のURLは開けなくなります。予約リンクは変わりません。
cast-renewed = 専用ページを再発行しました。新しいURLをご本人にお送りください。
cast-guests-of = { $name }さん扱いのご予約
cast-page-is-private = ご本人専用のページです。お客様には、ページの下にある予約リンクをご案内ください。
cast-your-link = お客様用の予約リンク
cast-no-guests = まだご予約はありません
cast-no-guests-hint = 予約リンクから入ったご予約を、公演ごとにここに表示します。
cast-in-all = 合計：{ $sum }
cast-list-is-cut = ここで表示・集計するのは{ $most }件までです。すべての予約は窓口で確認できます。
cast-guest-unconfirmed = 未確定
cast-guest-paid = 精算済み
cast-guest-due = 未精算 { $amount }
cast-will-see = { $name }扱いのご予約です。お名前、公演日時、枚数、お支払い状況を本人にお知らせします。メールアドレスと電話番号はお知らせしません。
cast-credit = 扱い
cast-credit-hint = 選んだ出演者には、お客様のお名前が表示されます。
cast-the-credit = 扱い
cast-nobody = なし
cast-change-credit = 扱いを変更
cast-column = { $column ->
    [cast] 出演者
    [date] 公演日時
    [hall] 会場
    [status] 公演の状態
    [bookings] 予約数
    [tickets] 枚数
    [awaiting] 支払い待ちの予約数
    [currency] 通貨
   *[takings] 売上
}

## Importing bookings

booking-import = 予約の取り込み
booking-import-lead = ほかのシステムや表計算ソフトで受け付けた予約を取り込みます。保存の前に、すべての行を確認できます。
booking-import-file-hint = { $most }行までです。対象の公演は、あらかじめ公開しておいてください。
booking-import-check = 内容を確認する
booking-import-columns = ファイルの書き方
booking-import-about-date = 各行に、公演日時（例：2027/4/1 19:00）と氏名が必要です。
booking-import-about-seats = 座席（例：C列12番、13番）を書くか、枚数とエリアまたは席種を書いてください。枚数だけの行には、空いている座席を割り当てます。
booking-import-about-money = 単価は1枚の金額です。空欄なら前売料金になります。入金には「済」「未」または金額を書いてください。
booking-import-about-reference = 公演日時と予約番号が同じ行は、1件の予約になります。予約番号があれば、修正したファイルを取り込み直しても二重になりません。
booking-import-template = ひな形をダウンロード
booking-import-column = { $column ->
    [reference] 予約番号
    [date] 公演日時
    [seats] 座席
    [area] エリア
    [category] 席種
    [count] 枚数
    [name] 氏名
    [reading] フリガナ
    [email] メールアドレス
    [phone] 電話番号
    [type] 券種
    [price] 単価
    [paid] 入金
    [cast] 扱い
   *[note] 備考
}
booking-import-preview = 取り込む内容の確認
booking-import-another = 別のファイルを選ぶ
booking-import-new = 新しい予約
booking-import-known = 取り込み済み
booking-import-refused = 取り込めない行
booking-import-paid = 入金額
booking-import-paid-in-part = 同じ予約の{ $line }行目は入金済みですが、この行の入金が空欄です。各行に「済」か「未」を書いてください。
booking-import-from-a-block = 席止め中の座席を含みます
booking-import-nothing-yet = 新しい予約は、まだ保存されていません。取り込みの間、対象の公演へのほかのご注文は少しお待たせします。
booking-import-leaves-out = 取り込めない{ $count }行は除外します。修正したうえで、ファイル全体をもう一度取り込めます。
booking-import-unnumbered = 予約番号のない予約が{ $count }件あります。公演日時と、氏名・メールアドレス・電話番号で見分けるため、取り込み直すときはこれらを変えないでください。
booking-import-mail = お客様にチケットをメールで送り、公演前日のご案内も送る
booking-import-submit = { $count }件の予約を取り込む
booking-import-done = { $count }件の予約を取り込みました。
booking-import-nothing-new = 新しい予約がないため、取り込みは行っていません。
booking-import-changed-meanwhile = 確認のあとに空席や料金が変わったため、取り込んでいません。もう一度内容をご確認ください。
booking-import-stopped = 取り込めない行が{ $count }行あるため、何も取り込んでいません。{ $first }
booking-import-old-reference = 旧予約番号 { $reference }
booking-import-no-lines = 見出しの下に予約の行がありません。
booking-import-too-many-lines = 1つのファイルで取り込めるのは{ $most }行までです。公演ごとに分けてください。
booking-import-too-many-tickets = 1つのファイルで取り込めるのは{ $most }枚までです。公演ごとに分けてください。
booking-import-no-date = 公演日時がありません。
booking-import-bad-date = 「{ $cell }」を日時として読み取れません。2027/4/1 19:00のように、4桁の年から書いてください。
booking-import-no-such-date = 「{ $cell }」に当たる公演がありません。行を修正するか、先に公演を登録してください。
booking-import-which-date = 「{ $cell }」は、{ $first }と{ $second }のどちらか判別できません。開演時間を書くか、演目または会場の項目を加えてください。
booking-import-has-ended = 状態が「{ $cell }」です。取り込むのは有効な予約だけです。
booking-import-goes-with = 取り込めない{ $line }行目と同じ予約です。
booking-import-two-names = 「{ $name }」と「{ $other }」の予約番号が同じです。予約ごとに別の番号を付けてください。
booking-import-differs = 取り込み済みの予約{ $reference }と同じものに見えますが、内容が異なります。取り込みでは予約を変更しないため、その予約のページで変更してください。別の予約であれば、窓口販売で登録してください。
booking-import-bad-count = 枚数「{ $cell }」は、1から{ $most }までの整数ではありません。
booking-import-count-differs = 枚数は{ $count }枚ですが、座席は{ $seats }席書かれています。
booking-import-no-seats = 座席を書くか、列を空欄にして枚数を書いてください。
booking-import-no-such-seat = この会場に「{ $cell }」という座席はありません。「C列12番、13番」や「C列12番〜15番」のように書いてください。
booking-import-which-seat = 「{ $cell }」は、{ $first }と{ $second }のどちらか判別できません。エリアの項目に書き添えてください。
booking-import-which-kind = どの座席を割り当てるか判別できません。対応するエリアと席種を書くか、座席を指定してください。
booking-import-seat-sold = { $place }はすでに販売済みです。
booking-import-seat-held = { $place }は、ほかのお客様が仮押さえ中です。
booking-import-seat-allocated = { $place }は配券中です。
booking-import-kind = { $kind ->
    [area] エリア
    [category] 席種
    [type] 券種
   *[cast] 出演者
}
booking-import-unknown = この公演に「{ $cell }」という{ booking-import-kind }は登録されていません。登録されているのは{ $known }です。
booking-import-none-known = この公演に「{ $cell }」という{ booking-import-kind }は登録されていません。先に登録するか、空欄にしてください。
booking-import-type-over-limit = 券種「{ $name }」の上限枚数を超えます。先に上限を増やしてください。
booking-import-bad-amount = 「{ $cell }」は、0から{ $most }までの金額として読み取れません。カンマは3桁ごとの区切りにだけ使えます。
booking-import-total-differs = 金額{ $total }が、{ $price }×{ $count }枚と一致しません。単価ごとに行を分け、手数料は除いてください。
booking-import-total-unclear = 金額が、この行の分か予約全体の分か判別できません。単価の項目に1枚の金額を書き、金額は空欄にしてください。
booking-import-price-unclear = { $price } が、1枚の料金か{ $count }枚の合計か判別できません。金額の項目にこの行の合計を書き、単価は空欄にしてください。
booking-import-merged-sum = 枚数または金額のセルが、複数の行にわたって結合されています。行ごとに書いてください。
booking-import-may-continue = 氏名も予約番号もないため、上の行の予約の続きかもしれません。両方の行に同じ予約番号を書くか、この行に氏名を書いてください。不要な行であれば削除してください。
booking-import-ended-but-live = この行は有効な予約ではありませんが、取り込み済みの予約{ $reference }と同じものに見え、そちらは有効なままです。取り込みでは予約を変更しないため、その予約のページでキャンセルしてください。
booking-import-bad-paid = 入金の「{ $cell }」を判別できません。「済」「未」または金額を書いてください。
booking-import-overpaid = 入金額{ $paid }が、チケット代金{ $total }を超えています。販売したときの単価を書いてください。

## Presales

presale = 先行販売
presales = 先行販売
presales-of = 「{ $title }」の先行販売
presales-none = 先行販売はまだありません
presales-none-hint = コードをお持ちのお客様に、一般発売より前のご予約や、確保しておいた座席のご予約を受け付けられます。
presale-new = 先行販売を作成
presale-created = 先行販売「{ $name }」を作成しました。
presale-name-hint = 「ファンクラブ先行」など、お客様に表示する名前です。60文字まで。
presale-opens = 受付開始
presale-opens-hint = 最初の公演のホールの現地時刻です。
presale-codes = コード
presale-uses = 利用状況
presale-shared-code = 共通コード
presale-shared-code-hint = 全員が同じコードを使います。3〜40文字。大文字と小文字、空白、ハイフンは区別されません。
presale-count = 1回限りのコードの数
presale-count-hint = 共通コードの代わりに、ご予約1件ごとのコードを発行します。{ $most }個まで。あとから増やせます。
presale-limit = 予約件数の上限
presale-limit-hint = 対象公演すべての合計です。空欄の場合は無制限です。
presale-block = 開放する席止めの名前（任意）
presale-block-hint = コードをお持ちのお客様は、一般発売の後も、この席止めの座席を予約できます。
presale-switch-off = この先行販売を停止する
presale-dates = 対象公演
presale-dates-hint = あとから追加した公演は、ここで選ぶまで対象になりません。
presale-count-dates = { $count }公演
presale-opens-block = 席止め「{ $block }」を開放
presale-used = 予約{ $count }件
presale-used-of = 予約{ $count }件（上限{ $most }件）
presale-is-idle = { $dates }の公演は、この先行販売が始まる時点で一般発売されています。公演の「発売日時」を後の日時にしてください。
presale-link = コード入りのリンク：
presale-download = コードをダウンロード（CSV）
presale-file-code = コード
presale-file-link = リンク
presale-file-uses = 予約件数
presale-is-on = 有効
presale-is-off = 停止中
presale-shared-code-is = 共通コード { $code }
presale-single-use-codes = 1回限りのコード { $count }個
presale-code-or-count = 共通コードか、1回限りのコードの数のどちらか一方を入力してください。
presale-keeps-its-kind = 共通コードと1回限りのコードは切り替えられません。別の先行販売を作成してください。
presale-codes-stay = 配布済みの可能性があるため、発行済みの{ $count }個より少なくはできません。
presale-bad-count = コードの数は1から{ $most }までで入力してください。
presale-code-taken = 同じ公演の先行販売「{ $name }」がこのコードを使っています。大文字と小文字、空白、ハイフンは区別されません。
presale-too-many = 1公演に指定できる先行販売のコードは{ $most }個までです。
presale-code-not-valid = この先行コードはご利用いただけません。コードと対象の公演をご確認ください。
presale-used-up = この先行コードはご利用済みか、先行販売の予定数に達しています。
presale-page-title = 「{ $title }」の先行販売
presale-code = 先行コード
presale-use-code = コードを使う
presale-have-a-code = 先行コードをお持ちの方
presale-code-is-for = お持ちのコードは、次の公演でご利用いただけます。
presale-code-is-held = この先行コードは、別のブラウザまたはアカウントでの仮押さえに使われています。そちらでご予約または解除いただくか、仮押さえの期限が過ぎてからお試しください。
presale-yours = 「{ $name }」のコードを適用中
presale-yours-opens = 「{ $name }」は{ $time }から受け付けます
presale-rest-is-held = この先行販売の残りの枠は、ただいま他のお客様がお手続き中です。しばらくしてからお試しください。
audit-created-presale = 先行販売を作成
audit-changed-presale = 先行販売を変更
audit-field-block = 席止め
audit-field-codes = コード

## Features

features = 機能の切り替え
features-lead = 機能を停止したり、一部の利用者にだけ提供したりできます。数秒ですべてのサーバーに反映されます。
flag-on = 全員に有効
flag-on-for-some = { $share }%に有効
flag-off = 停止
flag-share-out-of-range = 割合は0から100の整数で指定してください。
switched-off = 「{ $feature }」は現在停止しています。時間をおいてもう一度お試しください。
flag-card-payments = カード決済
flag-card-payments-hint = 停止中は、新しい注文でカードを使えません。お支払い待ちの注文と当選分は支払えます。カード決済のみの公演は、キャンセル待ちのご案内が失効しないよう、販売を一時停止してください。
flag-live-maps = 座席図の自動更新
flag-live-maps-hint = 停止中は、ページを再読み込みしたときだけ座席図が更新されます。予約はそのままできます。
flag-making-links = 短縮リンクの作成
flag-making-links-hint = 停止中は、リンクの作成と取り込みができません。既存のリンクは使え、公演のリンクも作成されます。
flag-click-counting = クリックの集計
flag-click-counting-hint = 停止中も短縮リンクは使えますが、クリックは集計しません。
flag-screening = Web Riskによるリンクの検査
flag-screening-hint = 停止中に作成したリンクは、再開後に検査します。サーバーにキーの設定が必要です。
flag-events = Kafkaへのリンクイベントの送信
flag-events-hint = 割合はリンク単位で適用します。サーバーにブローカーの設定が必要です。
