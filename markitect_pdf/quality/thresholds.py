"""The numbers behind verdicts that every backend shares."""

PICTURE = 0.02  # of the page: a smaller image on a page with no text is a mark, not content
SCAN = 0.6  # of the page
GARBLED = 0.1  # of a page's characters
LITTLE_TEXT = 200  # characters: less on a picture of a page is a stamp or a footer
IF_OCR_LAYER, IF_DAMAGED, IF_MOSTLY_UNREAD = 0.8, 0.5, 0.3  # what is left of the confidence
