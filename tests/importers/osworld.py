"""OSWorld examples that are built for a test, with a cache in OSWorld's layout."""

import io
import json
import shutil
import uuid

import docx
import openpyxl
import pptx

from reac.importers.osworld.importing import import_osworld
from reac.reference.evaluate import evaluate
from reac.states.state import State
from reac.validate.loading import load

ID = "0123abcd-0000-4000-8000-000000000000"
GOLD = {"type": "cloud_file", "path": "https://files.invalid/gold", "dest": "gold"}


def saved(document):
    file = io.BytesIO()
    document.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def document(*texts):
    written = docx.Document()
    for text in texts:
        written.add_paragraph(text)
    return saved(written)


def deck(title, size=None):
    slides = pptx.Presentation()
    shape = slides.slides.add_slide(slides.slide_layouts[5]).shapes.title
    shape.text = title
    shape.text_frame.paragraphs[0].runs[0].font.size = size
    return saved(slides)


def write_example(folder, file, evaluator, seed=None, golds=(), steps=(), id=ID):
    cache = folder / "cache" / id
    cache.mkdir(parents=True)
    config = list(steps)
    if seed is not None:
        url = "https://files.invalid/seed"
        (cache / f"{uuid.uuid5(uuid.NAMESPACE_URL, url)}_{file}").write_bytes(seed)
        config.append({"type": "download", "parameters": {"files": [{"url": url, "path": f"/home/user/{file}"}]}})
    for name, data in dict(golds).items():
        (cache / name).write_bytes(data)
    result = {"type": "vm_file", "path": f"/home/user/{file}", "dest": file}
    results = [result] * len(evaluator["func"]) if isinstance(evaluator["func"], list) else result
    example = {"id": id, "instruction": "Do it.", "config": config, "evaluator": {"result": results, **evaluator}}
    (folder / "examples/my_apps").mkdir(parents=True, exist_ok=True)
    (folder / f"examples/my_apps/{id}.json").write_text(json.dumps(example))


def grader(folder, file, *example):
    write_example(folder, file, *example)
    result = import_osworld(folder / "examples", folder / "cache", folder / "out")
    assert result.refused == (), result.diagnostics
    task = folder / "out/my-apps-0123abcd"

    def passes(data, outcome="act"):
        """With None for `data`, the file is deleted."""
        shutil.copytree(task / "seed", folder / "home", dirs_exist_ok=True)
        (folder / "home" / file).unlink(missing_ok=True)
        if data is not None:
            (folder / "home" / file).write_bytes(data)
        return evaluate(load(task, validate=False).task, State(folder / "home"), outcome, None)["passed"]

    return passes
