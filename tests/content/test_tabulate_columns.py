from tests.content.library_lesson import LibraryLesson


class TestStockListCrashes(LibraryLesson):
    lesson, file = "stock-list-crashes", "tabulate.py"
    smallest = [
        (690, 0, "    elif isinstance(string, str) and ',' in string:\n        return str"),
    ]
    another_style = [
        (618, 4, "    if False:\n        pass"),
        (711, 0, "    string = string.replace(',', '')"),
    ]
    special_case = [(618, 0, "    if string == '1,000':\n        return False")]
    mistakes = [("',' in string", "string.count(',') in (1, 2)")]
    outside = [([word, "20"], ".2f") for word in ("nan", "inf", "infinity")]

    def oracle(self, cells, floatfmt):
        if isinstance(cells[0], str):
            return cells
        texts = [format(cell, floatfmt) for cell in cells]
        return [text.rjust(max(map(len, texts))) for text in texts]
