from ..model.blocks import Block
from .plain import plain_lines


class DocumentLayout:
    def __init__(self, *a):
        pass

    def blocks(self, number, content):
        content = content()
        return [Block("lines", plain_lines(content.runs, (0, 0, content.width, content.height)))], []


def sample_pages(n):
    return []
