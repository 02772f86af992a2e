"""The words that name a document's parts, in small letters.

Each list has them in this order, leaving out what an earlier language has: English, German, Dutch, the Nordic
languages, French, Spanish, Portuguese, Italian, Polish, Turkish, Indonesian, Vietnamese, Russian, Ukrainian; then
Hindi, Bengali, Thai, Chinese, Japanese, Korean; then Arabic, Persian, Urdu and Hebrew.
"""


def _words(*lines: str) -> frozenset[str]:
    return frozenset(" ".join(lines).split())


# Divisions, from the outermost in. Those of one rank are alike.
PART = _words(
    "part book title teil buch titel deel del partie livre titre parte libro título livro titolo część dział tytuł",
    "kısım kisim buku phần часть раздел частина розділ",
    "भाग ভাগ ภาค 编 編 篇 部分 部 편",
    "الباب باب الجزء الكتاب بخش حصہ חלק",
)
CHAPTER = _words(
    "chapter appendix annex schedule exhibit kapitel anhang anlage hoofdstuk bijlage kapittel bilaga chapitre annexe",
    "capítulo capitulo anexo apéndice apêndice capitolo capo allegato rozdział załącznik bölüm ek bab lampiran chương",
    "глава приложение додаток",
    "अध्याय परिशिष्ट অধ্যায় บทที่ หมวด ภาคผนวก 章 附录 附錄 付録 장 부록",
    "الفصل فصل الملحق ملحق پیوست פרק נספח",
)
SUBCHAPTER = _words(
    "abschnitt afdeling sección seccion seção secção sezione oddział bagian mục параграф",
    "खंड পরিচ্ছেদ ส่วนที่ 节 節 절",
    "الفرع القسم مبحث סימן",
)
ARTICLE = _words(
    "item article art artikel artículo articulo artigo articolo artykuł madde pasal điều статья стаття",
    "धारा अनुच्छेद ধারা অনুচ্ছেদ มาตรา ข้อ 条 條 조",
    "المادة مادة ماده دفعہ סעיף",
)
_SUBSECTION = _words("unterabschnitt subsección subseção 관")
DIVISIONS = PART, CHAPTER, SUBCHAPTER, _SUBSECTION, ARTICLE, _words("section §"), _words("note nota")
# What may count them in place of a numeral.
ORDINALS = _words(
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen",
    "eighteen nineteen twenty erster zweiter dritter vierter fünfter sechster siebter achter neunter zehnter",
    "premier première ier 1er primero primera segundo segunda tercero tercera cuarto cuarta quinto quinta sexto sexta",
    "séptimo octavo noveno décimo único primeiro terceiro quarto primo prima secondo seconda terzo terza",
    "birinci ikinci üçüncü dördüncü beşinci altinci yedinci sekizinci dokuzuncu onuncu",
    "kesatu pertama kedua ketiga keempat kelima keenam ketujuh kedelapan kesembilan kesepuluh",
    "первая вторая третья четвертая пятая первый второй третий четвертый пятый",
    "الأول الأولى الثاني الثانية الثالث الثالثة الرابع الرابعة الخامس الخامسة السادس السادسة السابع السابعة",
    "الثامن الثامنة التاسع التاسعة العاشر العاشرة الحادي الحادية العشرون الثلاثون الأربعون الخمسون",
    "اول دوم سوم چهارم پنجم ششم هفتم هشتم نهم دهم ראשון שני שלישי רביעי חמישי",
)

FIGURE = _words(
    "figure fig chart graph diagram scheme plate map photo abbildung abb bild grafik figuur afbeelding figur kuva",
    "graphique schéma figura gráfico gráfica ilustración imagen imagem grafico rysunek rys wykres şekil gambar hình",
    "рисунок рис схема диаграмма малюнок",
    "चित्र চিত্র รูปที่ ภาพที่ 图 圖 図 图表 図表 그림",
    "الشكل شكل شکل تصویر نمودار איור תרשים",
)
TABLE = _words(
    "table tab exhibit listing algorithm tabelle tabel tabell taulukko tableau tabla cuadro tabela quadro tabella",
    "tablo çizelge bảng таблица табл таблиця",
    "तालिका सारणी সারণি ตารางที่ 表 표",
    "الجدول جدول טבלה לוח",
)
# With a colon, these open what stands under a figure or a table.
SOURCE = _words(
    "source sources note notes quelle bron källa fuente fonte źródło kaynak sumber nguồn источник джерело",
    "स्रोत উৎস ที่มา 来源 资料来源 数据来源 資料來源 出典 出所 자료 출처",
    "المصدر منبع ماخذ מקור",
)

