"""Train the bundled classifier, on every writer of its languages in FCE and KUPA-KEYS."""

import errmine
from errmine import Document, Recipe, Resources
from errmine.classifier.storage import BUNDLED
from recipes import corpora

# FCE's large languages, and native English. The next largest, Hungarian, is in one corpus and was found 7% of the time.
LANGUAGES = (
    "Catalan Chinese English French German Greek Italian Japanese Korean Polish Portuguese Russian Spanish Thai Turkish"
)
# KUPA-KEYS essays are short, fluent and in few languages. At full weight they cost accuracy on FCE.
RECIPE = Recipe(corpus_weights={"kupa": 0.07})


def documents(*names: str) -> list[Document]:
    return [document for name in names for document in corpora.documents(name) if document.l1 in LANGUAGES.split()]


def main() -> None:
    analyses = errmine.analyze(documents("fce", "kupa"), resources=Resources(cache=True))
    errmine.save_model(errmine.train(analyses, RECIPE), BUNDLED, force=True)


if __name__ == "__main__":
    main()
