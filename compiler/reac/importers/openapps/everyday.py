"""Steps in the to-do list, the calendar, the messenger and the map."""

from reac.importers.folders import Unfit
from reac.importers.openapps.classes import Step
from reac.importers.openapps.likeness import names
from reac.importers.openapps.plan import Plan, last_with, next_id, remove
from reac.task.problems import quote, suggestion

USER = "you"


def add_todo(plan: Plan, step: Step) -> None:
    todos = plan.end["todo"]
    todos.append({"id": next_id(plan.seed["todo"] + todos), "title": step["todo_name"], "done": int(step["is_done"])})


def tick_todo(plan: Plan, step: Step) -> None:
    todo = last_with(plan.end["todo"], "to-do", "title", step["todo_name"], "todo_name")
    if todo.get("done") != "1":
        todo["done"] = 1


def delete_todo(plan: Plan, step: Step) -> None:
    remove(plan.end["todo"], last_with(plan.end["todo"], "to-do", "title", step["todo_name"], "todo_name"))


def add_event(plan: Plan, step: Step) -> None:
    events = plan.end["calendar"]
    event = {**step.fields, "invitees": ", ".join(names(step["invitees"])) or None, "recurring": None}
    repeats_last_step = events and events[-1] not in plan.seed["calendar"] and events[-1].items() >= event.items()
    if not repeats_last_step:
        events.append({"id": next_id(plan.seed["calendar"] + events), **event})


def remove_event(plan: Plan, step: Step) -> None:
    events = plan.end["calendar"]
    last_with(events, "event", "title", step["title"], "title")
    titled = [event for event in events if event["title"] == step["title"]]
    dated = [event for event in titled if event["date"] == step["date"]]
    if not dated:
        message = f"it cannot be done: there is no event {quote(step['title'])} on {step['date']}"
        raise Unfit(message, suggestion(step["date"], [event["date"] for event in titled]), "date")
    remove(events, dated[-1])


def send_message(plan: Plan, step: Step) -> None:
    thread = last_with(plan.end["messenger"], "contact", "user", step["to"], "to")
    thread["messages"].append([step["message"], USER, ""])


def save_place(plan: Plan, step: Step) -> None:
    places = plan.end["map"]
    place = {"name": step["name"], "coords": [step["latitude"], step["longitude"]]}
    if places[-1:] != [place]:
        places.append(place)
        plan.tolerances.append((place, step["tolerance_km"]))


def remove_place(plan: Plan, step: Step) -> None:
    remove(plan.end["map"], last_with(plan.end["map"], "saved place", "name", step["name"], "name"))
