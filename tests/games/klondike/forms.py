"""Presses a page's buttons as a browser with no JavaScript does."""

from tests.accounts.visitors import page_of


def press(client, response, label):
    page = page_of(response)
    button = next(each for each in page.select("button") if label in each.text)
    form = page.find(id=button["form"]) if button.has_attr("form") else button.find_parent("form")
    fields = [*form.select("input[type=hidden], input[checked]"), button]
    sent = {}
    for field in fields:
        if field.has_attr("name"):
            sent.setdefault(field["name"], []).append(field["value"])
    return client.post(button.get("formaction") or form["action"], sent, follow=True)


def path_of(response):
    return response.request["PATH_INFO"]