PAGE = _words(
    "page pg slide seite folie pagina blz sida side sid sivu página pág pag strona sayfa halaman trang страница стр",
    "сторінка",
    "पृष्ठ পৃষ্ঠা หน้า 第 页 頁 ページ 페이지 쪽",
    "الصفحة صفحة صفحه صفحہ עמוד",
)
OF_SO_MANY = _words("of von van av af sur de di z dari из з 共 من از מתוך")
CONTINUED = _words(
    "continued continuation cont'd cont’d contd cont. fortsetzung vervolg suite continuación continuação continua",
    "segue cd. devamı lanjutan tiếp продолжение продовження",
    "जारी চলমান ต่อ 续 續 続き 계속",
    "تابع ادامه המשך",
)

TOTAL = _words(
    "total totals gesamt gesamtsumme gesamtbetrag endsumme endbetrag rechnungssumme rechnungsbetrag insgesamt summe",
    "totaal totalt summa yhteensä totale totales totaux somme suma razem celkem toplam jumlah tổng",
    "итого всего разом усього",
    "कुल মোট รวม 合计 合計 总计 総計 總計 합계 총계",
    'المجموع مجموع الإجمالي إجمالي جمع میزان סה"כ סה״כ',
)
# These name no part of a table, so a total with only these beside it is that of all.
OF_ALL = _words(
    "grand invoice order net gross amount amounts sum cost costs price value due payable paid to pay incl including",
    "inclusive vat tax general général geral ttc à a payer pagar montant importe valor brutto genel cộng к оплате",
    "eur usd gbp chf",
)
# These stand before the first section and hold none, however large they are set. They have no spaces here.
PREFATORY = _words(
    "abstract contents tableofcontents keywords zusammenfassung inhalt inhaltsverzeichnis inhoud inhoudsopgave résumé",
    "sommaire tabledesmatières resumen índice resumo sumário indice sommario streszczenie spistreści özet içindekiler",
    "abstrak daftarisi mụclục аннотация содержание оглавление анотація зміст",
    "सारांश विषयसूची সূচিপত্র บทคัดย่อ สารบัญ 摘要 目录 目錄 目次 要旨 목차 초록",
    "الملخص المحتويات الفهرس چکیده فهرست תקציר",
)
# These follow the last numbered section.
CLOSING = _words(
    "references bibliography acknowledgments acknowledgements acknowledgment acknowledgement appendix appendices",
    "glossary literatur literaturverzeichnis danksagung anhang literatuur bijlagen références bibliographie annexes",
    "remerciements referencias bibliografía agradecimientos anexos referências bibliografia agradecimentos kaynaklar",
    "kaynakça daftarpustaka литература списоклитературы література",
    "संदर्भ เอกสารอ้างอิง 参考文献 致谢 謝辞 참고문헌",
    "المراجع منابع",
)
# In bold, these open one paragraph, and no section.
STATEMENT = _words(
    "theorem lemma proof proposition problem corollary definition remark example note warning caution tip step",
    "assumption claim exercise keyword keywords satz beweis hinweis beispiel théorème preuve remarque exemple teorema",
    "demostración nota ejemplo exemplo теорема лемма доказательство определение пример примечание 定理 证明 証明 注意",
)
# No sentence and no title ends with one of these.
LINKS = _words(
    "a an the and or of to in on at by for from with as is are that und oder der die das den dem des von für mit zu",
    "en het van et ou de du la le les y o el los las del para con e da do dos di il per i w z ve dan yang và của",
    "и или в на с по для от к о та",
    "और का की के এবং 및 또는",
    "و في من على إلى عن أو از به در که של את",
)
# Beside a formula, these are no products of its letters.
SMALL_WORDS = _words("a an and are as at be by for if in is it of on or so the to we")
ORDINAL_ENDINGS = _words("th s st nd")  # as in "the nth"
# Their stop ends no sentence.
ABBREVIATIONS = "Fig. Figs. No. Nr. Eq. p. pp. Art. e.g. i.e. vs. al. z.B. bzw. vgl. Abb. Abs. рис. ст. см."

