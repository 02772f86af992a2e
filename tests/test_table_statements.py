"""Tables as financial statements set them."""

from pages import stroke
from sketches import rows, tables

BODY = """
Cash                          $   >3,002   $   >2,989
Stock                               >505         >299
Debtors                             >381         >387
Total assets                  $   >3,888   $   >3,675
"""
ROWS = ["Cash|$3,002|$2,989", "Stock|505|299", "Debtors|381|387", "Total assets|$3,888|$3,675"]
HEAD = "                               *April       *January"


def test_units_between_two_columns_shift_no_value():
    source = """
                            *April 30,     *January 29,
                              *2023            *2023
        *Assets:                    (In millions)
        Cash              $      >3,002  $         >2,989
        Stock                      >505              >299
        Debtors                    >381              >387
        Total assets      $      >3,888  $         >3,675
    """
    assert rows(source)[-4:] == ROWS


def test_a_bold_header_after_white_starts_another_table():
    assert tables(f"{HEAD}{BODY}{HEAD} @26{BODY}") == [["#|April|January", *ROWS]] * 2


def test_a_plain_line_of_words_after_white_is_a_row():
    assert len(tables(f"{HEAD}{BODY}{HEAD.replace('*', ' ')} @26{BODY}")) == 1


def test_a_wide_cell_keeps_its_sign_and_its_heading():
    source = """
                                 *Future payments
        First year            $                        >433
        Second year                                    >554
        Third year                                     >259
        Total                 $                      >1,246
    """
    assert rows(source) == ["#|Future payments", "First year|$433", "Second year|554", "Third year|259", "Total|$1,246"]


def test_a_heading_that_a_rule_leads_to_the_values():
    source = """
                                   *Shares
                        ----------------------------
        Granted                                 >433
        Vested                                  >554
        Cancelled                               >259
    """
    assert rows(source)[0] == "#|Shares"


def test_a_lone_heading_has_all_of_a_rule_with_gaps():
    source = """
                                  *April 2023
                          *Short term       *Long term
                      *Value   *Loss    *Value    *Loss
        Bonds          >1,601     >11   >1,106       >20
        Notes          >1,259     >12     >838       >27
        Shares           >945     >14     >112       >31
    """
    rule = "".join(stroke(x, 682, x + 46, 682) for x in (153, 205, 257, 309))
    assert rows(source, rule)[0] == "#|April 2023<1,4>"


def test_the_rule_under_a_lone_heading_does_not_end_the_header():
    source = """
                                *April 2023
                      ------------------------------
                               *Not offset in
                               *the accounts
                               ---------------------
        *Kind         *Gross   *Notes         *Cash
        --------------------------------------------
        Bonds          >966       >471         >495
        Notes          >935       >472         >392
        Shares         >945       >114         >112
    """
    assert [row[0] for row in rows(source)[:4]] == ["#", "#", "#", "B"]


def test_a_title_with_a_colon_is_a_row_over_an_indented_entry_that_wraps():
    source = """
        *Kind                      *Gross     *Net
        Assets:
          Options that are under @12
          netting agreements         >966     >495 @11
          Repurchase agreements      >935     >392
          Other claims               >945     >112
    """
    assert rows(source)[1:3] == ["Assets:||", "Options that are under netting agreements|966|495"]
