from tests.content.library_lesson import LibraryLesson


class TestExamSearchCrashes(LibraryLesson):
    lesson, file = "exam-search-crashes", "tinydb/queries.py"
    smallest = [(165, 1, "        return Query.__getattr__(self, item)")]
    another_style = [(163, 3, "    __getitem__ = __getattr__")]
    special_case = [
        (165, 0, "        if item == 'test':\n            return Query.__getattr__(self, item)")
    ]
    mistakes = [("return ", "return getattr(self, item) if item == 'noop' else ")]
    outside = [([], ["one_of"], "==", "art"), ([{"room": 1}], ["room"], "==", "art")]

    def oracle(self, documents, path, question, word):
        def is_found(value):
            for name in path:
                if not isinstance(value, dict) or name not in value:
                    return False
                value = value[name]
            contains = isinstance(value, str) and word in value
            return {"==": value == word, "search": contains, "test": value != word}[question]

        return list(filter(is_found, documents))