# These stand in the label of a row that may be worked out from those above, and is called no total.
RESULT = _words(
    "net gross operating before income profit loss earnings ebit ebitda increase decrease change sum netto",
    "brutto ergebnis betriebsergebnis rohertrag jahresüberschuss cashflow resultaat resultat résultat marge bénéfice",
    "nette resultado beneficio neto neta bruto lucro líquido risultato utile zysk laba прибыль прибуток",
)
# With one of these at its start, it nearly always is.
NET = _words(
    "net gross operating betriebsergebnis rohertrag bruttoergebnis jahresüberschuss ergebnis resultaat résultat",
    "resultado risultato",
)
NET_PHRASES = (
    *("before", "from operations", "cash generated", "cash used", "cash provided", "end of"),
    *("净额", "净利润", "净增加额", "利润总额"),
)
SUBTOTAL = _words("subtotal subtotals zwischensumme subtotaal delsumma subtotale подытог 小计 小計 소계")
BALANCE = _words("balance balances saldo kontostand endbestand anfangsbestand solde остаток 余额 残高")
OPENING = _words("beginning opening start anfang anfangsbestand alter ouverture initial inicial 期初 期首")
CARRIED = _words("carried brought übertrag transport report reporter sigue riporto перенос")
# A row that starts with one of these is taken away from the sum, or is a part of the row above.
LESS = _words("less minus deduct discount abzüglich abzgl rabatt skonto moins remise menos descuento meno sconto 减 減")
OF_WHICH = _words("thereof including davon darunter waarvan varav heraf dont 其中 うち")
OF_WHICH_PHRASES = ("of which", "de los cuales", "dos quais", "di cui", "w tym", "в том числе")
# A balance sheet has a row for these, with no amounts, which heads nothing.
MEMORANDA = _words("contingencies")
# Over a column whose total is no sum.
RATIO = _words(
    "% percent percentage average avg mean median rate ratio per price index min nom typ max minimum maximum",
    "prozent anteil durchschnitt mittelwert quote preis einzelpreis gemiddelde moyenne taux prix media promedio tasa",
    "precio média taxa preço prezzo среднее доля цена",
)
# A column's name ends with one of these if its figures name something, and count nothing.
IDENTIFIER = _words(
    "id code zip postcode phone telephone tel fax mobile account acct ref reference sku ean isbn iban pin version",
    "section clause note notes exhibit pos plz blz telefon konto anhang téléphone compte réf référence código teléfono",
    "cuenta nota telefone codice telefono kod код телефон 编号 代码 电话 番号 번호",
)
NUMBER = _words("number no nr n° nº № # nummer numéro número numero numer номер")  # alone, they may head counts
DATE = _words(
    "date day time year datum tag zeit uhrzeit jahr jaar år jour heure année fecha hora año ano anno дата год"
)
# In a line of units.
SCALES = _words(
    "thousand thousands million millions billion billions lakh lakhs crore crores mn bn tausend tsd millionen mio",
    "milliarden mrd teur tchf keur meur duizenden miljoenen tkr mkr msek tsek milliers milliards miles millones",
    "milhares milhões migliaia milioni tys mln juta ribuan triệu тыс млн млрд тис",
)
UNIT = _words("unit units einheit unité unidad unidade unità 单位 單位 単位 단위")
IN = _words("in en em i w в")  # as in "in euros"
CURRENCY_NAMES = _words("dollars euro euros pounds francs franken yen yuan rupees percent prozent pourcentage рублях")
CURRENCY_CODES = _words(
    "USD EUR GBP CHF JPY CNY RMB INR CAD AUD NZD HKD SGD SEK NOK DKK PLN CZK HUF RUB TRY BRL MXN ZAR KRW AED IDR"
)
SHORT_CURRENCIES = CURRENCY_CODES | _words("Fr. SFr. Rs Rs. Rp kr kr. zł Kč руб руб. 元 円 원")
TABLES = "tables", "Tabellen", "tabellen", "tableaux", "tablas", "cuadros", "tabelas", "tabelle", "таблицах"
# A sentence with one of these may announce a table.
ANNOUNCING = _words(
    "following follows below folgende folgenden folgt nachstehende nachfolgende volgende onderstaande suivant",
    "suivante suivants suit dessous siguiente siguientes seguinte abaixo seguente poniżej ниже",
)
