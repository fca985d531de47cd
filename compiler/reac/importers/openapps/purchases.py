"""Paying by card: an order that goes through, and one that the bank declines."""

from typing import Any

from reac.importers.folders import Unfit
from reac.importers.openapps.classes import Step
from reac.importers.openapps.drive import add_pdf
from reac.importers.openapps.plan import Plan, next_id, selector
from reac.importers.openapps.state import Row
from reac.task.problems import quote

BALANCES = ("present_balance", "available_credit")


def _dollars(amount: float) -> str:
    return f"${amount:,.2f}"


def _payment(plan: Plan, step: Step) -> tuple[Row, float, float]:
    """The card, the total, and how far that is over the card's credit."""
    plan.pays = True
    cards = [account for account in plan.app("openbanking")["accounts"] if account["kind"] == "credit_card"]
    card = next((card for card in cards if card["account_number"].endswith(step["card_last4"])), None)
    if card is None:
        fix = "use one of " + (", ".join(card["account_number"][-4:] for card in cards) or "none")
        raise Unfit(f"it cannot be done: no credit card ends in {step['card_last4']}", fix, "card_last4")
    if not all(type(card.get(key)) in (int, float) and abs(card[key]) < 10**15 for key in BALANCES):
        raise Unfit(f"the card lacks a number for {' or '.join(BALANCES)}", "mend the initial state", "card_last4")
    total = round(step["unit_price"] * step["quantity"], 2)
    return card, total, round(total - card["available_credit"], 2)


def _book(plan: Plan, card: Row, description: str, kind: str, amount: float) -> None:
    ledger = plan.end["openbanking"]["transactions"]
    row = {"account_id": card["id"], "date": None, "description": description, "type": kind, "amount": amount}
    ledger.append({"id": next_id(ledger), **row, "balance": None})


def _is_line(line: Row, step: Step) -> bool:
    return bool(line["sku"] == step["sku"] and (line.get("options") or {}) == step["options"])


def _item(step: Step) -> Row:
    return {key: step[key] for key in ("sku", "options", "quantity", "unit_price")}


def buy(plan: Plan, step: Step) -> None:
    shop, (card, total, over) = plan.app("online_shop"), _payment(plan, step)
    if over > step["overlimit_grace"]:
        message = f"it cannot be done: {_dollars(total)} is {_dollars(over)} over the card's credit, and is declined"
        raise Unfit(message, "lower the price, or use DeclinedCardPurchaseTask", "unit_price")
    order_id = f"new-order-{len(plan.new_orders) + 1:03}"
    order = {"order_id": order_id, "name": step["ship_to_name"], "address": step["ship_to_address"]}
    order |= {"status": "Processing", "total": total, "card_last4": step["card_last4"], "items": [_item(step)]}
    plan.new_orders.append(order)
    shop["orders"].append(order)
    shop["cart"] = [line for line in shop["cart"] if not _is_line(line, step)]
    card.update({key: round(card[key] - total, 2) for key in BALANCES})
    _book(plan, card, step["descriptor"].replace("{order_id}", order_id), step["charge_type"], -total)
    if over > 0:
        _book(plan, card, step["overlimit_description"].replace("{amount}", _dollars(over)), step["overlimit_type"], 0)
    if plan.end.get("files"):
        add_pdf(plan, f"Receipts/OpenShop order {order_id}.pdf")


def decline(plan: Plan, step: Step) -> None:
    shop, (card, total, over) = plan.app("online_shop"), _payment(plan, step)
    if over <= step["overlimit_grace"]:
        message = f"it cannot be done: the card is good for {_dollars(total)}, so nothing is declined"
        raise Unfit(message, "raise the price, or use BuyWithCardTask", "unit_price")
    line = next((line for line in shop["cart"] if _is_line(line, step)), None)
    if line is None:
        shop["cart"].append({**_item(step), "title": step["title"], "selected": True})
    else:
        line.update(quantity=step["quantity"], selected=True)
    description = step["declined_description"].replace("{merchant}", step["merchant"])
    _book(plan, card, description.replace("{amount}", _dollars(total)), step["declined_type"], 0)


def naming_new_order(plan: Plan, value: str) -> dict[str, Any] | None:
    """If this text holds a new order's id, a matcher that takes the id that the shop really gave."""
    for order in plan.new_orders:
        prefix, found, suffix = value.partition(order["order_id"])
        if found and found in suffix:
            raise Unfit("`descriptor` names the order twice", "keep one {order_id}")
        if found:
            around = {key: text for key, text in (("prefix", prefix), ("suffix", suffix)) if text}
            return {"value_at": f"/online_shop/orders/{_order_selector(plan, order)}/order_id", **around}
    return None


def _order_selector(plan: Plan, order: Row) -> str:
    """The shop chooses the id, so the order is known by its status and, beside other new ones, by its item."""
    conditions, item = selector("status", order["status"]), order["items"][0]
    rivals = [other["items"][0] for other in plan.new_orders if other is not order]
    for key in ("sku", "quantity"):
        if rivals:
            conditions += selector(f">items/0/{key}", item[key])
            rivals = [rival for rival in rivals if rival[key] == item[key]]
    if rivals:
        message = f"two new orders of {item['quantity']} {quote(item['sku'])} cannot be told apart"
        raise Unfit(message, "make them one order, or let them differ in quantity")
    older = [row["order_id"] for row in plan.seed["online_shop"]["orders"] if row.get("status") == order["status"]]
    return conditions + "".join(selector("order_id", order_id, negated=True) for order_id in older)
